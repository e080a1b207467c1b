// Run by bodies.test.ts, in a process with a small heap. Prints what each body was answered with, and its CPU time.
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import * as fc from 'fast-check';
import { createChatHandler } from '../src/index.ts';

const model = { ...scriptedModel([]), doStream: (request) => scriptedModel(['Hello.']).doStream(request) };
const errors = [];
let authorized = 0;
const handler = createChatHandler({
  agent: createAgent({ model }),
  answerInput: true,
  edits: 'all',
  authorize: () => ++authorized > 0,
  onError: (error) => errors.push(String(error)),
});

async function post(body) {
  const [cpu, before] = [process.cpuUsage(), authorized];
  const init = { method: 'POST', body, duplex: 'half', headers: { 'content-type': 'application/json' } };
  const response = await handler(new Request('http://localhost/api/chat', init));
  await response.text();
  const { user, system } = process.cpuUsage(cpu);
  return { status: response.status, authorized: authorized > before, cpuMs: (user + system) / 1000 };
}

const many = (item, count) => `${item},`.repeat(count - 1) + item;
const message = (role, parts) => `{"id":"m","role":"${role}","parts":[${parts}]}`;
const withParts = (role, parts) => `{"id":"c","message":${message(role, parts)}}`;
const keys = (count) => Array.from({ length: count }, (_, n) => `"${n.toString(36)}k":0`).join();
const BODIES = {
  'four million zeros as parts': () => withParts('user', many('0', 4e6)),
  'as many zeros as may be parsed': () => withParts('user', many('0', 1e6)),
  'empty objects as messages': () => `{"id":"c","messages":[${many('{}', 2.7e6)}]}`,
  'as many empty objects as may be parsed': () => `{"id":"c","messages":[${many('{}', 5e5)}]}`,
  'one-letter parts': () => withParts('user', many('{"type":"text","text":"a"}', 3e5)),
  'valid messages': () => `{"id":"c","messages":[${many(message('user', ''), 2e5)}]}`,
  'tool parts': () => withParts('assistant', many('{"type":"t","state":"output-error"}', 2.2e5)),
  'distinct keys': () => `{${keys(7e5)}}`,
  nesting: () => `{"id":"c","x":${'['.repeat(4e6)}${']'.repeat(4e6)}}`,
  'a long media type': () => withParts('user', `{"type":"file","url":"data:,a","mediaType":"${'a'.repeat(8e6)}"}`),
  'a long id': () => `{"id":"${'a'.repeat(8e6)}"}`,
};
const hostile = {};
for (const [name, body] of Object.entries(BODIES)) hostile[name] = await post(body());

/** Mostly what `useChat` sends, and now and then anything at all, or a great many of it. */
const or = (usual) =>
  fc.oneof(
    { arbitrary: usual, weight: 80 },
    { arbitrary: fc.jsonValue({ maxDepth: 3 }), weight: 3 },
    {
      arbitrary: fc
        .tuple(fc.nat(3_000), usual)
        .map(([count, item]) => (JSON.stringify(item).length < 300 ? Array(count).fill(item) : [])),
      weight: 1,
    },
  );
const oneOf = (...values) => or(fc.constantFrom(...values));
const part = fc.oneof(
  fc.record({ type: oneOf('text'), text: or(fc.string({ unit: 'binary' })) }),
  fc.record({
    type: oneOf('file'),
    mediaType: oneOf('image/png', 'text/plain'),
    url: oneOf('data:text/plain;base64,aGk=', 'data:image/png;base64,AAAA', 'data:,', 'data:;base64,%'),
  }),
  fc.record({
    type: oneOf('tool-pay'),
    state: oneOf('approval-responded', 'output-available', 'output-error'),
    toolCallId: oneOf('x', '__proto__'),
    approval: or(fc.record({ id: oneOf('x'), approved: oneOf(true) })),
  }),
);
const sent = or(
  fc.record({
    id: oneOf('m1', 'm2', 'm3', 'reply-3', 'input-1'),
    role: oneOf('user', 'user', 'user', 'assistant', 'system'),
    parts: or(fc.array(or(part), { minLength: 1, maxLength: 2 })),
  }),
);
const request = fc.record({
  id: oneOf('a', 'b', 'constructor'),
  messages: or(fc.array(sent, { minLength: 1, maxLength: 2 })),
  trigger: oneOf('submit-message', 'regenerate-message'),
  messageId: oneOf('m1', 'reply-3'),
});
const cut = fc.oneof({ arbitrary: fc.constant(undefined), weight: 9 }, { arbitrary: fc.nat(200), weight: 1 });
const fuzzed = [];
for (const [json, end] of await fc.sample(fc.tuple(request, cut), { seed: 16, numRuns: Number(process.argv[2]) })) {
  fuzzed.push(await post(JSON.stringify(json).slice(0, end)));
}

console.log(JSON.stringify({ hostile, fuzzed, errors }));
