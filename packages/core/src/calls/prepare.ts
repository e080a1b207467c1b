import type { JSONSchema7 } from '@ai-sdk/provider';
import { type Json, toJson } from '../base/json.ts';
import { EFFECT_KINDS, type Effect, type Effects } from '../contracts/effect.ts';
import type { CallState } from '../log/state.ts';
import { holdsMarker } from '../prompt/cleared.ts';
import { checkArguments } from '../schemas/arguments.ts';
import { compile } from '../schemas/compile.ts';
import { approvedArguments } from './approval.ts';
import type { CallHost, Scope } from './host.ts';
import { type Registered, shownSchema } from './registry.ts';

/** A call whose tool exists and whose arguments are valid. */
export interface Prepared {
  registered: Registered;
  /** The arguments before the schema has parsed them, and after. */
  args: Json;
  input: unknown;
  /** The call was approved, and its schema no longer gives the arguments that the approval was for. */
  changed: boolean;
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
  const registered = call.approvalId ? hostedTool(call) : tools.get(call.toolName);
  if (!registered) {
    const known = [...names.keys()].slice(0, MAX_NAMES).join(', ');
    throw new Error(
      `There is no tool named "${call.toolName}". There are: ${known}${names.size > MAX_NAMES ? ' and more' : ''}.`,
    );
  }
  if (holdsMarker(call.input))
    throw new Error(
      'The call did not run: "[Cleared to save space…]" only stands for old arguments. Write the real text.',
    );
  const { tool } = registered;
  const checking = checkArguments(tool.inputSchema, shownSchema(registered), call.input);
  let parsed = checking instanceof Promise ? await checking : checking;
  const bound = parsed.ok && call.approved ? await approvedArguments(call, registered) : call.input;
  const args = bound ?? call.input;
  if (args !== call.input) parsed = await compile(tool.inputSchema).check(toJson(args));
  if (!parsed.ok) throw new Error(`The arguments are not valid, so the call did not run. ${parsed.message}`);

  let { context } = host;
  if (tool.contextSchema) {
    const checked = await compile(tool.contextSchema).check(context);
    if (!checked.ok) throw new Error(`The host's context does not match this tool's contextSchema. ${checked.message}`);
    context = checked.value;
  }
  const scope = host.scopeFor(call, registered, context);
  const declared =
    typeof tool.effects === 'function' ? ((await tool.effects(parsed.value, scope.ctx)) ?? null) : tool.effects;
  const effects = declared === undefined ? undefined : checkEffects(declared);
  return { registered, args, input: parsed.value, changed: bound === undefined, effects, scope };
}

/** Stands in for a tool that the provider runs, and wants approved. Its arguments cannot be changed. */
function hostedTool({ toolName: name, input }: CallState): Registered {
  const inputSchema = { const: input } as JSONSchema7;
  const tool = { inputSchema, needsApproval: true, idempotent: true, execute: () => 'Approved. The provider runs it.' };
  return { name, tool, definition: { type: 'function', name, inputSchema } };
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
