// The example as a user starts it, in a real browser. SCREENSHOTS=DIR keeps a picture of each stage.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { hasPostgres, startPostgres } from '../support/postgres.ts';
import { simulatedApi } from '../support/providers/index.ts';
import { listen } from '../support/providers/loopback.ts';
import { needs } from '../support/system.ts';

const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script><b>bold</b>';
const executablePath = spawnSync('sh', ['-c', 'command -v chromium || command -v chromium-browser'], {
  encoding: 'utf8',
}).stdout?.trim();

async function startExample(env) {
  const child = spawn(process.execPath, ['main.ts'], {
    cwd: join(import.meta.dirname, '../../examples/web-chat'),
    env: { PATH: process.env.PATH, NODE_OPTIONS: '--conditions=bridle-source', PORT: '0', ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  // Workers share its output, so this also waits for them to end.
  const closed = once(child, 'close');
  async function stop() {
    child.kill('SIGKILL');
    await closed;
  }
  onTestFinished(stop);
  const lines = [];
  for await (const line of createInterface({ input: child.stdout })) {
    lines.push(line);
    if (line.startsWith('Open ')) break;
  }
  child.stdout.resume();
  expect(lines.at(-1)).toMatch(/^Open http:\/\/127\.0\.0\.1:/);
  return { url: lines.at(-1).slice(5), lines, stop };
}

function databaseFile() {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-chat-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, 'chat.db');
}

describe.runIf(needs('chromium', Boolean(executablePath)))('the web chat', { timeout: 180_000 }, () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());

  async function visit(url) {
    const page = await browser.newPage({ viewport: { width: 900, height: 640 } });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(90_000);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(url);
    return {
      page,
      errors,
      click: (name) => page.getByRole('button', { name }).click(),
      async send(text) {
        await page.getByLabel('Message').fill(text);
        await page.getByRole('button', { name: 'Send' }).click();
      },
      ended: (status) => page.locator(`main[aria-busy=false] article:last-of-type[data-status=${status}]`).waitFor(),
      text: () => page.getByRole('log').innerText(),
      picture: (name) =>
        process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) }),
    };
  }

  it('sends, approves, reloads in mid-run and shows the finished thread once, with markup as text', async () => {
    const input = { id: '1042' };
    const api = simulatedApi([
      { reasoning: 'First the order.', calls: [{ toolName: 'look_up_order', input }] },
      { text: 'The box was crushed.', calls: [{ toolName: 'refund_order', input }] },
      `Refunded, receipt R-1042. The note on the order reads: ${MARKUP} That is all.`,
    ]);
    const reloaded = Promise.withResolvers();
    // The last reply stops after its first half until the page has been reloaded.
    const provider = await listen(async (url, init) => {
      const response = await api.fetch(url, init);
      if (api.requests.length < 3) return response;
      const text = await response.text();
      const cut = text.lastIndexOf('event: content_block_delta');
      const body = ReadableStream.from([text.slice(0, cut), reloaded.promise.then(() => text.slice(cut))]);
      return new Response(body.pipeThrough(new TextEncoderStream()), response);
    });
    onTestFinished(provider.close);
    const env = { CHAT_DB: databaseFile(), ANTHROPIC_API_KEY: 'none', ANTHROPIC_BASE_URL: `${provider.url}/v1` };
    const { page, errors, send, click, ended, text, picture } = await visit((await startExample(env)).url);

    await send('The teapot in order 1042 arrived <i>broken</i>.');
    await ended('waiting');
    expect(await text()).toContain('Refund €38 for order 1042');
    await picture('1-approval');
    await click('Approve');
    await page.getByText('Refunded, receipt').waitFor();
    await page.reload();
    await page.getByText('Refunded, receipt').waitFor();
    expect(await text()).not.toContain('That is all.');
    await picture('2-reloaded');
    reloaded.resolve();
    await ended('completed');
    await picture('3-finished');

    const shown = await text();
    for (const once of ['<i>broken</i>', 'First the order.', 'refund_order', 'Refunded,', MARKUP, 'pass The reply']) {
      expect(shown.split(once), once).toHaveLength(2);
    }
    expect(await page.locator('article :is(img, script, i), article p b').count()).toBe(0);
    await page.reload();
    await ended('completed');
    expect([await text(), await page.title(), errors]).toEqual([shown, 'Order desk', []]);
    expect([api.requests.length, api.refusals]).toEqual([3, []]);

    const stranger = await visit(page.url());
    expect(await stranger.page.getByRole('alert').innerText()).toBe('You may not use this chat.');
  });

  it('runs with no key, and keeps an approval across a killed server', async () => {
    const CHAT_DB = databaseFile();
    const first = await startExample({ CHAT_DB });
    expect(first.lines[0]).toMatch(/scripted/);
    const { page, send, click, ended, text, picture } = await visit(first.url);
    await send('Please refund 1043');
    await ended('waiting');
    await first.stop();

    const { url } = await startExample({ CHAT_DB });
    await page.goto(url + new URL(page.url()).search);
    await ended('waiting');
    await click('Deny');
    await ended('completed');
    expect(await text()).toMatch(/refund_order \{"id":"1043"\}\s+denied\s+Understood/);
    await page.setViewportSize({ width: 380, height: 640 });
    await page.emulateMedia({ colorScheme: 'dark' });
    await picture('4-denied');

    const [response] = await once(get(url, { headers: { host: 'other.test' } }), 'response');
    expect(response.resume().statusCode).toBe(421);
  });

  it.runIf(hasPostgres())('runs on PostgreSQL and workers, which end with the server', async () => {
    const postgres = await startPostgres();
    onTestFinished(postgres.stop);
    const { url, lines } = await startExample({ DATABASE_URL: postgres.url });
    expect(lines[1]).toMatch(/2 workers/);
    const { page, send, click, ended, text } = await visit(url);
    await send('Please refund 1042');
    await ended('waiting');
    await click('Approve');
    await page.getByText('"R-1042"').waitFor();
    await page.reload();
    await ended('completed');
    expect((await text()).split('with receipt R-1042')).toHaveLength(2);

    await send('And 1043');
    await ended('waiting');
    const id = new URL(page.url()).searchParams.get('chat');
    expect((await page.request.post(`${url}/api/chat/${id}/stop`)).status()).toBe(204);
    await page.reload();
    await ended('aborted');
    expect(await text()).toMatch(/refund_order \{"id":"1043"\}\s+denied\s+Stopped/);
  });
});
