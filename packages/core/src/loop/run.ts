import { EventEmitter } from 'eventemitter3';
import { contain } from '../errors.ts';
import type { RunOptions } from '../options.ts';
import type { RunEvent } from './events.ts';
import type { RunResult } from './result.ts';
import { Tree } from './tree.ts';

type Listener<Type> = (event: Extract<RunEvent, { type: Type }>) => unknown;

/**
 * A run under way. Await it for the result, and listen or iterate for its events.
 * It is a promise, so returning it from an async function awaits it.
 */
export interface Run<Output = unknown> extends Promise<RunResult<Output>>, AsyncIterable<RunEvent> {
  readonly threadId: string;
  /** A listener's failure is contained: it cannot change the run. */
  on<Type extends RunEvent['type']>(type: Type, listener: Listener<Type>): this;
  off<Type extends RunEvent['type']>(type: Type, listener: Listener<Type>): this;
  /** Stops before the next model call, as `waiting`. */
  pause(): void;
}

/** Begins `work` after the caller has had its turn to attach listeners. */
export function startRun<Output>(
  threadId: string,
  options: RunOptions,
  work: (tree: Tree) => Promise<RunResult>,
): Run<Output> {
  const emitter = new EventEmitter();
  const readers = new Set<(event: RunEvent) => void>();
  const tree = new Tree(options, (event) => {
    for (const read of readers) read(event);
    if (emitter.listenerCount(event.type) === 0) return;
    for (const listener of emitter.listeners(event.type)) contain(() => listener(event));
  });
  const result = Promise.resolve(tree).then(work) as Promise<RunResult<Output>>;
  // A host that only listens must not have its process ended by an unhandled rejection. The failure is in the log.
  result.catch(() => {});

  const run: Run<Output> = Object.assign(result, {
    threadId,
    on<Type extends RunEvent['type']>(type: Type, listener: Listener<Type>): Run<Output> {
      emitter.on(type, listener);
      return run;
    },
    off<Type extends RunEvent['type']>(type: Type, listener: Listener<Type>): Run<Output> {
      emitter.off(type, listener);
      return run;
    },
    pause(): void {
      tree.paused = true;
      tree.ring();
    },
    [Symbol.asyncIterator]: (): AsyncIterator<RunEvent> => iterate(readers, result),
  });
  return run;
}

/** Buffers from this call on. Leaving the loop early stops the buffering, not the run. */
function iterate(readers: Set<(event: RunEvent) => void>, result: Promise<unknown>): AsyncIterator<RunEvent> {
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
  readers.add(read);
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
      readers.delete(read);
    }
  }
  return events();
}
