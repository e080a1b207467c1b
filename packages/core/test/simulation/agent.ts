// The agent of the simulation, in two releases, on a scripted model that keeps no state.
import { createAgent, subagents } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { z } from 'zod';
import { pick } from '../scenario.ts';
import { httpError, problemIn, promptText, resultsIn } from '../support.ts';

const KEYED = z.object({ key: z.string(), edited: z.boolean().optional() });
/** Between the releases, two tools swap what is safe to repeat, and `pay` gains a default. */
const RELEASES = [
  { safe: ['upsert', 'look'], pay: KEYED },
  { safe: ['send', 'look'], pay: KEYED.extend({ all: z.boolean().default(true) }) },
];
const OUTAGE = httpError(529, 'Overloaded');
const SCRIPTED = scriptedModel([]);

function respond(request, text, depth) {
  const job = /job ([\w.]+)/.exec(text)?.[1];
  if (!job) return 'a draft';
  const step = Math.max(0, ...(text.match(/(?<=step)\d/g) ?? []).map(Number));
  const usage = { outputTokens: 1 };
  // As a real model would, it delegates again after a failure, unless it is told that the child may have acted.
  const calls =
    request.prompt.findLast(({ role }) => role === 'assistant')?.content.filter?.((part) => part.input) ?? [];
  const results = resultsIn(request).slice(-calls.length);
  const again = calls.filter((_, index) => /^(?!.*may have acted).*Overloaded/s.test(results[index].value));
  const repeats = again
    .filter(({ toolName }) => toolName === 'delegate' || toolName === 'order')
    .map(({ toolName, input }) => ({ toolName, input }));
  if (repeats.length > 0) return { text: `step${step}`, calls: repeats, usage };
  if (step >= 3 - Math.min(depth, 1) - pick(job, 2)) return { text: 'finished', usage };
  const kinds = [
    'send',
    'look',
    'upsert',
    'pay',
    'nudge',
    'wait',
    ...(depth < 2 ? ['delegate', 'delegate', 'order'] : []),
  ];
  const next = Array.from({ length: 1 + pick(`${job} ${step}`, 3) }, (_, index) => {
    const key = `${job}.${step}${index}`;
    const toolName = kinds[pick(key, kinds.length)];
    return { toolName, input: toolName === 'delegate' ? { agent: 'child', task: `job ${key}` } : { key } };
  });
  return { text: `step${step + 1}`, calls: next, usage };
}

export function agentOf(world, worker, release, depth = 0) {
  const { safe, pay } = RELEASES[release];
  const effect = async (key, repeatable = false) => {
    await worker.running();
    if (world.ran.has(key) && !(repeatable && world.ran.get(key))) world.problems.push(`${key} was done twice`);
    world.ran.set(key, repeatable);
    for (let turns = pick(key, 20); turns > 0; turns--) await undefined;
    return 'done';
  };
  const simple = (name, more) => ({
    inputSchema: KEYED,
    execute: ({ key }) => effect(key, safe.includes(name)),
    ...more,
  });
  const child = depth < 2 && agentOf(world, worker, release, depth + 1);
  const tools = {
    look: simple('look', { effects: 'read' }),
    send: simple('send', { idempotent: safe.includes('send') }),
    upsert: simple('upsert', { effects: 'write', idempotent: safe.includes('upsert') }),
    wait: { inputSchema: KEYED, execute: async ({ key }, ctx) => (await effect(key)) && ctx.suspend({ data: key }) },
    pay: {
      inputSchema: pay,
      effects: 'write',
      needsApproval: true,
      preview: (input) => JSON.stringify(input),
      execute(input) {
        const approved = JSON.stringify(input);
        if (!world.approved.has(`${input.key} ${approved}`)) world.problems.push(`${approved} was paid unapproved`);
        return effect(input.key);
      },
    },
    nudge: {
      inputSchema: KEYED,
      effects: 'read',
      async execute({ key }) {
        await agent.thread('t').steer(`REFUSED ${key}`, { key: `refused ${key}` });
        await agent.thread('t').steer(`<${key}>`, { key });
        world.steered.add(key);
      },
    },
    order: {
      inputSchema: KEYED,
      effects: [],
      idempotent: true,
      execute: async ({ key }, ctx) =>
        (await ctx.once('charge', () => effect(key))) && (await ctx.spawn(child, `job ${key}`)).text,
    },
  };
  const doStream = async (request) => {
    await worker.running();
    if (worker.fault('outage')) throw OUTAGE;
    const text = promptText(request);
    const problem = problemIn(request) ?? (/REFUSED|draft.*job/.test(text) && 'it holds what was refused or rewound');
    if (problem) world.problems.push(`a request is wrong: ${problem}`);
    return scriptedModel([respond(request, text, depth)]).doStream(request);
  };
  const guard = { name: 'guard', beforeInput: ({ text }) => (text.includes('REFUSED') ? { refuse: 'no' } : undefined) };
  const agent = createAgent({
    model: { ...SCRIPTED, doStream },
    modelInfo: () => ({ cost: ({ outputTokens }) => outputTokens }),
    tools,
    store: worker.store,
    autonomy: 'act',
    compaction: [],
    limits: { retries: 0, cost: 1000 },
    plugins: [guard, ...(child ? [subagents({ child: { description: 'helps', agent: child } })] : [])],
  });
  return agent;
}
