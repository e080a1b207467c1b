import type { Entry, Json, PluginContext, PluginEntry, VerdictItem } from '../contracts/index.ts';

/** The checklist's entries are parts of this, so a field that was released keeps its meaning. */
export interface State {
  /**
   * Fixed when the task starts, so that a process with other options cannot ask for less: the items that have a check,
   * when the judge is asked, and a blob with the baseline of each item that has one.
   */
  terms?: { checked: string[]; judge: 'never' | 'doubts' | 'always'; baselines?: string };
  /** The host's items and the model's, without the outcome of any check. An entry adds to them, or replaces by id. */
  items: VerdictItem[];
  attempts: number;
  /** The judge has refused the claim, so only the judge can pass it. */
  refused?: true;
  /** Why the judge failed items at earlier finishes. */
  objections?: string[];
  /** By id, how many calls the task had made when an item was added or taken up. An entry adds to these. */
  since?: Record<string, number>;
  /** By id, what each check's `snapshot` gave for this task. */
  snapshots?: Record<string, string>;
  /** Outlives the task. The snapshots of the tasks since the last that passed, and when the thread last did any work. */
  unpassed?: Record<string, string>;
  workedAt?: number;
  /** The ids of the models that have worked on the task. */
  workers: string[];
  /** Outlives the task. Protected names that differ from their baseline: what each was, and how it was left. */
  altered: Record<string, { was: string | null; left: string | null }>;
  /** Outlives the task. The blob of its baselines, while calls may have written since `altered` was measured. */
  unsure: string | null;
}

export type Context = PluginContext<State>;

export const initial: State = { items: [], attempts: 0, workers: [], altered: {}, unsure: null };

export const entry = (part: Partial<State>): Extract<PluginEntry, { type: 'plugin' }> => ({
  type: 'plugin',
  data: part as Json,
});

export function reduce(state: State, next: Entry): State {
  const { altered, unsure, unpassed, workedAt } = state;
  if (next.type === 'task') return { ...initial, altered, unsure, unpassed, workedAt };
  if (next.type === 'run-end' || next.type === 'call-result') return { ...state, workedAt: next.at };
  if (next.type === 'verdict') {
    const refused = next.verdict.items.filter(({ decidedBy, status }) => decidedBy === 'judge' && status === 'fail');
    const objections = [...(state.objections ?? []), ...refused.map(({ id, detail }) => `${id}: ${detail}`)];
    return { ...state, objections, unpassed: next.verdict.passed && state.snapshots ? undefined : unpassed };
  }
  if (next.type === 'step') return { ...state, workers: [...new Set(state.workers).add(next.model.modelId)] };
  if (next.type === 'call-start' && state.terms?.baselines) {
    // A call with an empty list may still spawn a child that writes.
    const onlyReads = next.effects?.length && next.effects.every(({ kind }) => kind === 'read');
    return onlyReads ? state : { ...state, unsure: state.terms.baselines };
  }
  if (next.type !== 'plugin') return state;
  const part = next.data as Partial<State>;
  const items = new Map([...state.items, ...(part.items ?? [])].map((item) => [item.id, item]));
  return { ...state, ...part, since: { ...state.since, ...part.since }, items: [...items.values()] };
}
