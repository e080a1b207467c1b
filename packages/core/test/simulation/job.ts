// One seeded job, driven to its end by whichever workers survive.
import { createAgent, memoryStore } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { pick } from '../scenario.ts';
import { collect, ofType } from '../support.ts';
import { agentOf } from './agent.ts';
import { newWorker } from './worker.ts';

const FAULTS_IN_A_JOB = 120;
const MAX_TURNS = 400;
const STUCK_MS = 60_000;
const HISTORY = [
  { role: 'user', content: 'hello' },
  { role: 'assistant', content: 'Hello.' },
];

function newWorld(seed, faults) {
  let draws = 0;
  const world = {
    seed,
    faults,
    faultsLeft: FAULTS_IN_A_JOB,
    random: () => pick(`${seed} ${draws++}`, 1e6) / 1e6,
    store: memoryStore(),
    /** Turns that would make the thread anew if it were deleted under them. */
    creating: 0,
    mayDelete: () => world.begun && world.creating === 0 && !world.deleted,
    ran: new Map(),
    approved: new Set(),
    steered: new Set(),
    threads: new Set(),
    thaws: [],
    problems: [],
  };
  return world;
}

function answerTo(world, { kind, input, preview }) {
  if (kind === 'input') return { output: 'delivered' };
  const choice = pick(`approve ${input.key}`, 4);
  const { key, all, edited = choice === 1 || undefined } = JSON.parse(preview);
  if (choice > 0) world.approved.add(`${key} ${JSON.stringify({ key, edited, all })}`);
  return choice === 1 ? { approved: true, input: { ...input, edited: true } } : { approved: choice > 0 };
}

/** What the host does next, going by the thread alone: import, a draft, its rewind, and then the job. */
async function nextTurn(world, host) {
  const creating = (work) => async (thread) => {
    world.creating++;
    return work(thread).finally(() => world.creating--);
  };
  const onPending = world.seed % 2 ? (pending) => answerTo(world, pending) : undefined;
  const resume = (thread) => thread.resume({ takeover: true, onPending });
  const info = await host.info();
  const { tasks = [], pending, runnable, status } = info ? await host.inspect({ messages: false }) : {};
  world.begun ||= tasks.at(-1)?.input.includes('job');
  if (pending?.length > 0 && world.random() < 0.7)
    return (thread) => thread.answer(pending[0].id, answerTo(world, pending[0]));
  if (info?.claimed || runnable || status === 'failed' || status === 'waiting') return resume;
  if (tasks.length === 0) return creating((thread) => thread.import(HISTORY));
  if (world.begun) return undefined;
  if (!info.metadata.title) return (thread) => thread.setMetadata({ title: 'A job' });
  world.drafted ||= tasks.length > 1;
  if (tasks.length > 1) return (thread) => thread.rewind({ task: tasks[1].id });
  const [input, key] = world.drafted ? [`job ${world.seed}`, 'job'] : ['draft', 'draft'];
  return creating((thread) => thread.enqueue(input, { key }));
}

async function play(world) {
  const reader = createAgent({ model: scriptedModel([]), store: world.store });
  const turns = [];
  let worker;
  while (!world.deleted) {
    const turn = await nextTurn(world, reader.thread('t')).catch(() => undefined);
    if (world.deleted || (!turn && world.thaws.length === 0)) break;
    if (turns.length > MAX_TURNS) return world.problems.push('the thread is stuck');
    if (!turn) {
      world.faultsLeft = 0;
      for (const thaw of world.thaws.splice(0)) thaw();
      await Promise.all(turns);
      continue;
    }
    if (!worker || worker.dead || world.random() < 0.2) {
      worker = newWorker(world);
      worker.thread = agentOf(world, worker, world.random() < 0.3 ? 1 : 0).thread('t');
      world.faults.deploy = (world.faults.deploy ?? 0) + 1;
    }
    const expected =
      /^(store-failed|claim-lost|thread-|model-unavailable|crash-loop|invalid-input|unknown-pending|already-)/;
    turns.push(turn(worker.thread).catch(({ code, stack }) => expected.test(code) || world.problems.push(stack)));
    if (await Promise.race([turns.at(-1).then(() => false), worker.frozen.then(() => true)])) worker = undefined;
  }
  world.faultsLeft = 0;
  for (const thaw of world.thaws.splice(0)) thaw();
  await Promise.all(turns);
  await check(world, reader);
}

async function check({ problems, threads, deleted, steered, store }, reader) {
  for (const id of threads) {
    const info = await store.get(id);
    const entries = info ? await collect(reader.thread(id).entries()) : [];
    if (deleted && entries.length > 0) problems.push(`${id} outlived its thread`);
    if (/running|waiting/.test(info?.status)) problems.push(`${id} is left ${info.status}`);
    const results = ofType(entries, 'call-result').map(({ callId }) => callId);
    if (new Set(results).size < results.length) problems.push(`a call in ${id} has two results`);
  }
  if (deleted) return;
  const { tasks, messages, usage } = await reader.thread('t').inspect();
  const text = JSON.stringify(messages);
  // Steering that a thawed worker sends after the job has ended is a task of its own.
  if (tasks[1]?.status !== 'completed') problems.push(`the job ended as ${tasks[1]?.status}`);
  if (usage.cost !== usage.outputTokens) problems.push('the cost is wrong');
  for (const key of steered) if (text.split(`<${key}>`).length !== 2) problems.push(`${key} did not arrive once`);
}

/** Runs jobs from `seed` on until `wanted` faults are injected, or one job goes wrong. */
export async function simulate(wanted, seed) {
  const faults = {};
  const injected = () =>
    Object.entries(faults).reduce((sum, [kind, count]) => sum + (kind === 'deploy' ? 0 : count), 0);
  let [jobs, problems] = [0, []];
  while (injected() < wanted && problems.length === 0) {
    const world = newWorld(seed + jobs++, faults);
    const hung = Promise.withResolvers();
    const timer = setTimeout(() => hung.resolve(world.problems.push('a run never settled')), STUCK_MS);
    await Promise.race([play(world), hung.promise]);
    clearTimeout(timer);
    problems = world.problems.map((problem) => `seed ${world.seed}: ${problem}`);
  }
  return { jobs, injected: injected(), faults, problems };
}
