import { EventEmitter } from 'eventemitter3';
import { contain } from '../base/errors.ts';
import type { Run } from '../contracts/agent.ts';
import type { RunEvent } from '../contracts/events.ts';
import type { RunResult } from '../contracts/result.ts';
import type { Tree } from '../run/tree.ts';

/** The channel on which every event is emitted too, for those who iterate. */
const ALL = Symbol('all');

/** Begins `work` after the caller has had its turn to attach listeners. */
export function startRun<Output>(
  threadId: string,
  treeFor: (listener: (event: RunEvent) => void) => Tree,
  work: (tree: Tree) => Promise<RunResult>,
): Run<Output> {
  const emitter = new EventEmitter();
  const tree = treeFor((event) => {
    emitter.emit(ALL, event);
    emitter.emit(event.type, event);
  });
  const result = Promise.resolve(tree).then(work) as Promise<RunResult<Output>>;
  // A host that only listens must not have its process ended by an unhandled rejection. The failure is in the log.
  result.catch(() => {});

  const run: Run<Output> = Object.assign(result, {
    threadId,
    on(type: string, listener: (event: never) => unknown): Run<Output> {
      emitter.on(type, callContained, listener);
      return run;
    },
    off(type: string, listener: (event: never) => unknown): Run<Output> {
      emitter.off(type, callContained, listener);
      return run;
    },
    pause(): void {
      tree.paused = true;
      tree.wakeWaiters();
    },
    [Symbol.asyncIterator]: (): AsyncIterator<RunEvent> => iterate(emitter, result),
  });
  return run;
}

/** The emitter calls this with the host's listener as its context, so `off` still finds each listener. */
function callContained(this: (event: RunEvent) => unknown, event: RunEvent): void {
  contain(() => this(event));
}

/** Buffers from this call on. Leaving the loop early stops the buffering, not the run. */
function iterate(emitter: EventEmitter, result: Promise<unknown>): AsyncIterator<RunEvent> {
  let incoming: RunEvent[] = [];
  let settled = false;
  let wake: (() => void) | undefined;
  const read = (event: RunEvent): void => {
    incoming.push(event);
    wake?.();
    wake = undefined;
  };
  const settle = (): void => {
    settled = true;
    wake?.();
  };
  emitter.on(ALL, read);
  result.then(settle, settle);

  async function* events(): AsyncGenerator<RunEvent> {
    try {
      while (incoming.length > 0 || !settled) {
        if (incoming.length === 0)
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
        const batch = incoming;
        incoming = [];
        for (const event of batch) yield event;
      }
      await result;
    } finally {
      emitter.off(ALL, read);
    }
  }
  return events();
}
