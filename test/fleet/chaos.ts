import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { callsOf, delivered, ledger, logOf, repeated, scratch } from '../stores/support.ts';
import { startPostgres } from '../support/postgres.ts';
import { forEach, liveJobs, openFleet, until } from './fleet.ts';

const EFFECTS_PER_THREAD = 8;
const PATIENCE = { withinMs: 600_000 };

/** Two tasks of five steps. In every tenth thread the second waits for an approval. */
const tasksOf = (n) => ['task a 4', n % 10 === 0 ? 'task b 4 pay' : 'task b 4'];

/**
 * Runs threads of 10 steps while workers get SIGKILL, at even intervals of progress, and PostgreSQL crashes once, halfway.
 * `faults` lists every broken promise.
 */
export async function chaos({ threads, workers, concurrency, kills }) {
  const ends = [];
  const server = await startPostgres({ own: true });
  const effects = join(
    scratch((end) => ends.push(end)),
    'effects',
  );
  const world = ledger(effects);
  const fleet = await openFleet(server.url, { effects, concurrency, delayMs: 20 });
  const { agent, queue } = fleet;

  async function disrupt(processes) {
    const progress = (share) => until(() => world.lines().length >= share * threads * EFFECTS_PER_THREAD, PATIENCE);
    for (let n = 0; n < kills; n++) {
      // Threads of dead workers are held up, so the last part of the work comes late.
      await progress((0.6 * (n + 1)) / kills);
      const index = n % workers;
      await processes[index].kill();
      processes[index] = fleet.startWorker();
      await processes[index].ready;
      if (n === Math.floor((kills - 1) / 2)) await server.restart(() => sleep(1000));
    }
  }

  async function approve() {
    const { threads: waiting } = await agent.threads({ status: 'waiting', limit: 100 });
    for (const { id } of waiting) {
      for (const pending of (await agent.thread(id).inspect()).pending)
        await queue.answer(id, pending.id, { approved: true });
    }
  }

  async function settled() {
    await approve();
    return (await liveJobs(server)) === 0 && (await agent.threads({ status: 'waiting' })).threads.length === 0;
  }

  try {
    const processes = Array.from({ length: workers }, () => fleet.startWorker());
    await Promise.all(processes.map(({ ready }) => ready));
    const began = Date.now();
    // As a client does when it cannot tell whether a submit arrived.
    const submit = (id, task) => until(() => queue.submit(id, task, { key: task }).then(() => true, whileDown));
    const submitted = forEach(threads, async (n) => {
      for (const task of tasksOf(n)) await submit(`t${n}`, task);
    });
    const finished = submitted.then(() => until(() => settled().catch(whileDown), { ...PATIENCE, everyMs: 250 }));
    await Promise.all([disrupt(processes), finished]);
    return { seconds: (Date.now() - began) / 1000, ...(await audit(agent, threads, world)) };
  } finally {
    await fleet.close();
    await server.stop();
    for (const end of ends) end();
  }
}

function whileDown(error) {
  if (error.name === 'BridleError' && error.code !== 'store-failed') throw error;
  return false;
}

async function audit(agent, threads, world) {
  const effects = world.lines().map((line) => line.replace(/ \d+$/, ''));
  const done = new Set(effects);
  const faults = repeated(effects).map((effect) => `${effect} ran twice`);
  const report = {
    completed: 0,
    steps: 0,
    effects: effects.length,
    unknownOutcomes: 0,
    takeovers: 0,
    slowestTakeoverSeconds: 0,
  };
  await forEach(threads, async (n) => {
    const thread = agent.thread(`t${n}`);
    const log = await logOf(thread);
    const must = (holds, what) => holds || faults.push(`${thread.id} ${what}`);
    const finishes = log.filter(({ type, status }) => type === 'run-end' && status === 'completed').length;
    const steps = log.filter(({ type }) => type === 'step').length;
    must(finishes === 2 && steps === 10, `finished ${finishes} tasks in ${steps} steps`);
    must(isDeepStrictEqual(delivered(log), tasksOf(n)), `was given ${delivered(log)}`);
    for (const { input, results } of callsOf(log)) {
      const outcome = results.map(({ status }) => status).join();
      must(
        outcome === 'unknown' || (outcome === 'ok' && done.has(`${thread.id} ${input.what}`)),
        `${input.what} is "${outcome}"`,
      );
      if (outcome === 'unknown') report.unknownOutcomes++;
    }
    // From a dead run's last entry to the next run's first.
    const driven = log.filter(({ type }) => type !== 'input' && type !== 'answer');
    for (const [index, entry] of driven.entries()) {
      const before = driven[index - 1];
      if (entry.type !== 'run-start' || !before || before.type === 'run-end') continue;
      report.takeovers++;
      report.slowestTakeoverSeconds = Math.max(report.slowestTakeoverSeconds, (entry.at - before.at) / 1000);
    }
    if ((await thread.inspect()).status === 'completed') report.completed++;
    report.steps += steps;
  });
  return { ...report, faults };
}
