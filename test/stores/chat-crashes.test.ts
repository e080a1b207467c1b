// One chat that uses all that a product is built on, on each store, with the server killed at each write in turn.
import { join } from 'node:path';
import { createAgent, memoryStore } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { createChatHandler } from '@bridle/http';
import { postgresStore } from '@bridle/postgres';
import { sqliteStore } from '@bridle/sqlite';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { call, mortal, problemIn, promptText, spy } from '../../packages/core/test/support.ts';
import { hasPostgres, startPostgres } from '../support/postgres.ts';
import { scratch, statelessModel } from './support.ts';

const STORES = {
  memory: () => memoryStore(),
  SQLite: () => sqliteStore(join(scratch(onTestFinished), 'threads.db')),
  async PostgreSQL() {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    return postgresStore(server.url);
  },
};
const BUDGET = 3;
const HOUR = 3_600_000;
const HISTORY = [
  { role: 'user', content: 'old question' },
  { role: 'assistant', content: 'Old answer.' },
];
const guard = {
  name: 'guard',
  beforeInput: ({ text }) => (text.includes('RUDE') ? { refuse: 'No.' } : { content: text.replace('4242', '####') }),
};

/** The tenant's scripted clerk: it refunds, waits for an hour, and then looks around until its money is spent. */
function tenant() {
  const clerk = statelessModel(({ inputs, step }) => {
    const usage = { outputTokens: 1 };
    if (inputs.some((text) => text.includes('DRAFT'))) return { text: 'Go on.', usage };
    return { ...([call('refund', { amount: 500 }), call('wait')][step - 1] ?? call('look', { step })), usage };
  });
  const requests = [];
  const tools = {
    refund: spy({ effects: 'write', inputSchema: z.object({ amount: z.number() }) }),
    wait: spy({ effects: 'read', execute: (_, ctx) => ctx.suspend({ until: Date.now() + HOUR }) }),
    look: spy({ effects: 'read' }),
  };
  const model = { ...clerk, doStream: (request) => requests.push(request) && clerk.doStream(request) };
  return { requests, options: { model, tools } };
}

/** A server on a store that `dies`. Once it has, `bury` frees its claim, as the end of its lease would. */
function serve(inner, id, options, dies) {
  const [owners, works] = [[], []];
  const claim = (threadId, lease) => owners.push(lease.owner) && inner.claim(threadId, lease);
  const store = mortal({ watch: () => () => {}, ...inner, claim }, dies);
  const agent = createAgent({
    model: scriptedModel([]),
    store,
    plugins: [guard],
    modelInfo: () => ({ cost: ({ outputTokens }) => outputTokens }),
    limits: { cost: BUDGET },
  });
  const handler = createChatHandler({
    agent,
    authorize: () => ({ owner: 'ann' }),
    agentFor: ({ metadata }) => (metadata.plan === 'pro' ? agent.with(options) : agent),
    edits: 'safe',
    answerInput: true,
    waitUntil: (work) => works.push(work),
    onError() {},
  });
  async function request(path, json) {
    const init = json && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(json),
    };
    const response = await handler(new Request(`http://localhost/api/chat${path}`, init));
    const text = await response.text();
    await Promise.all(works);
    return { status: response.status, text };
  }
  return {
    isDead: store.isDead,
    bury: () => Promise.all(owners.map((owner) => inner.release(id, owner))),
    thread: agent.thread(id, { metadata: { owner: 'ann' } }),
    get: (route) => request(`/${id}/${route}`),
    post: (body) => request('', { id, ...body }),
  };
}

/** Plays the chat. A request that the server dies in is sent again, to a new one. False if `dies` never struck. */
async function play(store, dies) {
  const [id, { requests, options }] = [crypto.randomUUID(), tenant()];
  const first = serve(store, id, options, dies);
  let server = first;
  async function retried(act) {
    const outcome = await act().catch((error) => server.isDead() || Promise.reject(error));
    if (!server.isDead()) return outcome;
    await server.bury();
    server = serve(store, id, options, () => false);
    return act();
  }
  const post = async (body) => (await retried(() => server.post(body))).status;
  const said = (id, text) => ({ message: { id, role: 'user', parts: [{ type: 'text', text }] } });
  const messages = async () => JSON.parse((await server.get('messages')).text).messages;

  await retried(async () => (await messages()).length > 0 || server.thread.import(HISTORY));
  await store.setMetadata(id, { plan: 'pro' });
  const edit = { ...said('m1', 'task: card 4242'), messageId: 'm1' };
  for (const body of [said('m0', 'RUDE'), said('m1', 'task: DRAFT'), edit]) expect(await post(body)).toBe(200);

  const reply = (await messages()).at(-1);
  const asked = reply.parts.find(({ state }) => state === 'approval-requested');
  const approval = { id: asked.approval.id, approved: true };
  const parts = [{ ...asked, state: 'approval-responded', approval, input: { amount: 50 } }];
  expect(await post({ message: { ...reply, parts } })).toBe(200);
  vi.setSystemTime((await messages()).at(-1).metadata.until);
  await retried(() => server.get('stream'));
  expect(await post({ ...edit, trigger: 'regenerate-message', messageId: reply.id })).toBe(409);

  const { tasks, usage } = await server.thread.inspect();
  expect(tasks.map(({ input, status }) => `${input}: ${status}`)).toEqual([
    'old question: completed',
    ': aborted',
    'task: card ####: limit',
  ]);
  // The draft's step is spent too, though it was taken back.
  expect([usage.cost, (await messages()).at(-1).metadata.limit]).toEqual([BUDGET + 1, 'cost']);
  const prompt = promptText(requests.at(-1));
  expect(prompt).toMatch(/old question.*####.*has come/);
  expect(prompt).not.toContain('DRAFT');
  for (const request of requests) expect(problemIn(request) ?? promptText(request).match(/RUDE|4242/)).toBeNull();
  // Only a death between "started" and the payment may leave it unmade, and then the model is told.
  const { ran } = options.tools.refund;
  expect(ran).toEqual(ran.length === 0 && prompt.includes('outcome is unknown') ? [] : [{ amount: 50 }]);
  return first.isDead();
}

const STRIDE = process.env.CI ? 1 : 5;

describe.each(Object.keys(STORES).filter((name) => name !== 'PostgreSQL' || hasPostgres()))('a chat on %s', (name) => {
  it('ends the same whichever write its server dies at', { timeout: 300_000 }, async () => {
    const store = await STORES[name]();
    onTestFinished(() => store.close?.());
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => vi.useRealTimers());
    for (const moment of ['before', 'after']) {
      let fatal = 0;
      for (let died = true; died; fatal += STRIDE) {
        let writes = 0;
        died = await play(store, () => writes++ === fatal && moment).catch((cause) => {
          throw new Error(`It died ${moment} write ${fatal}.`, { cause });
        });
      }
      expect(fatal).toBeGreaterThan(25);
    }
  });
});
