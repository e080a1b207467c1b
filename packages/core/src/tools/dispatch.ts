import type { Session } from '../loop/session.ts';
import { type CallState, type StepState, unanswered } from '../thread/state.ts';
import { exchangePendings } from './ask.ts';
import { decide, type Plan } from './decide.ts';
import { conflicts, type Effects } from './effect.ts';
import { execute } from './execute.ts';
import { loadRegistry } from './registry.ts';

interface Slot {
  plan: Plan;
  /** The tree's count of news when the plan was made. */
  news: number;
  running: boolean;
  /** It had to wait for its turn, and the calls before it may have changed what it would touch. */
  waited: boolean;
}

/** Runs a step's calls until all are settled or, if only answers can move them, ends the run as `waiting`. */
export async function runCalls(session: Session, step: StepState): Promise<void> {
  const { tree, state } = session;
  session.registry ??= await loadRegistry(session);
  const slots = new Map<CallState, Slot>();

  while (step.open > 0) {
    session.checkpoint();
    const { version, news } = tree;
    const ahead: Effects[] = [];
    const hasTurn = (effects: Effects): boolean =>
      !ahead.some((other) => conflicts(other, effects)) && !tree.isLocked(effects);
    let busy = false;

    for (const call of step.calls) {
      if (call.result) continue;
      let slot = slots.get(call);
      const endedBefore = tree.ended.length;
      if (!slot?.running && (slot?.news !== tree.news || (slot.waited && hasTurn(slot.plan.effects)))) {
        const decidedAt = tree.news;
        const plan = await decide(session, call);
        if (!plan) continue;
        slot = { plan, news: decidedAt, running: false, waited: false };
        slots.set(call, slot);
      }
      const current = slot as Slot;
      const { effects, ready } = current.plan;
      if (ready && !current.running) {
        // A conflicting call that ended while the gate was deciding may have changed its answer.
        const stale = tree.ended.slice(endedBefore).some((other) => conflicts(other, effects));
        current.waited = stale || !hasTurn(effects);
        if (!current.waited) start(session, call, current);
        else busy ||= tree.isLocked(effects);
      }
      busy ||= current.running;
      ahead.push(effects);
    }

    const asking = state.waits.size > 0 && (await exchangePendings(session));
    if (step.open === 0 || tree.version !== version) continue;
    if (busy || asking) await tree.changed();
    else {
      const reason = tree.paused || unanswered(state).length === 0 ? { reason: 'paused' } : {};
      // An answer that arrives at this very moment is taken up instead.
      if (await session.commit(() => (tree.news === news ? [{ type: 'run-end', status: 'waiting', ...reason }] : [])))
        return;
    }
  }
}

function start(session: Session, call: CallState, slot: Slot): void {
  const { tree } = session;
  const { plan } = slot;
  const lock = { effects: plan.effects, spawning: 0 };
  slot.running = true;
  tree.locks.add(lock);
  // A tool that ignores a child's halt must not hold up the parent.
  const release = (): void => {
    session.onHalt.delete(release);
    if (tree.locks.delete(lock)) tree.ended.push(lock.effects);
    tree.ring();
  };
  session.onHalt.add(release);
  execute(session, call, plan, lock, () => tree.news === slot.news).then(
    () => {
      slot.running = false;
      plan.ready = false;
      release();
    },
    (error) => {
      session.halt({ status: 'failed', error });
      release();
    },
  );
}
