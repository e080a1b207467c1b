import { setTimeout as sleep } from 'node:timers/promises';
import { createAgent, memoryStore, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { liveJobs, until } from '../../../test/fleet/fleet.ts';
import { callsOf, delivered, logOf } from '../../../test/stores/support.ts';
import { hasPostgres, startPostgres } from '../../../test/support/postgres.ts';
import { createQueue, postgresStore } from '../src/index.ts';

const inputSchema = { type: 'object' };
const call = (toolName, n = 0) => ({ calls: [{ toolName, input: { n } }] });

describe.runIf(hasPostgres()).concurrent('createQueue', () => {
  let server;
  let schemas = 0;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.stop());

  /** An agent in a schema of its own. Each call of `hold` waits for its entry in `held` to be called. */
  async function setUp({ onTestFinished }, script, { wrap = (store) => store, ...options } = {}) {
    const schema = `queue${++schemas}`;
    const [held, errors, model] = [[], [], scriptedModel(script)];
    const tools = {
      hold: tool({ inputSchema, execute: () => new Promise((resolve) => held.push(() => resolve('over'))) }),
      pay: tool({ inputSchema, needsApproval: true, execute: () => 'paid' }),
      nap: tool({ inputSchema, execute: ({ n }, { suspend }) => suspend({ until: Date.now() + n }) }),
      whoami: tool({ inputSchema, execute: (_, { context, task }) => ({ context, data: task.data }) }),
    };
    /** A store, an agent and a queue, as another process would have them. */
    async function join(more = {}) {
      const store = postgresStore(server.url, { schema });
      const agent = createAgent({ model, tools, store: wrap(store) });
      const queue = await createQueue({ agent, onError: (...args) => errors.push(args), ...options, ...more });
      onTestFinished(async () => {
        for (const release of held) release();
        await queue.close();
        await store.close();
      });
      return { agent, queue, store, thread: agent.thread('t') };
    }
    const drained = () => until(async () => (await liveJobs(server, schema)) === 0);
    return { ...(await join()), join, drained, held, errors, model, schema };
  }

  test('tasks run in the order they were submitted, each key once, and can be followed from elsewhere', async (t) => {
    const { queue, thread, join, drained } = await setUp(t, ['1', '2', '3']);
    for (const key of ['a', 'b', 'a', 'c', 'b']) await queue.submit('t', key, { key });
    for (const other of [await join(), await join()]) await other.queue.work();
    const answers = [];
    for await (const entry of thread.entries({ follow: true })) {
      if (entry.type === 'step' && answers.push(entry.content[0].text) === 3) break;
    }
    await drained();
    expect([delivered(await logOf(thread)), answers].map(String)).toEqual(['a,b,c', '1,2,3']);
  });

  test('input whose wake-up cannot be stored is not stored either', async (t) => {
    const { queue, thread, schema } = await setUp(t, []);
    await server.query(`ALTER TABLE ${schema}_queue.job ADD CONSTRAINT refuse CHECK (false)`);
    await expect(queue.submit('t', 'Hello', { key: 'k' })).rejects.toMatchObject({ code: 'store-failed' });
    expect(await logOf(thread)).toEqual([]);
    await server.query(`ALTER TABLE ${schema}_queue.job DROP CONSTRAINT refuse`);
    await queue.submit('t', 'Hello', { key: 'k' });
    expect([(await logOf(thread)).length, await liveJobs(server, schema)]).toEqual([1, 1]);
  });

  test('a waiting thread holds no job, and an answer wakes it and the task behind it', async (t) => {
    const { queue, thread, drained, model } = await setUp(t, [call('pay'), 'Paid.', 'Next.']);
    await queue.submit('t', 'Pay.');
    await queue.submit('t', 'Then this.');
    await queue.work();
    await drained();
    const { status, claimed, pending } = await thread.inspect();
    expect([status, claimed]).toEqual(['waiting', false]);
    await expect(queue.answer('t', 'other', { approved: true })).rejects.toMatchObject({ code: 'unknown-pending' });
    for (const _ of [1, 2]) await queue.answer('t', pending[0].id, { approved: true });
    await drained();
    model.assertDone();
    expect(callsOf(await logOf(thread))[0].results).toMatchObject([{ status: 'ok' }]);
  });

  test('a submit to a waiting thread denies its approval, and a cancel ends the wait', async (t) => {
    const { queue, thread, drained } = await setUp(t, [call('pay', 1), call('pay', 2)]);
    await queue.work();
    for (const input of ['Pay.', 'No, pay the other.']) await queue.submit('t', input).then(drained);
    await queue.cancel('t');
    await drained();
    expect(callsOf(await logOf(thread)).map(({ results }) => results[0].status)).toEqual(['denied', 'skipped']);
    expect(await thread.inspect()).toMatchObject({ status: 'aborted', pending: [], runnable: false });
  });

  test('steering and a cancel reach a run on another worker', async (t) => {
    const { queue, thread, join, drained, held, model } = await setUp(t, [call('hold', 1), call('hold', 2)]);
    await (await join()).queue.work();
    await queue.submit('t', 'Go.');
    await until(() => held[0]);
    await queue.steer('t', 'Faster.');
    held[0]();
    await until(() => held[1]);
    expect(JSON.stringify(model.requests[1].prompt)).toContain('Faster.');
    await queue.cancel('t');
    await drained();
    expect((await thread.inspect()).status).toBe('aborted');
  });

  test('a wake-up that waits behind its running thread holds up no other thread', async (t) => {
    const { queue, store, held } = await setUp(t, [call('hold'), 'Other.', 'Done.']);
    await queue.work();
    await queue.submit('t', 'Go.');
    await until(() => held[0]);
    await queue.steer('t', 'Faster.');
    await queue.submit('other', 'Go.');
    await until(async () => (await store.get('other')).status === 'completed');
    expect((await store.get('t')).status).toBe('running');
  });

  test('a worker runs as many threads at once as its concurrency, and no more', async (t) => {
    const reply = ({ prompt }) => (prompt.at(-1).role === 'tool' ? 'Done.' : call('hold'));
    const { queue, held, drained, schema } = await setUp(t, Array(10).fill(reply));
    await queue.work({ concurrency: 3 });
    for (const id of 'abcde') await queue.submit(id, 'Go.');
    for (let n = 0; n < 5; n++) {
      await until(() => held.length >= Math.min(n + 3, 5));
      const [{ count }] = await server.query(`SELECT count(*)::int FROM ${schema}_queue.job WHERE state = 'active'`);
      expect(Math.max(count, held.length - n)).toBeLessThanOrEqual(3);
      held[n]();
    }
    await drained();
  });

  test('a run that outlasts its turn goes on in further jobs, spending no retries', async (t) => {
    const { queue, thread, drained, held, schema } = await setUp(t, [call('hold', 1), call('hold', 2), 'Done.']);
    await queue.work({ turnMs: 1 });
    await queue.submit('t', 'Go.');
    for (const n of [0, 1]) await until(() => held[n]).then(() => held[n]());
    await drained();
    expect((await thread.inspect()).status).toBe('completed');
    const jobs = await server.query(`SELECT retry_count FROM ${schema}_queue.job`);
    expect(jobs.map((job) => job.retry_count)).toEqual([0, 0, 0]);
  });

  test("a worker waits for another's lease, and then the thread goes ahead of the backlog", async (t) => {
    const { queue, store, thread, drained, held, model, schema } = await setUp(t, [call('hold'), '1', '2', '3']);
    await queue.submit('t', 'Held up.');
    await store.claim('t', { owner: 'elsewhere', ms: 600_000 });
    await queue.submit('busy', 'Hold.');
    await queue.submit('later', 'Backlog.');
    await queue.work({ concurrency: 1 });
    await until(() => held[0]);
    expect(await store.renew('t', { owner: 'elsewhere', ms: 1 })).toBe(true);
    await server.query(`UPDATE ${schema}_queue.job SET start_after = now()`);
    held[0]();
    await drained();
    expect((await thread.inspect()).status).toBe('completed');
    expect(JSON.stringify(model.requests[2].prompt)).toContain('Held up.');
  });

  test('a failed run is reported once and parked, with the task behind it, until it is resumed', async (t) => {
    const { queue, thread, drained, errors } = await setUp(t, [new Error('No such model.'), 'Recovered.', 'Next.']);
    await queue.submit('t', 'Go.');
    await queue.submit('t', 'Then this.');
    await queue.work();
    await drained();
    expect(errors).toMatchObject([[{ message: expect.stringContaining('No such model.') }, 't']]);
    expect((await thread.inspect()).status).toBe('failed');
    await queue.resume('t');
    await drained();
    expect((await thread.inspect()).status).toBe('completed');
    expect(delivered(await logOf(thread))).toEqual(['Go.', 'Then this.']);
  });

  test('a run that the store failed is not parked', async (t) => {
    let failures = 0;
    const wrap = (store) => ({
      ...store,
      append: (id, entries, expected) =>
        entries.join().includes('Lost.') && ++failures
          ? Promise.reject(new Error('Down.'))
          : store.append(id, entries, expected),
    });
    const { queue, thread, drained } = await setUp(t, ['Lost.', 'Kept.'], { wrap });
    await queue.work();
    await queue.submit('t', 'Go.');
    await drained();
    expect([failures, (await thread.inspect()).status]).toEqual([1, 'completed']);
  });

  test('context is built on the worker, again if it throws, and data and metadata come along', async (t) => {
    let tries = 0;
    const context = async (thread) => (tries++ === 0 ? Promise.reject(new Error('Not yet.')) : thread);
    const { agent, queue, drained, errors } = await setUp(t, [call('whoami'), 'Done.'], { context });
    const threadId = `zoë's "thread" \\ 😀`;
    await queue.work();
    await queue.submit(threadId, 'Go.', { metadata: { user: 'u1' }, data: [1] });
    await drained();
    const [{ results }] = callsOf(await logOf(agent.thread(threadId)));
    expect(results[0].output.value).toEqual({ context: { threadId, metadata: { user: 'u1' } }, data: [1] });
    expect(errors).toMatchObject([[{ message: 'Not yet.' }, threadId]]);
  });

  test("a worker takes only its own queue's threads, and drops the job of one that was deleted", async (t) => {
    const { agent, queue, join, errors, schema } = await setUp(t, ['Mine.']);
    await (await join({ name: 'other' })).queue.submit('theirs', 'Go.');
    for (const id of ['deleted', 't']) await queue.submit(id, 'Go.');
    await agent.thread('deleted').delete();
    await queue.work();
    await until(async () => (await liveJobs(server, schema)) === 1);
    const { threads } = await agent.threads();
    expect(threads.map(({ id, status }) => `${id} ${status}`)).toEqual(['t completed', 'theirs idle']);
    expect(errors).toEqual([]);
  });

  test('a thread that waits for a time is woken then, by a worker that started after every other had gone', async (t) => {
    const { queue, thread, join, drained, model } = await setUp(t, [call('nap', 3_000), 'Awake.']);
    await queue.work();
    await queue.submit('t', 'Nap.');
    await until(async () => (await thread.inspect()).pending.length > 0);
    const [{ until: time }] = (await thread.inspect()).pending;
    await queue.close();
    await (await join()).queue.work();
    await drained();
    model.assertDone();
    expect((await logOf(thread)).find(({ type }) => type === 'call-result').at).toBeGreaterThanOrEqual(time);
  });

  test('such a thread keeps one wake-up, however often it is woken early and however far off the time', async (t) => {
    const { queue, thread, schema } = await setUp(t, [call('nap', 1e15)]);
    const jobs = `${schema}_queue.job`;
    const settled = () =>
      until(
        async () =>
          (await server.query(`SELECT FROM ${jobs} WHERE state < 'completed' AND start_after <= now()`)).length === 0,
      );
    await queue.work();
    await queue.submit('t', 'Nap.').then(settled);
    for (const text of ['Up?', 'Up yet?']) await queue.steer('t', text).then(settled);
    expect(await liveJobs(server, schema)).toBe(1);
    await server.query(`UPDATE ${jobs} SET start_after = now()`).then(settled);
    expect([await liveJobs(server, schema), (await thread.inspect()).status]).toEqual([1, 'waiting']);
  });

  test('a worker that stops while its run waits out a rate limit hands the thread over at once', async (t) => {
    const limited = Object.assign(new Error('Slow down.'), {
      statusCode: 429,
      isRetryable: true,
      responseHeaders: { 'retry-after': '60' },
    });
    const retried = Promise.withResolvers();
    const plugins = [{ name: 'watch', observe: ({ type }) => type === 'retry' && retried.resolve() }];
    const { agent, queue, thread, join, drained, errors } = await setUp(t, [limited, 'Done.']);
    const first = await createQueue({ agent: agent.with({ plugins }) });
    await first.work();
    await queue.submit('t', 'Go.');
    await retried.promise;
    expect(await Promise.race([first.close(), sleep(30_000, 'still waiting', { ref: false })])).toBeUndefined();
    await (await join()).queue.work();
    await drained();
    expect([(await thread.inspect()).status, errors]).toEqual(['completed', []]);
  });

  test('a broadcast reaches another store, and not the channel that any role can guess', async (t) => {
    const { store, join, schema } = await setUp(t, []);
    const [overheard, received, listener] = [[], [], new pg.Client(server.url)];
    await listener.connect();
    t.onTestFinished(() => listener.end());
    await listener.on('notification', ({ payload }) => overheard.push(payload)).query(`LISTEN ${schema}`);
    (await join()).store.subscribe('t', (message) => received.push(message));
    await until(() => store.broadcast('t', 'A secret') ?? received.length > 0);
    await listener.query('SELECT');
    expect([received[0], overheard]).toEqual(['A secret', []]);
  });

  test('queues that start together create their schema once', async (t) => {
    const stores = Array.from({ length: 6 }, () => postgresStore(server.url, { schema: 'together' }));
    t.onTestFinished(() => Promise.all(stores.map((store) => store.close())));
    const agents = stores.map((store) => createAgent({ model: scriptedModel([]), store }));
    const queues = await Promise.all(agents.map((agent) => createQueue({ agent, connection: server.url })));
    await Promise.all(queues.map((queue, n) => queue.submit(`${n}`, 'Go.').then(queue.close)));
    expect(await liveJobs(server, 'together')).toBe(6);
  });

  test('misuse is refused with its cause', async (t) => {
    const { agent, queue } = await setUp(t, []);
    const elsewhere = Object.assign(new URL(server.url), { pathname: 'template1' }).href;
    await expect(createQueue({ agent: agent.with({ store: memoryStore() }) })).rejects.toThrow('postgresStore');
    await expect(createQueue({ agent, name: "a'b" })).rejects.toThrow('name is up to 64');
    await expect(createQueue({ agent, connection: elsewhere })).rejects.toThrow('another database');
    await expect(queue.submit(undefined, 'Go.')).rejects.toMatchObject({ code: 'invalid-input' });
    await expect(queue.submit('t', '')).rejects.toMatchObject({ code: 'invalid-input' });
    await expect(queue.resume('nobody')).rejects.toMatchObject({ code: 'thread-not-found' });
    await expect(queue.work({ concurrency: 0 })).rejects.toThrow('concurrency is a whole number');
    await queue.work();
    await expect(queue.work()).rejects.toThrow('already called');
    await queue.close();
    await expect(queue.submit('t', 'Go.')).rejects.toThrow('was closed');
  });
});
