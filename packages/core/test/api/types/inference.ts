// Never run: types.test.ts gives this file to the type checker.
import { type Agent, createAgent, type Plugin, type RunResult, subagents, type Thread, tool } from '@bridle/core';
import { tool as aiTool, type LanguageModel, Output } from 'ai';
import { expectTypeOf } from 'vitest';
import { z } from 'zod';

declare const model: LanguageModel;

const weather = tool({
  inputSchema: z.object({ city: z.string(), days: z.number().default(1) }),
  effects: ({ city }) => [{ kind: 'network', resource: city }],
  execute: async (input) => {
    expectTypeOf(input).toEqualTypeOf<{ city: string; days: number }>();
    return { degrees: 3 };
  },
  toModelOutput: ({ output }) => {
    expectTypeOf(output).toEqualTypeOf<{ degrees: number }>();
    return { type: 'json', value: output };
  },
});

tool({
  inputSchema: z.object({}),
  contextSchema: z.object({ user: z.string() }),
  execute: (_, { context }) => expectTypeOf(context).toEqualTypeOf<{ user: string }>(),
});
// @ts-expect-error: there is no such effect
tool({ inputSchema: z.object({}), effects: 'delete' });
// @ts-expect-error: the schema has no such property
tool({ inputSchema: z.object({ a: z.string() }), execute: ({ b }) => b });

const theirs = aiTool({ inputSchema: z.object({ n: z.number() }), execute: ({ n }) => n });
const counter: Plugin<number> = {
  name: 'counter',
  state: { initial: 0, reduce: (count) => count + 1 },
  beforeStep: ({ state }) => void expectTypeOf(state).toEqualTypeOf<number>(),
};
const agent = createAgent({
  model,
  tools: { weather, theirs },
  plugins: [counter],
  output: z.object({ total: z.number() }),
});

expectTypeOf((await agent.run('go')).output).toEqualTypeOf<{ total: number } | undefined>();
expectTypeOf((await agent.with({ output: z.string() }).run('go')).output).toEqualTypeOf<string | undefined>();
expectTypeOf((await agent.with({ instructions: 'x' }).thread().resume()).output).toEqualTypeOf<
  { total: number } | undefined
>();
expectTypeOf((await createAgent({ model }).run('go')).output).toEqualTypeOf<undefined>();
subagents({ typed: { description: 'Adds', agent } });

agent.run('go').on('text-delta', (event) => expectTypeOf(event.text).toEqualTypeOf<string>());
// @ts-expect-error: there is no such event
agent.run('go').on('text', () => {});
// @ts-expect-error: a model is required
createAgent({});

const plugins: Plugin[] = [counter];
expectTypeOf((await agent.run('go', { output: z.boolean() })).output).toEqualTypeOf<boolean | undefined>();
expectTypeOf(
  (await createAgent({ model, output: Output.object({ schema: z.object({ a: z.string() }) }) }).run('go')).output?.a,
).toEqualTypeOf<string | undefined>();

const tools = { weather, theirs };
const greeter: Plugin<unknown, { user: string }> = {
  name: 'greeter',
  instructions: ({ context }) => ({ user: context.user }),
};
const typed: Agent<undefined, { user: string }, typeof tools> = createAgent({
  model,
  tools,
  plugins: [...plugins, greeter],
});
// @ts-expect-error: the context has another shape
typed.thread().run('go', { context: { user: 7 } });
typed.run('go', { context: { user: 'u7' } }).on('tool-call', (event) => {
  if (event.toolName === 'weather') expectTypeOf(event.input.city).toExtend<string>();
  else expectTypeOf(event.input.n).toExtend<number>();
});
subagents({ typed: { description: 'Stands wherever an agent does', agent: typed } });

createAgent({
  model,
  plugins: [
    {
      name: 'written-in-place',
      state: { initial: 0, reduce: (count) => count + 1 },
      beforeStep: ({ state }) => (state > 3 ? { stop: 'Enough.' } : undefined),
    },
  ],
});
expectTypeOf<Awaited<ReturnType<Thread['inspect']>>>().toHaveProperty('messages');
expectTypeOf(await agent.thread().inspect({ messages: false })).not.toHaveProperty('messages');
// A known value survives in the union only if `string` has not absorbed it, and so an editor offers it.
expectTypeOf<Extract<RunResult['reason'], 'steps'>>().toEqualTypeOf<'steps'>();
