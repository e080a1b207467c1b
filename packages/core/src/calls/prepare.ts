import { toJson } from '../base/json.ts';
import { EFFECT_KINDS, type Effect, type Effects } from '../contracts/effect.ts';
import type { CallState } from '../log/state.ts';
import { compile } from '../schemas/compile.ts';
import type { CallHost, Scope } from './host.ts';
import type { Registered } from './registry.ts';

/** A call whose tool exists and whose arguments are valid. */
export interface Prepared {
  registered: Registered;
  input: unknown;
  effects: Effects;
  scope: Scope;
}

const MAX_NAMES = 50;

/** Throws what the model should be told. */
export async function prepare(
  call: CallState,
  host: Pick<CallHost, 'registry' | 'context' | 'scopeFor'>,
): Promise<Prepared> {
  const { tools, names } = host.registry;
  const registered = tools.get(call.toolName);
  if (!registered) {
    const known = [...names.keys()].slice(0, MAX_NAMES).join(', ');
    throw new Error(
      `There is no tool named "${call.toolName}". There are: ${known}${names.size > MAX_NAMES ? ' and more' : ''}.`,
    );
  }
  const { tool } = registered;
  // A copy, so that a tool which changes its input cannot change the history.
  const checking = compile(tool.inputSchema).check(toJson(call.input));
  const args = checking instanceof Promise ? await checking : checking;
  if (!args.ok) throw new Error(`The arguments are not valid, so the call did not run. ${args.message}`);

  let { context } = host;
  if (tool.contextSchema) {
    const checked = await compile(tool.contextSchema).check(context);
    if (!checked.ok) throw new Error(`The host's context does not match this tool's contextSchema. ${checked.message}`);
    context = checked.value;
  }
  const scope = host.scopeFor(call, registered, context);
  const declared =
    typeof tool.effects === 'function' ? ((await tool.effects(args.value, scope.ctx)) ?? null) : tool.effects;
  return { registered, input: args.value, effects: declared === undefined ? undefined : checkEffects(declared), scope };
}

/** A misspelt effect must not pass for a harmless one. */
function checkEffects(declared: unknown): Effect[] {
  const effects = typeof declared === 'string' ? [{ kind: declared }] : declared;
  if (!Array.isArray(effects) || !effects.every((effect) => EFFECT_KINDS.includes(effect?.kind))) {
    throw new Error(`The tool's effects must be one of ${EFFECT_KINDS.join(', ')}, or a list of { kind, resource }.`);
  }
  return effects.map(({ kind, resource }) =>
    resource === undefined ? { kind } : { kind, resource: String(resource) },
  );
}
