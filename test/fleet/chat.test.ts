// What a chat product needs, through the stock `useChat` class, wherever its threads are kept and run.
import { join } from 'node:path';
import { createAgent, memoryStore, subagents, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { createQueue, postgresStore } from '@bridle/postgres';
import { sqliteStore } from '@bridle/sqlite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { calling, held, holdingModel, outline, site, until } from '../../packages/http/test/site.ts';
import { logOf, scratch } from '../stores/support.ts';
import { hasPostgres, startPostgres } from '../support/postgres.ts';

let server;
let schemas = 0;
beforeAll(async () => {
  if (hasPostgres()) server = await startPostgres();
});
afterAll(() => server?.stop());

function closing(store) {
  onTestFinished(() => store.close());
  return store;
}

/** The handler and the worker each have a store of their own, so only the database connects them. */
async function onWorker(steps, { handler: { agentFor, ...handler } = {}, ...options } = {}) {
  const schema = `chat${++schemas}`;
  const [webStore, workerStore] = [1, 2].map(() => closing(postgresStore(server.url, { schema })));
  const worker = site(steps, { ...options, store: workerStore });
  const queueOn = async (agent) => closing(await createQueue({ agent, agentFor: agentFor?.(agent), onError() {} }));
  const queue = await queueOn(worker.agent.with({ store: webStore }));
  await (await queueOn(worker.agent)).work({ concurrency: 1 });
  const { model, ran } = worker;
  return { ...site([], { store: webStore, handler: { ...handler, queue } }), model, ran };
}

const inProcess =
  (openStore) =>
  async (steps, { handler: { agentFor, ...handler } = {}, ...options } = {}) => {
    const choose = agentFor && ((thread) => agentFor(made.agent)(thread));
    const made = site(steps, { ...options, store: openStore(), handler: { ...handler, agentFor: choose } });
    return made;
  };

const PLACES = {
  'in memory': inProcess(memoryStore),
  'on SQLite': inProcess(() => closing(sqliteStore(join(scratch(onTestFinished), 'threads.db')))),
  ...(hasPostgres() && {
    'on PostgreSQL': inProcess(() => closing(postgresStore(server.url, { schema: `chat${++schemas}` }))),
    'on a worker': onWorker,
  }),
};

describe.each(Object.entries(PLACES))('a chat %s', (_, start) => {
  test('is edited and regenerated, resumes after a failure, and never repeats a payment', async () => {
    const steps = ['One.', 'Two.', 'Three.', 'Four.', calling('pay'), new Error('Down.'), 'Paid.'];
    const { open, model, ran } = await start(steps, { autonomy: 'act', handler: { edits: 'safe' } });
    const chat = await open();
    for (const text of ['First', 'Second']) await chat.sendMessage({ text });
    await chat.sendMessage({ text: 'Edited', messageId: chat.messages[0].id });
    await chat.settles();
    await chat.regenerate();
    await chat.settles();
    expect(chat.messages.flatMap(outline)).toEqual(['Edited', 'Four.']);
    expect(model.requests[3].prompt).toMatchObject([{ content: [{ text: 'Edited' }] }]);

    await chat.sendMessage({ text: 'Pay' });
    expect(chat.error.message).toContain('failed');
    await chat.regenerate();
    await chat.settles();
    expect(outline(chat.lastMessage)).toEqual(['pay: output-available', 'Paid.']);
    await chat.regenerate();
    expect([chat.error.message, ran]).toEqual([expect.stringContaining('has acted'), ['pay']]);
  });

  test("is approved with other arguments, and goes on with its tenant's own model and tools", async () => {
    const paid = [];
    const inputSchema = z.object({ amount: z.number() });
    const tools = { refund: tool({ inputSchema, effects: 'write', execute: ({ amount }) => paid.push(amount) }) };
    const model = scriptedModel([{ calls: [{ toolName: 'refund', input: { amount: 500 } }] }, 'Refunded.']);
    const agentFor = (agent) => (thread) => (thread.metadata.owner === 'ann' ? agent.with({ model, tools }) : agent);
    const chat = await (await start([], { handler: { answerInput: true, agentFor } })).open();
    await chat.sendMessage({ text: 'Refund' });
    await chat.approveWith({ amount: 50 });
    await chat.settles();
    expect([paid, chat.lastMessage.parts[1].input]).toEqual([[50], { amount: 50 }]);
    model.assertDone();
  });

  test("shows progress, a child's work and text as they happen, stores none of it, and catches a reload up", async () => {
    const [worked, thought, rest] = [1, 2, 3].map(() => Promise.withResolvers());
    let working = true;
    const work = tool({
      inputSchema: z.object({}),
      async *execute() {
        while (working) yield await new Promise((resolve) => setTimeout(resolve, 20, 'HALFWAY'));
        yield await worked.promise;
      },
    });
    const agent = createAgent({ model: holdingModel([calling('work'), held('Hm', thought.promise)]), tools: { work } });
    const long = `Blåbær 🫐 ${'and '.repeat(5_000)}`;
    const delegate = { calls: [{ toolName: 'delegate', input: { agent: 'clerk', task: 'Go' } }] };
    const made = await start([delegate, held(long, rest.promise)], {
      plugins: [subagents({ clerk: { description: 'Works', agent } })],
    });
    const seen = [];
    const chat = await made.open({ onData: ({ data }) => seen.push(data) });
    void chat.sendMessage({ text: 'Go' });
    await chat.shows(['delegate: input-available']);
    const place = { toolCallId: chat.lastMessage.parts[1].toolCallId, path: ['clerk'] };
    await until(() =>
      expect(seen).toContainEqual({ ...place, type: 'tool-progress', toolName: 'work', data: 'HALFWAY' }),
    );
    working = false;
    worked.resolve('Over');
    await until(() => expect(seen.at(-1)).toEqual({ ...place, type: 'text-delta', text: 'Hm' }));
    expect(seen).toContainEqual({ ...place, type: 'tool-result', toolName: 'work', status: 'ok' });
    thought.resolve('.');

    await chat.shows(['delegate: output-available', long]);
    const reloaded = await made.open();
    void reloaded.resumeStream();
    await reloaded.shows(['delegate: output-available', long]);
    expect(JSON.stringify(await logOf(made.agent.thread('c')))).not.toMatch(/HALFWAY|Blåbær/);
    rest.resolve('more.');
    await Promise.all([chat.settles(), reloaded.settles()]);
  });

  test("tells a second tab of the first one's messages", async () => {
    const { open, request } = await start(['One.', 'Two.']);
    const first = await open();
    await first.sendMessage({ text: 'First' });
    const events = (await request('/c/changes')).body.pipeThrough(new TextDecoderStream());
    let sending;
    for await (const event of events) {
      if (!event.startsWith('data:')) continue;
      sending ??= first.sendMessage({ text: 'Second' });
      if ((await open()).messages.flatMap(outline).join() === 'First,One.,Second,Two.') break;
    }
    await sending;
    await first.settles();
  });
});
