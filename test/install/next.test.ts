// A Next.js app with no configuration, which bundles the packages where Node would load them as they are.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { packPackages } from '../../scripts/pack.ts';
import { hasBrowser, launchBrowser, visit } from '../web-chat/support.ts';
import { shellIn } from './consumer.ts';
import { emptyFolder } from './folder.ts';

it.runIf(hasBrowser())('a Next.js app builds, serves a chat with an approval, and uses a workspace', async () => {
  const folder = emptyFolder();
  const names = ['http', 'sqlite', 'postgres', 'workspace'].map((name) => `@bridle/${name}`);
  const tarballs = await packPackages(emptyFolder(), names);
  cpSync(join(import.meta.dirname, 'next-app'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  const shell = shellIn(folder, {
    NEXT_TELEMETRY_DISABLED: '1',
    NEXT_APP_ROOT: emptyFolder(),
    XDG_CACHE_HOME: emptyFolder(),
  });
  await shell`npm install --no-audit --prefer-offline next@16 react@19 react-dom@19 @ai-sdk/react@4 ${[...tarballs.values()]}`;
  await shell`node_modules/.bin/next build`;

  const server = shell({ reject: false })`node_modules/.bin/next start --hostname 127.0.0.1 --port 0`;
  onTestFinished(async () => {
    server.kill('SIGKILL');
    await server;
  });
  let url: string | undefined;
  server.stdout.on('data', (data) => {
    url ??= /http:\/\/127\.0\.0\.1:\d+/.exec(stripVTControlCharacters(String(data)))?.[0];
  });
  await expect.poll(() => url, { timeout: 60_000 }).toBeDefined();

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { page, click, sees, errors } = await visit(browser, url);
  // A click does nothing until React has taken the page over.
  await page.waitForFunction(() => Object.keys(document.querySelector('button')).length > 0);
  await click('Send');
  await click('Approve');
  await sees('R-1 Refunded.');
  expect(errors).toEqual([]);

  const found = (text) => ({ status: 'ok', output: { value: expect.stringContaining(text) } });
  const results = await (await fetch(`${url}/api/work`, { method: 'POST' })).json();
  expect(results).toMatchObject([{ status: 'ok' }, found('a.txt'), found('needle')]);
});
