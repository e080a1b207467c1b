import type { SharedV4ProviderMetadata } from '@ai-sdk/provider';
import { type Json, toJson } from '../base/json.ts';
import type { Effect } from '../contracts/effect.ts';
import type {
  Answer,
  Autonomy,
  ContentPart,
  EntryOf,
  FileChange,
  Grant,
  ModelName,
  Pending,
  Source,
  StepPart,
  StoredPending,
  Usage,
  Verdict,
} from '../contracts/entry.ts';
import type { Call, Plugin } from '../contracts/plugin.ts';
import type { ThreadStatus } from '../contracts/store.ts';
import type { ChangeList } from './changes.ts';
import { NO_USAGE } from './usage.ts';

export interface CallState extends Call {
  input: Json;
  approvalId?: string;
  effects?: Effect[];
  result?: Call['result'];
  /** `started` with nobody running it is an orphan: its process died. */
  phase: 'new' | 'started' | 'parked' | 'suspended';
  /** What its tool declared when it started. */
  idempotent?: boolean;
  polls?: boolean;
  /** The work under `ctx.once`, by key. */
  once?: Map<string, EntryOf<'once'>['outcome']>;
  /** How often it was started again after a crash. */
  recoveries: number;
  /** Its own pending or, when parked, its children's. */
  waits: Wait[];
  /** What was shown when it was approved. */
  approved?: StoredPending;
  /** An approval gave it other arguments. */
  edited?: boolean;
  blob?: string;
  loaded?: string[];
  cleared?: boolean;
  inputCleared?: boolean;
}

export interface Wait {
  pending: StoredPending;
  callId: string;
  answer?: Answer;
}

export interface StepState {
  kind: 'step';
  seq: number;
  at: number;
  number: number;
  model: ModelName;
  content: StepPart[];
  text: string;
  finishReason: string;
  usage: Usage;
  providerMetadata?: SharedV4ProviderMetadata;
  calls: CallState[];
  /** How many of its calls have no result. */
  open: number;
  ended: boolean;
}

export type Item =
  | StepState
  | { kind: 'input'; seq: number; text: string; content: ContentPart[] }
  | { kind: 'note'; seq: number; text: string };

/** What a limit counts. Resuming after a limit starts it afresh. */
export interface Allowance {
  steps: number;
  tokens: number;
  cost: number;
  ms: number;
  /** Steps in a row that were cut off or flawed. */
  cutOffs: number;
  badOutputs: number;
}

export interface LoopGuard {
  recent: StepState[];
  /** At index p - 1: how many steps in a row equal the one p before them. */
  streaks: number[];
  repeats: number;
  warned: boolean;
}

export interface TaskState {
  id: string;
  /** The index of its first item. */
  from: number;
  /** What a rewind to its start puts back. */
  before: Pick<State, 'step' | 'summary' | 'sections' | 'loadedTools' | 'grants'>;
  /** How its latest run ended. One that was replaced while open is `aborted`. */
  status: ThreadStatus;
  /** There is nothing to resume: a hook refused its input, or a later task replaced it and was rewound. */
  closed: boolean;
  input: string;
  steering: string[];
  data?: Json;
  /** `data` as it was stored, since a tool may change the object. */
  storedData?: string;
  /** The JSON Schema of its own answer. */
  output?: Json;
  sources: Source[];
  steps: number;
  calls: CallState[];
  verdict?: Verdict;
  changes?: FileChange[];
  autonomy?: Autonomy;
  usage: Usage;
  text: string;
  /** The start of an answer that was cut off and is being continued. */
  carried: string;
  /** The model has something to respond to. */
  needsReply: boolean;
  /** How its last run ended, until another starts. A finished task keeps it. */
  end?: EntryOf<'run-end'>;
  /** It was aborted or hit a limit, so it gives way to queued input. */
  stalled: boolean;
  spent: Allowance;
  guard: LoopGuard;
}

/** Everything that a log says. `fold` is the only writer. */
export interface State {
  position: number;
  at: number;
  status: ThreadStatus;
  /** How the latest run to end did. */
  end?: EntryOf<'run-end'>;
  /** The position of the latest answer or change of autonomy, either of which can free a waiting call. */
  promptedAt: number;
  /** The position of the latest pending. */
  askedAt: number;
  /** Runs in a row that died without getting anything done. */
  crashes: number;
  autonomy?: Autonomy;

  /** Input that the model has not been given. */
  queue: EntryOf<'input'>[];
  /** Queued input is to replace the open task. */
  replacing: boolean;
  /** The position of a cancel that no run has honoured yet, or 0. */
  cancelledAt: number;
  waits: Map<string, Wait>;
  grants: (Grant & Pick<StoredPending, 'terms'>)[];

  /** Without those that were rewound. `task` is the last. */
  tasks: TaskState[];
  task?: TaskState;
  /** The content of the thread's first input, as it was sent. */
  firstInput?: ContentPart[];
  items: Item[];
  step?: StepState;
  /** Rewound ones included. */
  ownSteps: number;
  calls: Map<string, CallState>;
  changes?: ChangeList;
  usage: Usage;
  /** What `beforeInput` hooks have spent on the task that is about to begin. */
  usageAhead: Usage;
  /** Descendants' steps included. */
  allSteps: number;
  children: Map<string, { usage: Usage; steps: number }>;

  epoch?: EntryOf<'epoch'>;
  /** The history was edited, so the epoch is over. */
  stale?: 'compaction' | 'repair' | 'rewind';
  /** The sections as the model was last told them. */
  sections: Record<string, string>;
  /** The sections that a note has announced. */
  noted: Set<string>;
  /** The latest to be loaded comes last. */
  loadedTools: Set<string>;
  /** Stands in for the items before index `from`. */
  summary?: { text: string; summary: string; from: number };
  /** Items before these positions are sent without their reasoning, or without their files. */
  strippedAt: { reasoning: number; media: number };
  /** The files that each model has refused, by `modelKey`. They are left out of the items before `seq`. */
  refusedFiles: Map<string, { files: string[]; seq: number }>;
  /** Context windows learnt from overflows, by `modelKey`. */
  windows: Map<string, number>;

  plugins: Map<string, unknown>;
}

export function initialState(plugins: readonly Plugin[]): State {
  return {
    position: 0,
    at: 0,
    status: 'idle',
    promptedAt: 0,
    askedAt: 0,
    crashes: 0,
    queue: [],
    replacing: false,
    cancelledAt: 0,
    waits: new Map(),
    grants: [],
    tasks: [],
    items: [],
    ownSteps: 0,
    calls: new Map(),
    usage: NO_USAGE,
    usageAhead: NO_USAGE,
    allSteps: 0,
    children: new Map(),
    sections: {},
    noted: new Set(),
    loadedTools: new Set(),
    strippedAt: { reasoning: 0, media: 0 },
    refusedFiles: new Map(),
    windows: new Map(),
    // A copy, so that a reducer which mutates cannot leak one thread into another.
    plugins: new Map(plugins.flatMap(({ name, state }) => (state ? [[name, structuredClone(state.initial)]] : []))),
  };
}

export function modelKey({ provider, modelId }: ModelName): string {
  return `${provider} ${modelId}`;
}

export function isFinished(task: TaskState): boolean {
  return (
    task.end?.status === 'completed' || task.end?.status === 'unverified' || (task.closed && task.end !== undefined)
  );
}

/** The autonomy that the open task or the thread was given, if any. */
export function ownAutonomy({ task, autonomy }: State): Autonomy | undefined {
  return (task && !isFinished(task) ? task.autonomy : undefined) ?? autonomy;
}

/** The queued input that is due to begin a task, once the open step is over. The last of it gives the task its data. */
export function dueInputs({ task, queue, replacing }: State): EntryOf<'input'>[] {
  const free = !task || isFinished(task);
  if (!free && !replacing && !task.stalled) return [];
  const now = queue.findLastIndex((input) => input.when === 'now');
  if (now >= 0) return queue.slice(0, now + 1).filter((input) => input.when !== 'next');
  const next = queue.findIndex((input) => input.when === 'next');
  return next >= 0 || !free ? queue.slice(0, next + 1) : queue;
}

export function openCalls(state: State): CallState[] {
  return state.step?.open ? state.step.calls.filter((call) => !call.result) : [];
}

export function unanswered(state: State): StoredPending[] {
  return openCalls(state).flatMap((call) => call.waits.filter((wait) => !wait.answer).map((wait) => wait.pending));
}

/** A copy of a pending for the host. */
export function shownPending({ terms: _, ...pending }: StoredPending): Pending {
  return toJson(pending);
}

export function textOf(content: readonly StepPart[], separator = ''): string {
  let text = '';
  for (const part of content) if (part.type === 'text') text += text ? separator + part.text : part.text;
  return text;
}

/** OpenAI's remarks between calls, and the summary of Anthropic's own compaction. */
export function isCommentary({ providerOptions: options }: StepPart): boolean {
  return (options?.openai ?? options?.azure)?.phase === 'commentary' || options?.anthropic?.type === 'compaction';
}

/** A response's text without its commentary. */
export function answerIn(content: readonly StepPart[]): string {
  return textOf(content.filter((part) => !isCommentary(part)));
}
