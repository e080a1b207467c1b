import { contain } from '../errors.ts';
import type { Session } from '../loop/session.ts';
import type { Span, SpanEnd } from './span.ts';

/** Runs `work` exactly once, inside the async context of every plugin that traces. */
export function traced<T>(
  session: Session,
  span: Span,
  work: () => Promise<T>,
  describe?: (value: T) => SpanEnd,
): Promise<T> {
  const { watchers, onHalt } = session;
  if (watchers.length === 0) return work();
  const listeners: ((end: SpanEnd) => void)[] = [];
  let result!: Promise<T>;

  const enter = (index: number): void => {
    const plugin = watchers[index];
    if (!plugin) {
      result = work();
      return;
    }
    let started = false;
    const start = (): void => {
      if (started) return;
      started = true;
      enter(index + 1);
    };
    contain(() => {
      const listener = plugin.trace?.(span, start);
      if (typeof listener === 'function') listeners.push(listener);
      return listener;
    });
    start();
  };
  enter(0);

  const end = (how: SpanEnd): void => {
    onHalt.delete(fail);
    for (const listener of listeners.splice(0)) contain(() => listener(how));
  };
  const fail = (error: unknown): void => end({ error });
  if (span.kind !== 'run') {
    if (session.halted) fail(session.signal.reason);
    else onHalt.add(fail);
  }
  result.then((value) => end(describe?.(value) ?? {}), fail);
  return result;
}
