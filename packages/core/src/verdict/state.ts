import type { Entry, Json, PluginContext, PluginEntry, VerdictItem } from '../index.ts';

export const PLUGIN_NAME = 'checklist';
const DATA_VERSION = 1;

/** Protected names that differ from their baseline: what each was, and how the task left it. */
export type Altered = Record<string, { was: string; now: string | null }>;

/** What is fixed when a task starts, so that a process with other options cannot ask for less. */
export interface Terms {
  /** The ids of the items that have a check. */
  checked: string[];
  judge: 'none' | 'doubts' | 'always';
  /** A blob with the fingerprints of each item that has a baseline. */
  baseline?: string;
}

export interface State {
  terms?: Terms;
  /** The host's items and the model's, without the outcome of any check. */
  items: VerdictItem[];
  attempts: number;
  /** The ids of the models that have worked on the task. */
  workers: string[];
  /** Outlives the task. `stale` says that calls have started since `altered` was measured. */
  protection?: { baseline: string; altered: Altered; stale: boolean };
}

export type Context = PluginContext<State>;

export type Data =
  | { kind: 'open'; terms: Terms; items: VerdictItem[]; altered: Altered }
  | { kind: 'item'; item: VerdictItem }
  | { kind: 'altered'; altered: Altered }
  | { kind: 'attempt' };

export const initial: State = { items: [], attempts: 0, workers: [] };

export function stored(data: Data): Json {
  return { v: DATA_VERSION, ...data } as unknown as Json;
}

export function entry(data: Data): PluginEntry {
  return { type: 'plugin', data: stored(data) };
}

export function reduce(state: State, next: Entry): State {
  const { protection, workers } = state;
  if (next.type === 'task') return { ...initial, protection };
  if (next.type === 'step' && !workers.includes(next.model.modelId)) {
    return { ...state, workers: [...workers, next.model.modelId] };
  }
  if (next.type === 'call-start' && protection && state.terms?.baseline) {
    // An empty list may still spawn a child that writes.
    const onlyReads = next.effects?.length && next.effects.every(({ kind }) => kind === 'read');
    return onlyReads ? state : { ...state, protection: { ...protection, stale: true } };
  }
  return next.type === 'plugin' ? apply(state, next.data as unknown as Data) : state;
}

function apply(state: State, data: Data): State {
  switch (data.kind) {
    case 'open': {
      const { terms, items, altered } = data;
      const protection = terms.baseline ? { baseline: terms.baseline, altered, stale: false } : state.protection;
      return { ...state, terms, items, protection };
    }
    case 'item': {
      const index = state.items.findIndex(({ id }) => id === data.item.id);
      return { ...state, items: index < 0 ? [...state.items, data.item] : state.items.with(index, data.item) };
    }
    case 'altered':
      return { ...state, protection: state.protection && { ...state.protection, altered: data.altered, stale: false } };
    case 'attempt':
      return { ...state, attempts: state.attempts + 1 };
    default:
      return state;
  }
}
