import { createAgent, memoryStore } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { createChatHandler } from '@bridle/http';
import { createQueue, postgresStore } from '@bridle/postgres';
import { startPostgres } from '../support/postgres.ts';
import { until } from './fleet.ts';

const IMAGE = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
const model = { ...scriptedModel([]), doStream: (request) => scriptedModel(['Noted. '.repeat(20)]).doStream(request) };
/** Leaves both threads the same prompt, as compaction does in any long chat. */
const summary = {
  name: 'summary',
  compact: ({ history }) => ({
    summary: 'They talked.',
    through: history.findLast(({ kind }) => kind === 'step').step,
  }),
};

/** A chat of about `size` entries that began with an image, and has been summarised. */
async function build(size) {
  const store = memoryStore();
  const thread = createAgent({ model, store, compaction: [summary] }).thread('t');
  await thread.run([{ type: 'image', image: IMAGE }]);
  for (let turn = 1; (await store.read('t', size - 7, 1)).length === 0; turn++) {
    await thread.run(`Message ${turn}. `.repeat(10));
    if (turn % 50 === 0) await thread.compact();
  }
  await thread.compact();
  const [blob] = await store.listBlobs('t');
  const texts = await store.read('t', 0, Number.MAX_SAFE_INTEGER);
  return {
    entries: texts.length,
    async copyTo(other, id) {
      await other.create({ id, metadata: {} });
      await other.putBlob(id, blob, IMAGE);
      await other.claim(id, { owner: 'copy', ms: 60_000 });
      await other.append(id, texts, { owner: 'copy', position: 0, status: 'completed' });
      await other.release(id, 'copy');
    },
  };
}

function overHttp(options) {
  const handler = createChatHandler({ ...options, authorize: () => true });
  return async (id) => {
    const message = { id: crypto.randomUUID(), role: 'user', parts: [{ type: 'text', text: 'Hi' }] };
    const init = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ id, message }),
    };
    const reply = await (await handler(new Request('http://localhost/api/chat', init))).text();
    if (!reply.includes('"status":"completed"')) throw new Error(reply);
  };
}

/** Each returns a function that sends one message. `newProcess` gives an agent on a store object of its own. */
const WAYS = {
  direct({ newProcess }) {
    const agent = newProcess();
    return (id) => agent.thread(id).run('Hi');
  },
  http: ({ newProcess }) => overHttp({ agent: newProcess() }),
  async worker({ newProcess, closing }) {
    const agent = newProcess();
    await closing(await createQueue({ agent: newProcess() })).work({ concurrency: 1 });
    return overHttp({ agent, queue: closing(await createQueue({ agent })) });
  },
};

/**
 * What one chat message costs on PostgreSQL, on threads of each size, in turn. `worker` has two processes' worth of
 * state: the web server's and the worker's. Entries and blobs are the most that any one of them read.
 */
export async function longThreads({ sizes, messages, server: given = undefined }) {
  const server = given ?? (await startPostgres());
  const threads = await Promise.all(sizes.map(build));
  const report = {};
  try {
    for (const [way, open] of Object.entries(WAYS))
      report[way] = await measure(server.url, way, open, threads, messages);
    return report;
  } finally {
    if (!given) await server.stop();
  }
}

async function measure(url, way, open, threads, messages) {
  const [opened, counters] = [[], []];
  const closing = (thing) => opened.unshift(thing) && thing;
  const newStore = () => closing(postgresStore(url, { schema: `long_${way}` }));
  function newProcess() {
    const [store, counter] = [newStore(), { entries: 0, blobs: 0 }];
    counters.push(counter);
    async function read(...args) {
      const page = await store.read(...args);
      counter.entries += page.length;
      return page;
    }
    const getBlob = (...args) => ++counter.blobs && store.getBlob(...args);
    return createAgent({ model, store: { ...store, read, getBlob } });
  }

  try {
    const plain = newStore();
    for (const [index, thread] of threads.entries()) await thread.copyTo(plain, `t${index}`);
    const send = await open({ newProcess, closing });
    const samples = threads.map(() => []);
    for (let n = 0; n <= messages; n++) {
      for (const [index, own] of samples.entries()) {
        for (const counter of counters) Object.assign(counter, { entries: 0, blobs: 0 });
        const began = performance.now();
        await send(`t${index}`);
        const ms = performance.now() - began;
        await until(async () => !(await plain.get(`t${index}`)).claimed);
        const most = (name) => Math.max(...counters.map((counter) => counter[name]));
        own.push({ ms, entries: most('entries'), blobs: most('blobs') });
      }
    }
    return samples.map(([first, ...warm], index) => ({
      entriesInThread: threads[index].entries,
      entriesReadCold: first.entries,
      entriesReadWarm: Math.max(...warm.map(({ entries }) => entries)),
      blobsRead: Math.max(first.blobs, ...warm.map(({ blobs }) => blobs)),
      coldMs: Math.round(first.ms),
      warmMedianMs: Number(
        warm
          .map(({ ms }) => ms)
          .sort((a, b) => a - b)
          [warm.length >> 1].toFixed(1),
      ),
    }));
  } finally {
    for (const thing of opened) await thing.close();
  }
}
