// The example as a user starts it, and a user in a real browser. SCREENSHOTS=DIR keeps a picture of each stage.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { needs } from '../support/system.ts';

const executablePath = spawnSync('sh', ['-c', 'command -v chromium || command -v chromium-browser'], {
  encoding: 'utf8',
}).stdout?.trim();

export const hasBrowser = () => needs('chromium', Boolean(executablePath));

export const launchBrowser = () => chromium.launch({ executablePath, args: ['--disable-background-networking'] });

export async function startExample(env, onEnd = onTestFinished) {
  const child = spawn(process.execPath, ['main.ts'], {
    cwd: join(import.meta.dirname, '../../examples/web-chat'),
    env: {
      PATH: process.env.PATH,
      NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
      NODE_OPTIONS: '--conditions=bridle-source',
      PORT: '0',
      SCRIPTED_WORD_MS: '1',
      ...env,
    },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (data) => {
    log += data;
  });
  // Workers share its output, so this also waits for them to end.
  const closed = once(child, 'close');
  async function stop() {
    child.kill('SIGKILL');
    await closed;
  }
  onEnd(stop);
  const lines = [];
  for await (const line of createInterface({ input: child.stdout })) {
    lines.push(line);
    if (line.startsWith('Open ')) break;
  }
  child.stdout.resume();
  expect(lines.at(-1), log).toMatch(/^Open http:\/\/127\.0\.0\.1:/);
  return { url: lines.at(-1).slice(5), lines, stop };
}

export function databaseFile(onEnd = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-chat-'));
  onEnd(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, 'chat.db');
}

/** A new user's first tab. */
export async function visit(browser, url) {
  const context = await browser.newContext({ viewport: { width: 900, height: 640 } });
  onTestFinished(() => context.close());
  context.setDefaultTimeout(60_000);
  return openTab(context, url);
}

export async function openTab(context, url) {
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(url);
  const button = (name) => page.getByRole('button', { name }).last();
  return {
    page,
    errors,
    button,
    click: (name) => button(name).click(),
    async send(text) {
      await page.getByLabel('Message').fill(text);
      await page.keyboard.press('Enter');
    },
    /** Waits until reply number `nth`, or any, is the last thing on the page and has ended so. */
    ended: (status, nth?) =>
      page
        .locator(
          `main[aria-busy=false] article${nth ? `:nth-of-type(${2 * nth})` : ''}:last-of-type[data-status=${status}]`,
        )
        .waitFor(),
    sees: (text) => page.getByText(text).first().waitFor(),
    text: () => page.getByRole('log').innerText(),
    picture: (name) =>
      process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) }),
  };
}
