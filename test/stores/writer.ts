// One of the processes that share a thread: a driver that takes it over again and again, or a writer that steers it.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAgent, tool } from '@bridle/core';
import { ledger, startedWith, statelessModel } from './support.ts';

const { role, location, effects, steers } = startedWith();
const world = ledger(effects);
const store = location.startsWith('postgres')
  ? (await import('@bridle/postgres')).postgresStore(location)
  : (await import('@bridle/sqlite')).sqliteStore(location);
const thread = createAgent({
  store,
  limits: { steps: 1_000_000 },
  model: statelessModel(({ step, inputs }) =>
    inputs.includes('stop')
      ? 'Done.'
      : { calls: ['a', 'b'].map((name) => ({ toolName: 'send', input: { what: name + step } })) },
  ),
  tools: {
    send: tool({
      inputSchema: { type: 'object', properties: { what: { type: 'string' } } },
      execute({ what }) {
        world.add(`${what} ${process.pid}`);
        return sleep(2, what);
      },
    }),
  },
}).thread('shared');
process.send('loaded');
await once(process, 'message');

/** Waits until another process has done `count` more things, or the thread has ended. */
async function afterOthers(count) {
  const others = () => world.lines().filter((line) => !line.endsWith(` ${process.pid}`)).length;
  const target = others() + count;
  while (others() < target && (await store.get('shared')).status !== 'completed') await sleep(2);
}

if (role === 'steer') {
  for (let n = 0; n < steers; n++) {
    await afterOthers(1);
    await thread.steer(`steer ${n}`);
  }
  // However slowly a driver started, the thread changes hands several times.
  const handovers = () =>
    world.lines().filter((line, n, all) => n > 0 && line.split(' ')[1] !== all[n - 1].split(' ')[1]);
  while (handovers().length < 6) await sleep(5);
  await thread.steer('stop');
} else {
  if (role === 'second') await afterOthers(1);
  while ((await store.get('shared')).status !== 'completed') {
    await thread.resume({ takeover: true }).catch((error) => error.code === 'claim-lost' || Promise.reject(error));
    await afterOthers(4);
  }
}
await store.close();
process.exit(0);
