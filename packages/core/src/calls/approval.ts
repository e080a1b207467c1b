import { isRecord, type Json, sameJson, stringify, toJson } from '../base/json.ts';
import type { Effect } from '../contracts/effect.ts';
import type { StoredPending } from '../contracts/entry.ts';
import type { CallState, State } from '../log/state.ts';
import { type Checked, compile } from '../schemas/compile.ts';
import type { Prepared } from './prepare.ts';
import { type Registered, shownSchema } from './registry.ts';

// An approval binds the arguments that the tool will get. A deploy may change the schema between the question and the run.

/** What an approval of this call would be held to. */
export function termsOf(call: CallState, { registered, input }: Prepared): NonNullable<StoredPending['terms']> {
  const parsed = asJson(input);
  return { schema: toJson(shownSchema(registered)), ...(!sameJson(parsed, call.input) && { parsed }) };
}

/** The arguments to check so that the tool gets what was approved. Nothing if its schema no longer gives that. */
export async function approvedArguments(call: CallState, registered: Registered): Promise<Json | undefined> {
  const { approved, input } = call;
  if (!approved?.terms) return input;
  const { parsed = approved.input, again, schema } = approved.terms;
  // Arguments that the approver wrote were meant for the schema that was shown, and what it made of the model's.
  if (!sameJson(approved.input, input))
    return sameJson(schema, shownSchema(registered)) && (await yields(registered, approved.input, parsed))
      ? input
      : undefined;
  // Defaults that were filled in then are given again, since one may be a time or a random id.
  for (const args of [withDefaults(input, parsed), input]) if (await yields(registered, args, parsed)) return args;
  // A transform that reads the clock would otherwise ask for ever.
  return again && sameJson(schema, shownSchema(registered)) ? input : undefined;
}

/** Whether an answer, to this call or a remembered one, covers the call as it would run now. */
export async function isApproved(
  call: CallState,
  { registered, effects = [] }: Prepared,
  grants: State['grants'],
  path: string[],
): Promise<boolean> {
  const { approved, toolName, input } = call;
  const wasShown = ({ kind }: Effect): boolean => approved?.effects.some((shown) => shown.kind === kind) === true;
  if (approved && (sameJson(approved.input, input) ? sameJson(approved.effects, effects) : effects.every(wasShown)))
    return true;
  for (const { terms, ...grant } of grants) {
    if (!sameJson(grant, { toolName, input, effects, path })) continue;
    if (!terms || (await yields(registered, input, terms.parsed ?? input))) return true;
  }
  return false;
}

/** Whether the schema turns `args` into `bound`, apart from what differs each time that it is asked. */
async function yields(registered: Registered, args: Json, bound: Json): Promise<boolean> {
  const parse = async (): Promise<Checked> => compile(registered.tool.inputSchema).check(toJson(args));
  const [first, second] = [await parse(), await parse()];
  return first.ok && second.ok && agrees(bound, asJson(first.value), asJson(second.value));
}

function agrees(bound: unknown, first: unknown, second: unknown): boolean {
  if (sameJson(first, second)) return sameJson(bound, first);
  if (typeof first !== 'object' || first === null) return bound !== undefined;
  const member = (value: unknown, key: string): unknown => (value as Record<string, unknown> | undefined)?.[key];
  return Object.keys({ ...(bound as object), ...first }).every((key) =>
    agrees(member(bound, key), member(first, key), member(second, key)),
  );
}

function withDefaults(given: Json, parsed: Json | undefined): Json {
  if (Array.isArray(given) && Array.isArray(parsed))
    return given.map((item, index) => withDefaults(item, parsed[index]));
  if (!isRecord(given) || !isRecord(parsed)) return given;
  const own = Object.entries(given).map(([key, inner]) => [key, withDefaults(inner as Json, parsed[key] as Json)]);
  return { ...parsed, ...Object.fromEntries(own) };
}

/** A transform may give what JSON cannot hold. Then only the arguments as they were sent are bound. */
function asJson(value: unknown): Json {
  try {
    return JSON.parse(stringify(value));
  } catch {
    return 'not JSON';
  }
}
