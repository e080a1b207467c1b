import {
  type Agent,
  type AgentOptions,
  BridleError,
  checkOptionNames,
  type Decision,
  type Effect,
  type Plugin,
  type ToolSet,
} from '@bridle/core';
import { warnOnce } from '../files/warnings.ts';
import { listState } from '../thread-state.ts';
import type { Mode } from './mode.ts';
import { matcher } from './tool-names.ts';

/** What `applyMode` takes. */
export interface ApplyModeOptions {
  /** Turns the mode's `model`, such as `sonnet`, into a model. Without one the agent keeps its own, and warns. */
  resolveModel?(name: string): AgentOptions['model'] | undefined;
}

/** Core's own default, which a mode may not raise. */
const DEFAULT_STEPS = 500;

/**
 * Returns the agent in a role, to run or to delegate to. A mode only narrows what the agent may do.
 *
 * @example
 * ```ts
 * import { applyMode, builtinModes } from '@bridle/conventions';
 * import type { Agent } from '@bridle/core';
 *
 * declare const agent: Agent;
 *
 * await applyMode(agent, builtinModes.planner).run('Plan the move to PostgreSQL.');
 * ```
 */
export function applyMode<Output>(agent: Agent<Output>, mode: Mode, options: ApplyModeOptions = {}): Agent<Output> {
  checkOptionNames('applyMode', options, ['resolveModel']);
  if (!mode) throw new BridleError('invalid-option', 'applyMode was given no mode. Check the name of the mode.');
  const { instructions, tools = {}, plugins = [], activeTools, autonomy, limits } = agent.options;
  const model = mode.model === undefined ? undefined : options.resolveModel?.(mode.model);
  const allowed = mode.tools?.map(matcher);
  const denied = mode.disallowedTools?.map(matcher) ?? [];
  const permits = (name: string): boolean =>
    (allowed?.some((test) => test(name)) ?? true) && !denied.some((test) => test(name));

  // A plugin may name its tools only when a run starts, so `activeTools` could express no wildcard and no denial.
  const offered = new Set<string>();
  function narrow(set: ToolSet): ToolSet {
    for (const name of Object.keys(set)) offered.add(name);
    return Object.fromEntries(Object.entries(set).filter(([name]) => permits(name)));
  }
  function narrowPlugin(plugin: Plugin): Plugin {
    const { tools } = plugin;
    // The checklist is the host's demand on the agent, not a power that a mode could take away.
    if (!tools || plugin.name === 'checklist' || (!allowed && denied.length === 0)) return plugin;
    if (typeof tools !== 'function') return withTools(plugin, narrow(tools));
    return withTools(plugin, async (ctx) => narrow((await tools.call(plugin, ctx)) ?? {}));
  }

  function warnings(): string[] {
    const unknown = [...(mode.tools ?? []), ...(mode.disallowedTools ?? [])].filter(
      (entry) => ![...offered].some(matcher(entry)),
    );
    return [
      ...(unknown.length > 0 ? [`The agent has no tool that matches ${unknown.join(', ')}.`] : []),
      ...(mode.model && !model ? [`The model "${mode.model}" was not resolved, so the agent keeps its own.`] : []),
    ].map((problem) => `${mode.path ?? `Mode ${mode.name}`}: ${problem}`);
  }
  const name = `mode:${mode.name}`;
  const ceiling: Plugin<{ warned: string[] }> = {
    name: plugins.some((plugin) => plugin.name === name) ? `${name}:${plugins.length}` : name,
    state: listState('warned'),
    // Only after a step have all plugins named their tools.
    afterStep: (_, ctx) => warnOnce(ctx, warnings()),
    // The thread's autonomy can be raised at any time, so the ceiling is also held at the gate.
    beforeTool: ({ effects }, ctx) => holdCeiling(mode, effects, ctx.autonomy === 'act'),
  };

  const lowers = mode.autonomy === 'plan' || (mode.autonomy === 'ask' && autonomy === 'act');
  return agent.with<Output>({
    instructions: [instructions, mode.instructions].filter(Boolean).join('\n\n'),
    tools: narrow(tools),
    plugins: [...plugins.map(narrowPlugin), ceiling],
    ...(activeTools && { activeTools: activeTools.filter(permits) }),
    ...(model && { model }),
    ...(lowers && { autonomy: mode.autonomy }),
    ...(mode.steps && { limits: { ...limits, steps: Math.min(mode.steps, limits?.steps ?? DEFAULT_STEPS) } }),
  });
}

/** A spread would lose the hooks of a class instance, and a hook that uses private fields needs the real `this`. */
function withTools(plugin: Plugin, tools: Plugin['tools']): Plugin {
  const members: Record<string, unknown> = {};
  for (let holder = plugin; holder && holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const key of Object.getOwnPropertyNames(holder).filter((name) => name !== 'constructor')) {
      const value: unknown = Reflect.get(plugin, key);
      members[key] = typeof value === 'function' ? value.bind(plugin) : value;
    }
  }
  return { ...members, name: plugin.name, tools };
}

function holdCeiling({ name, autonomy }: Mode, effects: Effect[] | undefined, acting: boolean): Decision | undefined {
  if (autonomy === undefined || autonomy === 'act') return undefined;
  const changes = effects?.some(({ kind }) => kind === 'write' || kind === 'exec');
  if (autonomy === 'plan' && (changes ?? true)) {
    return { decision: 'deny', reason: `The ${name} mode only reads. Say what should be done instead of doing it.` };
  }
  if (acting && effects?.some(({ kind }) => kind !== 'read')) {
    return { decision: 'ask', reason: `The ${name} mode asks first.` };
  }
  return undefined;
}
