import type { CallStatus, Json, Run, RunEvent } from '@bridle/core';

const MAX_PROGRESS_CHARS = 65_536;

type Body<Type extends RunEvent['type']> = Omit<Extract<RunEvent, { type: Type }>, 'threadId' | 'path'>;

export type Delta = Body<'text-delta'> | Body<'reasoning-delta'> | Body<'tool-input-delta'>;

/** What the model has sent so far in one attempt at a step. It is in no log yet, and only grows. */
export interface Draft {
  step: number;
  deltas: Delta[];
}

/** Something that happens inside one of the thread's own calls. */
export type Activity = { toolCallId: string; path: string[] } & (
  | { type: 'tool-progress'; toolName: string; data: Json }
  | { type: 'text-delta'; text: string }
  | { type: 'tool-call'; toolName: string }
  | { type: 'tool-result'; toolName: string; status: CallStatus }
  | { type: 'retry' }
);

/** What a run shows that its thread's log does not hold. `attempt` begins a draft. */
export type LiveEvent =
  { type: 'attempt'; step: number } | { type: 'delta'; delta: Delta } | { type: 'activity'; activity: Activity };

/** Passes on a run's live events, as plain JSON. */
export function watchRun(run: Run, emit: (event: LiveEvent) => void): void {
  let step = 0;
  run.on('step-start', (event) => {
    if (event.path.length > 0) return;
    step = event.step;
    emit({ type: 'attempt', step });
  });
  run.on('retry', ({ path }) => path.length === 0 && emit({ type: 'attempt', step }));
  for (const type of ['text-delta', 'reasoning-delta', 'tool-input-delta'] as const) {
    run.on(type, ({ threadId: _, path, ...delta }) => path.length === 0 && emit({ type: 'delta', delta }));
  }
  watchCalls(run, (activity) => emit({ type: 'activity', activity }));
}

function watchCalls(run: Run, emit: (activity: Activity) => void): void {
  /** The thread's own call that leads to a descendant's thread or call. */
  const ownCalls = new Map<string, string>();
  const latestByName = new Map<string | undefined, string>();
  function inChild<Type extends RunEvent['type']>(
    type: Type,
    listener: (event: Extract<RunEvent, { type: Type }>, place: Pick<Activity, 'toolCallId' | 'path'>) => void,
  ): void {
    run.on(type, (event) => {
      const { threadId, path }: RunEvent = event;
      const toolCallId = ownCalls.get(threadId);
      if (toolCallId) listener(event, { toolCallId, path });
    });
  }

  run.on('run-start', ({ threadId, path, callId }) => {
    if (!callId) return;
    if (path.length === 1) latestByName.set(path[0], callId);
    // A call that an earlier run made is not announced again.
    const own = ownCalls.get(callId) ?? latestByName.get(path[0]);
    if (own) ownCalls.set(threadId, own);
  });
  inChild('text-delta', ({ type, text }, place) => emit({ ...place, type, text }));
  inChild('retry', ({ type }, place) => emit({ ...place, type }));
  inChild('tool-call', ({ type, callId, toolName }, place) => {
    ownCalls.set(callId, place.toolCallId);
    emit({ ...place, type, toolName });
  });
  inChild('tool-result', ({ type, callId, toolName, status }, place) => {
    ownCalls.delete(callId);
    emit({ ...place, type, toolName, status });
  });
  run.on('tool-progress', ({ type, threadId, path, callId, toolName, data }) => {
    const text = jsonText(data);
    if (text === undefined || text.length > MAX_PROGRESS_CHARS) return;
    emit({ toolCallId: ownCalls.get(threadId) ?? callId, path, type, toolName, data: JSON.parse(text) });
  });
}

function jsonText(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}
