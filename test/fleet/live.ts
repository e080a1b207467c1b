import { createChatHandler } from '@bridle/http';
import { startPostgres } from '../support/postgres.ts';
import { forEach, openFleet } from './fleet.ts';
import { throughput } from './throughput.ts';

/** Runs of one setting differ by more than the cost that is looked for, so there are many short ones. */
const ROUNDS = 9;
const THREADS = 300;
const CHATS = 200;
const FOLLOWED_THREADS = 150;

/**
 * How soon a worker's words reach a client of the handler, and what carrying them costs. Throughput is measured with the
 * relay and without it, in turn: with nobody following, and with a client following every thread.
 */
export async function live() {
  const rates = { unfollowed: { on: [], off: [] }, followed: { on: [], off: [] } };
  for (let round = 0; round < ROUNDS; round++) {
    for (const relay of round % 2 ? ['on', 'off'] : ['off', 'on']) {
      const settings = { relay: relay === 'on', words: 10 };
      rates.unfollowed[relay].push((await throughput({ threads: THREADS, settings })).stepsPerSecond);
      const followed = await throughput({
        threads: FOLLOWED_THREADS,
        settings: { ...settings, wordMs: 5 },
        drive: chat,
      });
      rates.followed[relay].push(followed.stepsPerSecond);
    }
  }
  const compare = ({ on, off }) => ({
    on,
    off,
    ratioOfMedians: Number((quantile(on, 0.5) / quantile(off, 0.5)).toFixed(2)),
  });
  return {
    firstWordsMs: await firstWords(),
    stepsPerSecond: { unfollowed: compare(rates.unfollowed), followed: compare(rates.followed) },
  };
}

/** The model's first word is the time at which it sent it, and its reply then takes another second. */
export async function firstWords() {
  const server = await startPostgres({ own: true, settings: { fsync: 'on' } });
  const fleet = await openFleet(server.url, { concurrency: 25, words: 50, wordMs: 20 });
  try {
    await Promise.all([fleet.startWorker().ready, fleet.startWorker().ready]);
    const [post, delays] = [client(fleet), []];
    await forEach(CHATS, async (n) => {
      let delay;
      for await (const text of await post(`t${n}`, 'task a 0')) {
        const sentAt = /"delta":"(\d+) /.exec(text)?.[1];
        if (sentAt) delay ??= Date.now() - Number(sentAt);
      }
      delays.push(delay ?? Infinity);
    });
    return { chats: CHATS, median: quantile(delays, 0.5), p99: quantile(delays, 0.99), max: Math.max(...delays) };
  } finally {
    await fleet.close();
    await server.stop();
  }
}

/** Fifty clients, one for each slot, that each send a message and read its reply to the end. */
function chat(fleet, threads) {
  const post = client(fleet);
  return forEach(threads, async (n) => (await post(`t${n}`, 'task a 9')).pipeTo(new WritableStream()), 50);
}

function client({ agent, queue }) {
  const handler = createChatHandler({ agent, queue, authorize: () => true });
  return async (id, text) => {
    const body = JSON.stringify({ id, message: { id: 'm', role: 'user', parts: [{ type: 'text', text }] } });
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
    return (await handler(new Request('http://localhost/api/chat', init))).body.pipeThrough(new TextDecoderStream());
  };
}

function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}
