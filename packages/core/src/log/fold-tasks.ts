import type { EntryOf } from '../contracts/entry.ts';
import { newGuard } from './loop-guard.ts';
import { type Allowance, isFinished, type State, type TaskState, textOf } from './state.ts';
import { NO_USAGE } from './usage.ts';

// How tasks begin, are steered and are taken back. Only `fold` calls these.

export function newAllowance(): Allowance {
  return { steps: 0, tokens: 0, cost: 0, ms: 0, cutOffs: 0, badOutputs: 0 };
}

export function deliver(state: State, positions: number[]): EntryOf<'input'>[] {
  const wanted = new Set(positions);
  const inputs = state.queue.filter((input) => wanted.has(input.seq));
  state.queue = state.queue.filter((input) => !wanted.has(input.seq));
  for (const { seq, content } of inputs) state.items.push({ kind: 'input', seq, content, text: textOf(content, '\n') });
  return inputs;
}

export function beginTask(state: State, entry: EntryOf<'task'>): void {
  const inputs = deliver(state, entry.inputs);
  state.replacing = false;
  if (state.task && /running|waiting|failed/.test(state.task.status)) state.task.status = 'aborted';
  const { step, summary, sections, loadedTools, grants } = state;
  state.task = {
    id: entry.id,
    before: { step, summary, sections, loadedTools, grants },
    status: 'running',
    closed: inputs.length === 0 && entry.inputs.length > 0,
    from: state.items.length - inputs.length,
    input: inputs.map((input) => textOf(input.content, '\n')).join('\n\n'),
    steering: [],
    data: inputs.at(-1)?.data,
    storedData: JSON.stringify(inputs.at(-1)?.data),
    output: inputs.at(-1)?.output,
    sources: [],
    steps: 0,
    calls: [],
    autonomy: inputs.at(-1)?.autonomy,
    usage: state.usageAhead,
    text: '',
    carried: '',
    needsReply: true,
    stalled: false,
    spent: { ...newAllowance(), tokens: state.usageAhead.totalTokens, cost: state.usageAhead.cost ?? 0 },
    guard: newGuard(),
  };
  state.tasks.push(state.task);
  state.usageAhead = NO_USAGE;
}

export function screenInput(state: State, { input: seq, content }: EntryOf<'screen'>): void {
  state.queue = state.queue.flatMap((input) => (input.seq !== seq ? input : content ? { ...input, content } : []));
}

/** What was spent, the thread's autonomy and the plugins' state stay. */
export function rewind(state: State, first: TaskState, { status, v, at, seq }: EntryOf<'rewind'>): void {
  const gone = state.tasks.splice(state.tasks.indexOf(first));
  for (const call of gone.flatMap((task) => task.calls)) state.calls.delete(call.id);
  for (const [id, { callId }] of state.waits) if (!state.calls.has(callId)) state.waits.delete(id);
  state.items.length = first.from;
  const task = state.tasks.at(-1);
  // Plugins have moved on to the later task, so one that it replaced cannot be taken up again.
  if (task && !isFinished(task)) Object.assign(task, { closed: true, end: { type: 'run-end', status, v, at, seq } });
  Object.assign(state, first.before, { task, status, end: task?.end, stale: 'rewind' });
  Object.assign(state, { queue: [], replacing: false, cancelledAt: 0, crashes: 0 });
}
