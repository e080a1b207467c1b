// A seeded job that mixes parallel calls, approvals, steering and nested children, on a scripted model that keeps no state.
import { createAgent, subagents } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { problemIn, promptText } from './support.ts';

/** A number from 0 to `size` - 1 that depends only on the text. */
export function pick(text, size) {
  let hash = 2166136261;
  for (const letter of text) hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619);
  return (Math.imul(hash ^ (hash >>> 15), 2246822507) >>> 8) % size;
}

function respond(request, depth) {
  const text = promptText(request);
  if (text.includes('<transcript>')) return `So far: ${text.match(/step\d/g)?.join(' ')}`;
  const job = /job ([\w.]+)/.exec(text)[1];
  const step = Math.max(0, ...(text.match(/(?<=step)\d/g) ?? []).map(Number)) + 1;
  if (step > 3 - Math.min(depth, 1) - pick(job, 2)) return 'finished';
  const kinds = ['send', 'look', 'upsert', 'pay', 'nudge', ...(depth < 2 ? ['delegate', 'delegate'] : [])];
  const calls = Array.from({ length: 1 + pick(`${job} ${step}`, 3) }, (_, index) => {
    const key = `${job}.${step}${index}`;
    const toolName = kinds[pick(key, kinds.length)];
    return {
      toolName,
      id: `call_${index}`,
      input: toolName === 'delegate' ? { agent: 'child', task: `job ${key}` } : { key },
    };
  });
  return { text: `step${step}`, reasoning: 'hm', calls, usage: { outputTokens: 1 } };
}

/** What outlives a process: what the tools did, and what the host was told had been stored. */
export const newWorld = (seed) => ({ seed, ran: [], steered: [], answered: new Set(), problems: [], lastPrompt: '' });

export const approves = (key) => pick(`approve ${key}`, 4) > 0;

export function agentFor(world, store, options = {}, depth = 0) {
  const act =
    (result = () => 'done') =>
    async ({ key }) => {
      world.ran.push(key);
      for (let turns = pick(key, 30); turns > 0; turns--) await undefined;
      return result(key);
    };
  const steer = async (key) => {
    await agent.thread('t').steer(`<${key}>`, { key });
    world.steered.push(key);
  };
  const inputSchema = { '~standard': { validate: (value) => ({ value }), jsonSchema: { input: () => ({}) } } };
  const tools = {
    send: { inputSchema, execute: act() },
    look: { inputSchema, effects: 'read', execute: act(() => 'x'.repeat(options.contextWindow ? 4000 : 1)) },
    upsert: { inputSchema, effects: 'write', idempotent: true, execute: act() },
    pay: { inputSchema, effects: 'write', needsApproval: true, execute: act() },
    nudge: { inputSchema, effects: 'read', execute: act(steer) },
  };
  const doStream = (request) => {
    const problem = problemIn(request);
    if (problem) world.problems.push(problem);
    if (depth === 0) world.lastPrompt = promptText(request);
    return scriptedModel([respond(request, depth)]).doStream(request);
  };
  const child = depth < 2 && { description: 'helps', agent: agentFor(world, store, options, depth + 1) };
  const plugins = [...(options.plugins ?? []), ...(child ? [subagents({ child })] : [])];
  const agent = createAgent({
    model: { ...scriptedModel([]), doStream },
    tools,
    store,
    autonomy: 'act',
    ...options,
    plugins,
  });
  return agent;
}

/** One process's try at the job, from wherever the last one died. */
export async function work(world, agent) {
  const thread = agent.thread('t');
  const decide = ({ id, input }) => {
    if (world.answered.has(id)) world.problems.push(`${input.key} was asked about again after its answer was stored`);
    return { approved: approves(input.key) };
  };
  const options = { takeover: true, onPending: world.seed % 2 ? decide : undefined };
  await thread.enqueue(`job ${world.seed}`, { key: 'job' });
  for (;;) {
    const result = await thread.resume(options);
    if (result.status !== 'waiting') return result;
    const pending = result.pending[pick(`${world.seed} ${world.answered.size}`, result.pending.length)];
    await thread.answer(pending.id, decide(pending));
    world.answered.add(pending.id);
  }
}
