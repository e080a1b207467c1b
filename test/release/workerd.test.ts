import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { buildPackages } from '../../scripts/build.ts';
import { shellIn } from '../install/consumer.ts';
import { emptyFolder } from '../install/folder.ts';

const WORKERD = 'workerd@1';

// The model says a word each tenth of a second. Under /kept the handler has `waitUntil`.
const PROGRAM = `
  import { waitUntil } from 'cloudflare:workers';
  import { createAgent } from '@bridle/core';
  import { scriptedModel } from '@bridle/core/testing';
  import { createChatHandler } from '@bridle/http';

  let attempts = 0;
  function speak(attempt, words = 0) {
    return new ReadableStream({
      async pull(controller) {
        await new Promise((resolve) => setTimeout(resolve, 100));
        if (++words <= 30) return controller.enqueue({ type: 'text-delta', id: 't', delta: 'attempt' + attempt + ' ' });
        controller.enqueue({ type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } });
        controller.close();
      },
    });
  }
  const agent = createAgent({ model: { ...scriptedModel([]), doStream: async () => ({ stream: speak(++attempts) }) } });
  const plain = createChatHandler({ agent, authorize: () => true, basePath: '/plain' });
  const kept = createChatHandler({ agent, authorize: () => true, basePath: '/kept', waitUntil });
  export default { fetch: (request) => (request.url.includes('/kept') ? kept : plain)(request) };
`;

const CONFIG = `
  using Workerd = import "/workerd/workerd.capnp";
  const config :Workerd.Config = (
    services = [(name = "main", worker = (modules = [(name = "main.js", esModule = embed "main.js")], compatibilityDate = "2025-09-01"))],
    sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]
  );
`;

const folder = emptyFolder(afterAll);
let origin;
beforeAll(async () => {
  await buildPackages({ types: false, names: ['@bridle/http'] });
  await build({
    stdin: { contents: PROGRAM, resolveDir: join(import.meta.dirname, '..') },
    bundle: true,
    platform: 'browser',
    format: 'esm',
    external: ['cloudflare:workers'],
    outfile: join(folder, 'main.js'),
  });
  writeFileSync(join(folder, 'config.capnp'), CONFIG);
  writeFileSync(join(folder, 'package.json'), '{}');
  await shellIn(folder)`npm install --no-audit --prefer-offline ${WORKERD}`;
  const server = shellIn(folder)({ reject: false })`node_modules/.bin/workerd serve config.capnp --control-fd=1`;
  const [line] = await once(server.stdout, 'data');
  origin = `http://127.0.0.1:${JSON.parse(line).port}`;
  return () => server.kill('SIGKILL') && server;
});

/** Sends a message, and resolves once the reply has begun. */
async function begin(base, id) {
  const closed = new AbortController();
  const body = JSON.stringify({ id, message: { id: 'm', role: 'user', parts: [{ type: 'text', text: 'Go' }] } });
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(origin + base, { method: 'POST', headers, body, signal: closed.signal });
  const events = response.body.pipeThrough(new TextDecoderStream());
  for await (const text of events.values({ preventCancel: true })) {
    const [attempt] = /attempt\d+/.exec(text) ?? [];
    if (attempt) return { attempt, disconnect: () => closed.abort() };
  }
  throw new Error('The reply had no text.');
}

async function reconnect(base, id) {
  const signal = AbortSignal.timeout(60_000);
  expect(await (await fetch(`${origin}${base}/${id}/stream`, { signal })).text()).toContain('"status":"completed"');
  const { messages } = await (await fetch(`${origin}${base}/${id}/messages`)).json();
  return messages[1].parts[1].text;
}

describe.concurrent('on workerd', () => {
  it('a second request follows the reply of the first', async () => {
    const { attempt, disconnect } = await begin('/plain', 'both');
    expect(await reconnect('/plain', 'both')).toBe(`${attempt} `.repeat(30));
    disconnect();
  });

  it('with waitUntil, a run outlasts its connection', async () => {
    const { attempt, disconnect } = await begin('/kept', 'kept');
    disconnect();
    expect(await reconnect('/kept', 'kept')).toBe(`${attempt} `.repeat(30));
  });

  it('without it, a reconnect takes up the run that ended with its connection', async () => {
    const { attempt, disconnect } = await begin('/plain', 'lost');
    disconnect();
    const text = await reconnect('/plain', 'lost');
    expect([text.split(' ').length, text.includes(`${attempt} `)]).toEqual([31, false]);
  });
});
