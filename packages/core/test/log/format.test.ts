import { readFileSync } from 'node:fs';
import { checklist, createAgent, memoryStore, subagents } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { call, collect, expectValid, promptText, resultsIn, scripted, spy } from '../support.ts';

// The fixture is frozen: a new format gets a new file. A `thread` line starts each thread, and its entries follow.
const [LINES, FORMAT_2] = [1, 2].map((format) =>
  readFileSync(new URL(`fixtures/format-${format}.jsonl`, import.meta.url), 'utf8')
    .trimEnd()
    .split('\n'),
);

async function storeWith(lines) {
  const store = memoryStore();
  let [id, position, status] = [];
  for (const line of lines) {
    if (!line.startsWith('{"thread"')) {
      await store.append(id, [line], { owner: 'fixture', position: position++, status });
      continue;
    }
    const { thread } = JSON.parse(line);
    [id, position, status] = [thread.id, 0, thread.status];
    await store.create(thread);
    await store.claim(id, { owner: 'fixture', ms: 0 });
    for (const [blobId, data] of Object.entries(thread.blobs))
      await store.putBlob(id, blobId, Buffer.from(data, 'base64'));
  }
  return store;
}

it('has every type of entry in the fixture, and in the manual', () => {
  const source = readFileSync(new URL('../../src/log/fold.ts', import.meta.url), 'utf8');
  const manual = readFileSync(new URL('../../../../docs/reference/format.md', import.meta.url), 'utf8');
  const types = [...source.matchAll(/case '([\w-]+)':/g)].map((match) => match[1]);
  expect(new Set([...LINES, ...FORMAT_2].map((line) => JSON.parse(line).type).filter(Boolean))).toEqual(new Set(types));
  expect(types.filter((type) => !manual.includes(`| \`${type}\``))).toEqual([]);
});

it('opens a thread in format 1 and continues it', async () => {
  const pay = spy({ effects: [{ kind: 'write', resource: 'ledger' }] });
  const clerk = scripted(['Paid 7.'], { tools: { pay } });
  const search = (request) =>
    call('read_output', { id: /"id":"(\w+)"/.exec(resultsIn(request)[0].value)[1], search: 'total' });
  const model = scriptedModel([search, call('pay', { sum: 5 }), 'All paid.']);
  const items = [{ id: 'balanced', description: 'The books balance', check: () => true }];
  const plugins = [subagents({ clerk: { description: 'Pays', agent: clerk.agent } }), checklist({ items })];
  const thread = createAgent({ model, tools: { pay }, plugins, store: await storeWith(LINES) }).thread('books');

  const { status, pending, messages, metadata, usage } = await thread.inspect();
  expect([status, metadata, usage.totalTokens]).toEqual(['waiting', { user: 'u1' }, 550]);
  expect(pending).toMatchObject([{ toolName: 'pay', input: { sum: 7 }, path: ['clerk'] }]);
  expect(messages[0].content).toMatchObject([{ text: 'Pay this invoice.' }, { mediaType: 'image/png' }]);
  const before = await collect(thread.entries());

  await thread.answer(pending[0].id, { approved: true });
  expect(await thread.resume()).toMatchObject({ status: 'completed', verified: true, text: 'All paid.' });
  // The second payment needs no answer, because its approval was remembered.
  expect(pay.ran).toEqual([{ sum: 7 }, { sum: 5 }]);
  expect(promptText(model.requests[1])).toMatch(/5 was paid.*Keep the receipt.*Paid 7.*total 12/);
  expect((await collect(thread.entries())).slice(0, before.length)).toEqual(before);
  expectValid(model);
});

it.each([
  ['store-too-new', '{"v":2,"at":1,"type":"later"}'],
  ['store-too-new', '{"v":3,"at":1,"type":"note","text":"later"}'],
  ['store-damaged', '{"v":1,"at":1,"type":"st'],
  ['store-damaged', '{"v":1,"at":1,"type":"call-start","callId":"nobody"}'],
])('refuses with %s to run a thread that holds %s, and adds nothing', async (code, line) => {
  const store = await storeWith([...LINES.slice(0, 5), line]);
  await expect(scripted([], { store }).agent.thread('books').run('go')).rejects.toMatchObject({
    code,
    threadId: 'books',
  });
  expect(await store.read('books', 0, 99)).toHaveLength(5);
});

it('opens a thread in format 2 and continues it', async () => {
  const { agent, model } = scripted(['No JSON.', '{"shipped":true}'], {
    store: await storeWith(FORMAT_2),
    tools: { ship: spy() },
  });
  const thread = agent.thread('order');
  const { pending, tasks } = await thread.inspect();
  expect([pending, tasks]).toMatchObject([
    [{ suspended: true, data: { parcel: 7 } }],
    [{ input: 'Pay with card ####, then ship.' }],
  ]);
  await thread.answer(pending[0].id, { output: 'delivered' });
  expect((await thread.resume()).output).toEqual({ shipped: true });
  expect(
    promptText(model.requests[0])
      .match(/A draft|4242|####|5 was paid|in place of|delivered/g)
      .join(),
  ).toBe('####,5 was paid,in place of,delivered');
  expectValid(model);
});

it('reads a log with any one value spoilt, or fails with a BridleError', async () => {
  const difference = '{"v":1,"at":1,"type":"plugin","plugin":"bridle/changes","data":{"from":2,"pieces":[[0,1e9]]}}';
  const spoilt = fc.tuple(
    fc.constantFrom(FORMAT_2, [...FORMAT_2, difference]),
    fc.nat(),
    fc.nat(),
    fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant(1e9)),
  );
  const property = fc.asyncProperty(spoilt, async ([lines, line, place, junk]) => {
    const index = 1 + (line % (lines.length - 1));
    let values = 0;
    JSON.parse(lines[index], (_, value) => ++values && value);
    let left = place % values;
    const text = JSON.stringify(JSON.parse(lines[index], (_, value) => (left-- === 0 ? junk : value)));
    const thread = scripted(['ok'], { store: await storeWith(lines.with(index, text)) }).agent.thread('order');
    const reads = [thread.inspect(), collect(thread.entries()), thread.fork(), thread.run('go')];
    for (const { reason } of await Promise.allSettled(reads))
      expect(reason?.name ?? 'BridleError', reason?.stack).toBe('BridleError');
  });
  await fc.assert(property, { seed: 16, numRuns: process.env.CI ? 2000 : 300 });
});
