import { BridleError } from '../base/errors.ts';
import { sameJson } from '../base/json.ts';
import { onlyReads } from '../contracts/effect.ts';
import type { Autonomy, ContentPart } from '../contracts/entry.ts';
import type { Config } from '../contracts/options.ts';
import { ownAutonomy, type State } from '../log/state.ts';

/** A running thread's place among its parent and children. */
export interface Member {
  readonly threadId: string;
  readonly state: State;
  readonly config: Pick<Config, 'autonomy' | 'limits'>;
  readonly parent?: { run: Member; callId: string; name: string };
  /** From the root down to this thread. */
  readonly lineage: readonly Member[];
  /** The children of calls that have no result yet. */
  readonly children: ReadonlyMap<Member, unknown>;
}

const OUTAGES: unknown[] = ['model-unavailable', 'model-quota', 'model-auth'];
const AUTONOMY_ORDER: Autonomy[] = ['plan', 'ask', 'act'];

/** A child never has more than its parent. */
export function autonomyOf({ state, config, parent }: Member): Autonomy {
  const own = ownAutonomy(state) ?? config.autonomy;
  const ceiling = parent && autonomyOf(parent.run);
  if (!own || !ceiling) return own ?? ceiling ?? 'ask';
  return AUTONOMY_ORDER.indexOf(own) < AUTONOMY_ORDER.indexOf(ceiling) ? own : ceiling;
}

/** A child's id comes from its call's, so a call that starts again finds the same child. */
export function childId(callId: string, number: number): string {
  return `${callId}-${number}`;
}

/** In the order that they were spawned. */
export function childrenOf({ children }: Member, callId: string): Member[] {
  const own = [...children.keys()].filter((child) => child.parent?.callId === callId);
  return own.sort((a, b) => a.threadId.length - b.threadId.length || (a.threadId < b.threadId ? -1 : 1));
}

export function checkDepth({ lineage }: Member): void {
  const shallow = lineage.find(({ config }, level) => lineage.length - level > config.limits.depth);
  if (shallow)
    throw new Error(`Children nest at most ${shallow.config.limits.depth} deep (limits.depth). Do this work yourself.`);
}

/** What is known of the call that spawns a child: whether it can safely start again, and whether it has already acted. */
export type Caller = { repeatable: boolean; acted: boolean };

/** Where a child stands when its call spawns it. A call that starts again sees each child end as it did the first time. */
export function childProgress(
  state: State,
  input: readonly ContentPart[] | undefined,
  caller: Caller,
): 'new' | 'open' | 'ended' {
  if (!state.firstInput) return 'new';
  if (!sameJson(state.firstInput, input)) {
    const message =
      'This call started again, and spawn was given other input than before. Spawn in a fixed order, with the same input.';
    throw new BridleError('invalid-input', message);
  }
  if (state.status === 'running' || state.status === 'waiting' || waitsOutOutage(state, caller)) return 'open';
  if (state.end?.error) throw new BridleError(state.end.error.code, state.end.error.message);
  return 'ended';
}

/** Once a child or its call has begun work, an outage of the provider is waited out, since a new call would do that work again. */
export function waitsOutOutage({ end, status, calls }: State, { repeatable, acted }: Caller): boolean {
  if (!repeatable || status !== 'failed' || !OUTAGES.includes(end?.error?.code)) return false;
  return acted || [...calls.values()].some((call) => call.phase !== 'new');
}

/** A child's failure, which says so if the child or its call may have acted before it. */
export function childError({ calls }: State, { acted }: Caller, error: BridleError): BridleError {
  const begun = [...calls.values()].filter(({ phase, effects }) => phase !== 'new' && !onlyReads(effects));
  if (begun.length === 0 && !acted) return error;
  const what =
    begun.length > 0
      ? `the agent called ${[...new Set(begun.map((call) => call.toolName))].join(', ')}`
      : 'this call did other work';
  const message = `${error.message}\nBefore it failed, ${what}, so it may have acted. Check before you repeat this.`;
  return new BridleError(error.code, message, { threadId: error.threadId, cause: error.cause });
}
