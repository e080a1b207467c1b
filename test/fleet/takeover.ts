import { setTimeout as sleep } from 'node:timers/promises';
import { logOf } from '../stores/support.ts';
import { startPostgres } from '../support/postgres.ts';
import { openFleet, until } from './fleet.ts';

const KILLS = 6;

/** Seconds from the SIGKILL of a worker until another, which has a free slot, starts a run on its thread. */
export async function takeover() {
  const server = await startPostgres({ own: true });
  const fleet = await openFleet(server.url, { delayMs: 500 });
  const starts = async () => (await logOf(fleet.agent.thread('t'))).filter(({ type }) => type === 'run-start');
  const started = (count) => until(async () => (await starts()).length >= count, { everyMs: 250 });
  try {
    let holder = fleet.startWorker();
    await fleet.queue.submit('t', 'task a 400');
    await started(1);
    const seconds = [];
    for (let n = 1; n <= KILLS; n++) {
      const next = fleet.startWorker();
      await next.ready;
      // So that the kills fall at different points between two renewals of the lease.
      await sleep(n * 1000);
      const killedAt = Date.now();
      await holder.kill();
      await started(n + 1);
      seconds.push(((await starts())[n].at - killedAt) / 1000);
      holder = next;
    }
    return { seconds };
  } finally {
    await fleet.close();
    await server.stop();
  }
}
