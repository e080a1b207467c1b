import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { buildPackages } from '../../scripts/build.ts';
import { listen } from '../support/providers/loopback.ts';
import { needs } from '../support/system.ts';

const executablePath = spawnSync('sh', ['-c', 'command -v chromium || command -v chromium-browser'], {
  encoding: 'utf8',
}).stdout?.trim();

const PROGRAM = `
  import { checklist, createAgent, tool } from '@bridle/core';
  import { scriptedModel } from '@bridle/core/testing';
  import { z } from 'zod';

  const retitle = tool({ inputSchema: z.object({ title: z.string() }), execute: ({ title }) => (document.title = title) });
  const model = scriptedModel([{ calls: [{ toolName: 'retitle', input: { title: 'New' } }] }, 'Done.']);
  const items = [{ id: 'title', description: 'The title is new', check: () => document.title === 'New' }];
  export const result = await createAgent({ model, tools: { retitle }, plugins: [checklist({ items })] }).run('Go');
`;

/** For the browser, esbuild fails on any import of a Node built-in, a dependency's included. */
async function bundle(contents) {
  const stdin = { contents, resolveDir: join(import.meta.dirname, '..') };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    platform: 'browser',
    format: 'esm',
    write: false,
    logLevel: 'silent',
  });
  return outputFiles[0].text;
}

beforeAll(() => buildPackages({ types: false }));

it('core and http bundle for a target with no Node built-ins, and an adapter that needs Node does not', async () => {
  expect(await bundle("export * from '@bridle/core'; export * from '@bridle/http';")).toContain('createChatHandler');
  await expect(bundle("export * from '@bridle/sqlite';")).rejects.toThrow('node:');
});

it.runIf(needs('chromium', Boolean(executablePath)))('an agent runs to a verdict inside a browser', async () => {
  const script = await bundle(PROGRAM);
  const server = await listen(async () => new Response(script, { headers: { 'content-type': 'text/javascript' } }));
  onTestFinished(server.close);
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  const result = await page.evaluate("import('/agent.js').then((module) => module.result)");
  expect(result).toMatchObject({ status: 'completed', verified: true, text: 'Done.' });
});
