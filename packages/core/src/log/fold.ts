import { asBridleError, BridleError } from '../base/errors.ts';
import type { Entry, EntryOf, Pending, Usage } from '../contracts/entry.ts';
import type { Plugin } from '../contracts/plugin.ts';
import { unpackChanges } from './changes.ts';
import { beginTask, deliver, newAllowance, rewind, screenInput } from './fold-tasks.ts';
import { newGuard, watchForLoops } from './loop-guard.ts';
import {
  answerIn,
  type CallState,
  dueInputs,
  isFinished,
  modelKey,
  type State,
  type StepState,
  type TaskState,
  textOf,
  unanswered,
} from './state.ts';
import { addUsage, NO_USAGE } from './usage.ts';

/**
 * Advances `state` by one entry. It depends on nothing but its arguments, so replay reaches the state that the live run
 * had. It updates in place, because a copy would make each step cost more than the one before.
 */
export function fold(state: State, stored: Entry, plugins: readonly Plugin[]): void {
  const entry = unpackChanges(stored, state);
  apply(state, entry);
  state.position = entry.seq;
  for (const { name, state: own } of plugins) {
    if (!own || (entry.type === 'plugin' && entry.plugin !== name)) continue;
    try {
      state.plugins.set(name, own.reduce(state.plugins.get(name), entry));
    } catch (error) {
      throw asBridleError(error, 'plugin-failed', `The reducer of plugin "${name}" failed on entry ${entry.seq}`);
    }
  }
}

function apply(state: State, entry: Entry): void {
  const { task } = state;
  switch (entry.type) {
    case 'input':
      state.queue.push(entry);
      state.firstInput ??= entry.content;
      if (entry.when === 'now') state.cancelledAt = 0;
      state.replacing ||= entry.when === 'now' || (entry.when === 'next' && isStuck(state));
      return;
    case 'answer':
      state.promptedAt = entry.seq;
      answer(state, entry);
      return;
    case 'cancel':
      if (state.queue.length > 0 || (task && !isFinished(task) && !task.end?.status.match(/aborted|limit/))) {
        state.cancelledAt = entry.seq;
      }
      return;
    case 'autonomy':
      state.promptedAt = entry.seq;
      state.autonomy = entry.autonomy;
      state.queue = state.queue.map((input) => ({ ...input, autonomy: undefined }));
      if (task) task.autonomy = undefined;
      return;
    case 'run-start':
      startRun(state, entry);
      break;
    case 'run-end':
      endRun(state, entry);
      break;
    case 'task':
      beginTask(state, entry);
      break;
    case 'deliver':
      Object.assign(known(task, entry), { needsReply: true, carried: '', guard: newGuard() });
      task?.steering.push(...deliver(state, entry.inputs).map((input) => textOf(input.content, '\n')));
      break;
    case 'screen':
      screenInput(state, entry);
      break;
    case 'rewind':
      rewind(
        state,
        known(
          state.tasks.findLast(({ id }) => id === entry.task),
          entry,
        ),
        entry,
      );
      break;
    case 'epoch':
      state.epoch = entry;
      state.stale = undefined;
      state.sections = entry.sections;
      break;
    case 'note':
      note(state, known(task, entry), entry);
      break;
    case 'step':
      step(state, known(task, entry), entry);
      break;
    case 'pending': {
      const call = known(state.calls.get(entry.pending.callId), entry);
      if (entry.pending.suspended) call.phase = 'suspended';
      wait(state, call, [entry.pending], entry.seq);
      break;
    }
    case 'once': {
      const call = known(state.calls.get(entry.callId), entry);
      call.once = (call.once ?? new Map()).set(entry.key, entry.outcome);
      break;
    }
    case 'call-start': {
      const call = known(state.calls.get(entry.callId), entry);
      if (call.phase === 'started') call.recoveries++;
      call.phase = 'started';
      call.effects = entry.effects;
      call.idempotent = entry.idempotent;
      if (entry.polls) call.polls = true;
      call.waits = [];
      break;
    }
    case 'call-wait':
    case 'call-park': {
      const call = known(state.calls.get(entry.callId), entry);
      if (entry.type === 'call-park') call.phase = 'parked';
      wait(state, call, entry.pending, entry.seq);
      break;
    }
    case 'call-result':
      settle(state, known(state.calls.get(entry.callId), entry), entry);
      break;
    case 'step-end': {
      const ended = known(state.step, entry);
      ended.ended = true;
      watchForLoops(known(task, entry).guard, ended);
      break;
    }
    case 'usage':
      usage(state, task, entry);
      break;
    case 'compaction':
      compact(state, entry);
      break;
    case 'repair':
      if (entry.kind === 'overflow') state.windows.set(modelKey(entry.model), known(entry.contextWindow, entry));
      else {
        if (entry.files) state.refusedFiles.set(modelKey(entry.model), { files: entry.files, seq: entry.seq });
        else state.strippedAt[entry.kind] = entry.seq;
        state.stale = 'repair';
      }
      break;
    case 'verdict':
      known(task, entry).verdict = entry.verdict;
      break;
    case 'changes':
      known(task, entry).changes = entry.changes;
      break;
    case 'plugin':
      break;
    default:
      throw unknownType(entry satisfies never);
  }
  // Only the driver's entries count time, so the wait between two runs costs nothing.
  if (task && entry.type !== 'run-start' && state.status === 'running')
    task.spent.ms += Math.max(0, entry.at - state.at);
  state.at = entry.at;
}

function known<T>(value: T | undefined, entry: Entry): T {
  if (value !== undefined) return value;
  throw new BridleError('store-damaged', `Entry ${entry.seq} ("${entry.type}") does not fit the entries before it.`);
}

function unknownType({ seq, type, v }: Entry): BridleError {
  const message = `Entry ${seq} has the type "${type}", which this release does not know. Upgrade @bridle/core.`;
  return new BridleError(v > 1 ? 'store-too-new' : 'store-damaged', message);
}

/** The task cannot go on until someone acts, and a new message in place of that replaces it. */
function isStuck(state: State): boolean {
  return state.status === 'failed' || (state.status === 'waiting' && unanswered(state).length > 0);
}

function startRun(state: State, entry: EntryOf<'run-start'>): void {
  const { task } = state;
  state.crashes = state.status === 'running' ? state.crashes + 1 : 0;
  state.status = 'running';
  // The autonomy belongs to the task that this run is for, even if the run dies before that task begins.
  const { autonomy } = entry;
  const due = dueInputs(state).at(-1);
  if (due && autonomy) state.queue = state.queue.map((input) => (input === due ? { ...input, autonomy } : input));
  if (!task || isFinished(task)) return;
  if (task.end?.status === 'limit') Object.assign(task, { spent: newAllowance(), guard: newGuard() });
  if (!due && autonomy) task.autonomy = autonomy;
  task.end = undefined;
  if (!due) task.status = 'running';
}

function endRun(state: State, entry: EntryOf<'run-end'>): void {
  const { task } = state;
  state.status = entry.status;
  state.end = entry;
  const stopped = entry.status !== 'waiting' && entry.status !== 'failed';
  if (stopped && !state.queue.some((input) => input.seq < state.cancelledAt)) state.cancelledAt = 0;
  if (entry.status === 'waiting' && isStuck(state)) {
    state.replacing ||= state.queue.some((input) => input.when === 'next' && input.seq > state.askedAt);
  }
  if (!task || isFinished(task)) return;
  task.end = entry;
  task.status = entry.status;
  task.stalled = entry.status === 'aborted' || entry.status === 'limit';
  task.spent.ms += Math.max(0, entry.at - state.at);
}

function note(state: State, task: TaskState, { seq, text, sections, cause }: EntryOf<'note'>): void {
  state.items.push({ kind: 'note', seq, text });
  if (sections) state.sections = { ...state.sections, ...sections };
  for (const key in sections) state.noted.add(key);
  if (cause) task.needsReply = true;
  if (cause === 'loop') task.guard.warned = true;
  if (cause === 'continue') task.carried = task.text;
  if (cause === 'output') task.spent.badOutputs++;
}

function step(state: State, task: TaskState, entry: EntryOf<'step'>): void {
  const { seq, at, model, content, finishReason, usage } = entry;
  const calls: CallState[] = [];
  for (const part of content) {
    if (part.type !== 'call') continue;
    const { id, providerId, toolName, input } = part;
    const call: CallState = { id, providerId, toolName, input, phase: 'new', recoveries: 0, waits: [] };
    if (part.approvalId) call.approvalId = part.approvalId;
    calls.push(call);
    task.calls.push(call);
    state.calls.set(id, call);
  }
  const number = ++state.ownSteps;
  const answer = entry.flawed ? '' : answerIn(content);
  const text = answer || textOf(content);
  state.step = {
    kind: 'step',
    seq,
    at,
    number,
    model,
    content,
    text,
    finishReason,
    usage,
    providerMetadata: entry.providerMetadata,
    calls,
    open: calls.length,
    ended: false,
  };
  state.items.push(state.step);
  state.crashes = 0;
  if (answer.trim() || calls.length === 0) task.text = task.carried + answer;
  if (entry.sources) task.sources.push(...entry.sources);
  task.carried = '';
  // `pause_turn` is how Anthropic hands back a turn in which its own tools are still at work.
  task.needsReply = calls.length > 0 || finishReason === 'pause_turn';
  task.stalled = false;
  task.steps++;
  task.spent.cutOffs = entry.cutOff ? task.spent.cutOffs + 1 : 0;
  spend(state, task, usage, 1);
}

function usage(state: State, task: TaskState | undefined, { usage, child }: EntryOf<'usage'>): void {
  if (!child && !state.step?.open && dueInputs(state).length > 0) {
    state.usageAhead = addUsage(state.usageAhead, usage);
    spend(state, undefined, usage, 0);
    return;
  }
  const before = (child && state.children.get(child.threadId)) || { usage: NO_USAGE, steps: 0 };
  spend(state, task, addUsage(usage, before.usage, -1), (child?.steps ?? 0) - before.steps);
  if (!child) return;
  state.children.set(child.threadId, { usage, steps: child.steps });
  // A child that gets on between crashes is not what causes them.
  state.crashes = 0;
  const call = state.calls.get(child.threadId.slice(0, child.threadId.lastIndexOf('-')));
  if (call) call.recoveries = 0;
}

function spend(state: State, task: TaskState | undefined, usage: Usage, steps: number): void {
  state.usage = addUsage(state.usage, usage);
  state.allSteps += steps;
  if (!task) return;
  task.usage = addUsage(task.usage, usage);
  task.spent.cost += usage.cost ?? 0;
  task.spent.tokens += usage.totalTokens;
  task.spent.steps += steps;
}

function wait(state: State, call: CallState, pendings: Pending[], seq: number): void {
  if (pendings.some(({ id }) => !state.waits.has(id))) state.askedAt = seq;
  // A child's pending can be parked twice, and an answer may have come in between.
  call.waits = pendings.map((pending) => state.waits.get(pending.id) ?? { pending, callId: call.id });
  for (const each of call.waits) state.waits.set(each.pending.id, each);
}

function answer(state: State, entry: EntryOf<'answer'>): void {
  const answered = state.waits.get(entry.pendingId);
  // An answer that lands after its call has ended counts for nothing.
  if (!answered || answered.answer || state.calls.get(answered.callId)?.result) return;
  if (entry.grant) state.grants = [...state.grants, { ...entry.grant, terms: answered.pending.terms }];
  answered.answer = entry.answer;
  const call = state.calls.get(answered.pending.callId);
  if (!call || !('approved' in entry.answer) || !entry.answer.approved) return;
  call.approved = answered.pending;
  if (entry.answer.input !== undefined) Object.assign(call, { input: entry.answer.input, edited: true });
}

function settle(state: State, call: CallState, entry: EntryOf<'call-result'>): void {
  const { status, output, children, blob, loaded } = entry;
  call.result = children ? { status, output, children } : { status, output };
  if (blob) call.blob = blob;
  if (loaded) call.loaded = loaded;
  if (loaded)
    state.loadedTools = new Set([...[...state.loadedTools].filter((name) => !loaded.includes(name)), ...loaded]);
  (state.step as StepState).open--;
  state.crashes = 0;
}

function compact(state: State, entry: EntryOf<'compaction'>): void {
  state.stale = 'compaction';
  for (const id of entry.cleared ?? []) known(state.calls.get(id), entry).cleared = true;
  for (const id of entry.clearedInputs ?? []) known(state.calls.get(id), entry).inputCleared = true;
  if (entry.items === undefined) return;
  state.summary = { text: known(entry.text, entry), summary: known(entry.summary, entry), from: entry.items };
}
