import { type Effects, has } from '../contracts/effect.ts';

/** What the scheduler knows of an open call that has been through the gate. */
export interface Slot {
  effects: Effects;
  /** `waiting` needs an answer. `done` has run, and is settled or parked. */
  stage: 'ready' | 'running' | 'waiting' | 'done';
  /** The version of the inbox, and how many calls had ended, when the gate began to decide. */
  inboxVersion: number;
  endedBefore: number;
}

/** What the calls of a run and of all its relatives are doing. */
export interface Activity {
  /** Counts what can change a decision at the gate: answers, autonomy, new input. */
  readonly inboxVersion: number;
  /** The effects of the calls that are running. */
  readonly locks: ReadonlyMap<object, Effects>;
  /** The effects of each call that has ended, in order. */
  readonly ended: readonly Effects[];
}

/** Pass the call at `index` through the gate, or start it. Otherwise `busy` says whether waiting can change anything. */
export type Move = { type: 'decide' | 'start'; index: number } | { type: 'wait'; busy: boolean };

/** What to do next about a step's open calls, in order. A call that has not been through the gate has no slot. */
export function schedule(slots: readonly (Slot | undefined)[], activity: Activity): Move {
  const ahead: Effects[] = [];
  let busy = false;
  for (const [index, slot] of slots.entries()) {
    if (!slot || (slot.stage !== 'running' && slot.inboxVersion !== activity.inboxVersion))
      return { type: 'decide', index };
    if (slot.stage === 'ready') {
      const clashes = (other: Effects): boolean => conflicts(other, slot.effects);
      const locked = isLocked(activity.locks, slot.effects);
      // A conflicting call that has ended since the gate began may have changed what this one would touch.
      if (!locked && !ahead.some(clashes))
        return { type: activity.ended.slice(slot.endedBefore).some(clashes) ? 'decide' : 'start', index };
      busy ||= locked;
    }
    busy ||= slot.stage === 'running';
    ahead.push(slot.effects);
  }
  return { type: 'wait', busy };
}

export function isLocked(locks: Activity['locks'], effects: Effects): boolean {
  for (const held of locks.values()) if (conflicts(held, effects)) return true;
  return false;
}

/** Whether two calls may not run at the same time. */
function conflicts(a: Effects, b: Effects): boolean {
  if (a?.length === 0 || b?.length === 0) return false;
  if (has(a, 'exec') || has(b, 'exec')) return true;
  if (!a || !b) return false;
  return a.some((x) => b.some((y) => (x.kind === 'write' || y.kind === 'write') && overlaps(x.resource, y.resource)));
}

function overlaps(a: string | undefined, b: string | undefined): boolean {
  return a === undefined || b === undefined || a === b || contains(a, b) || contains(b, a);
}

function contains(outer: string, inner: string): boolean {
  return inner.startsWith(outer) && /[/\\]/.test(inner.charAt(outer.length) + outer.slice(-1));
}
