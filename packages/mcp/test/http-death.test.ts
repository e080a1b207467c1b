import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { connect, named, use } from './support.ts';

const STREAM = { 'content-type': 'text/event-stream' };
const event = (message) => `data: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`;
const MAY_HAVE = { status: 'error', text: expect.stringContaining('may have had its effect') };

function answerTo({ method, params }) {
  const serverInfo = { name: 's', version: '1' };
  if (method === 'initialize') {
    return { result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } };
  }
  if (method === 'tools/list') return { result: { tools: named('die', 'greet', 'refuse') } };
  if (params?.name === 'greet') return { result: { content: [{ type: 'text', text: 'Hello' }] } };
  return { error: { code: -32601, message: 'Not offered' } };
}

/** Speaks either HTTP transport. A call of `die` gets no answer: its response goes to `die`. */
async function mortal(type, die) {
  const calls = [];
  let events;
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') {
      if (type !== 'sse') return response.writeHead(405).end();
      events = response;
      return response.writeHead(200, STREAM).write('event: endpoint\ndata: /\n\n');
    }
    const message = await json(request);
    if (message.method === 'tools/call') calls.push(message.params.name);
    if (type === 'sse' || message.id === undefined) await new Promise((sent) => response.writeHead(202).end(sent));
    if (message.id === undefined) return;
    if (message.params?.name === 'die') return die(events ?? response);
    const answer = event({ id: message.id, ...answerTo(message) });
    return events ? events.write(answer) : response.writeHead(200, STREAM).end(answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { calls, plugin: await connect({ s: { type, url } }, { callTimeoutMs: 10_000 }) };
}

const cutAfter = (head, text) => (response) => response.writeHead(200, head).write(text, () => response.destroy());

it.each([
  ['before its headers', 'http', (response) => response.destroy()],
  ['inside a JSON answer', 'http', cutAfter({ 'content-type': 'application/json' }, '{"jsonrpc"')],
  ['inside a stream', 'http', cutAfter(STREAM, ': working\n\n')],
  ['inside a stream that it cannot resume', 'http', cutAfter(STREAM, 'id: 1\nretry: 1\ndata:\n\n')],
  ['by ending its stream', 'http', (response) => response.writeHead(200, STREAM).end(': bye\n\n')],
  ['on the older transport', 'sse', (response) => response.destroy()],
])('a server that dies %s fails the call without a timeout, and the next call works', async (_, type, die) => {
  const { plugin, calls } = await mortal(type, die);
  const { results } = await use(plugin, [['s__die'], ['s__greet']]);
  expect(results).toEqual([MAY_HAVE, { status: 'ok', text: 'Hello' }]);
  expect(results[0].text).not.toContain('did not answer within');
  expect(calls).toEqual(['die', 'greet']);
});

it('a call that the server refuses is not said to have had an effect', async () => {
  const { results } = await use((await mortal('http')).plugin, [['s__refuse']]);
  expect(results).toEqual([{ status: 'error', text: expect.stringMatching(/Not offered$/) }]);
});
