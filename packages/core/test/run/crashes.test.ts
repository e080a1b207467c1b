import { memoryStore } from '@bridle/core';
import { expect, it } from 'vitest';
import { agentFor, approves, newWorld, pick, work } from '../scenario.ts';
import { mortal } from '../support.ts';

const CRASH_POINTS = process.env.CI ? 5000 : 200;

/** Every call of a thread and its descendants, with its result. */
async function callsOf(store, threadId) {
  const entries = (await store.read(threadId, 0, 10_000)).map((text) => JSON.parse(text));
  const all = [];
  for (const call of entries.flatMap((entry) =>
    entry.type === 'step' ? entry.content.filter((part) => part.type === 'call') : [],
  )) {
    const results = entries.filter((entry) => entry.type === 'call-result' && entry.callId === call.id);
    all.push({ ...call, results }, ...(call.toolName === 'delegate' ? await callsOf(store, `${call.id}-1`) : []));
  }
  return all;
}

/** Kills the job at its nth write, kills the recovery too now and then, and lets a third process finish. */
async function crashAt(seed, point) {
  const [world, store] = [newWorld(seed), memoryStore()];
  const dieAtPoint = (target) => {
    let writes = 0;
    return mortal(store, () => writes++ === target >> 1 && (target % 2 ? 'after' : 'before'));
  };
  const first = dieAtPoint(point);
  await work(world, agentFor(world, first)).catch(() => {});
  if (!first.isDead()) return undefined;
  if (point % 5 === 0) await work(world, agentFor(world, dieAtPoint(pick(`${seed} ${point}`, 16)))).catch(() => {});
  const { status } = await work(world, agentFor(world, store));

  const { problems } = world;
  if (status !== 'completed') problems.push(`it ended as ${status}`);
  for (const key of world.steered)
    if (world.lastPrompt.split(`<${key}>`).length !== 2) problems.push(`input ${key} did not arrive once`);
  for (const { toolName, input, results } of await callsOf(store, 't')) {
    const times = world.ran.filter((key) => key === input.key).length;
    const statuses = results.map((result) => result.status).join();
    const once = toolName === 'send' || toolName === 'pay';
    let allowed = once
      ? { ok: [1], unknown: [0, 1] }[statuses]?.includes(times)
      : statuses === 'ok' && (times > 0 || toolName === 'delegate');
    if (toolName === 'pay' && !approves(input.key)) allowed = statuses === 'denied' && times === 0;
    if (!allowed) problems.push(`${toolName} ${input.key} ran ${times} times, with results: ${statuses}`);
  }
  return problems;
}

it(`survives ${CRASH_POINTS} crashes, one before and one after every write`, { timeout: 900_000 }, async () => {
  let points = 0;
  for (let seed = 1; points < CRASH_POINTS; seed++) {
    for (let point = 0; ; point++, points++) {
      const problems = await crashAt(seed, point);
      if (!problems) break;
      expect(problems, `seed ${seed}, point ${point}`).toEqual([]);
    }
  }
});
