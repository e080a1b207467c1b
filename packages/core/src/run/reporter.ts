import { contain } from '../base/errors.ts';
import type { Halt } from '../base/halt.ts';
import type { EventBody, RunEvent } from '../contracts/events.ts';
import type { Plugin } from '../contracts/plugin.ts';
import type { Span, SpanEnd } from '../contracts/span.ts';

type SpanBody<Each = Span> = Each extends Span ? Omit<Each, 'threadId' | 'path'> : never;

interface ReporterSetup {
  threadId: string;
  path: string[];
  /** The plugins of the thread and its ancestors that observe or trace, each once. */
  watchers: Plugin[];
  listener(event: RunEvent): void;
  halt: Halt;
}

/** Tells the host and the plugins what one thread's run does: events, warnings and spans. */
export class Reporter {
  readonly setup: ReporterSetup;
  #warned?: Set<string>;

  constructor(setup: ReporterSetup) {
    this.setup = setup;
  }

  readonly emit = (body: EventBody): void => {
    const { threadId, path, watchers, listener } = this.setup;
    const event = body as RunEvent;
    event.threadId = threadId;
    event.path = path;
    for (const plugin of watchers) if (plugin.observe) contain(() => plugin.observe?.(event));
    listener(event);
  };

  /** Each warning is given once in a run. */
  readonly warn = (message: string): void => {
    this.#warned ??= new Set();
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    this.emit({ type: 'warning', message });
  };

  /** Runs `work` exactly once, inside the async context of every plugin that traces. */
  trace<T>(body: SpanBody, work: () => Promise<T>, describe?: (value: T) => SpanEnd): Promise<T> {
    const { threadId, path, watchers, halt } = this.setup;
    if (watchers.length === 0) return work();
    const span: Span = { ...body, threadId, path };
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
      halt.listeners.delete(fail);
      for (const listener of listeners.splice(0)) contain(() => listener(how));
    };
    const fail = (error: unknown): void => end({ error });
    if (span.kind !== 'run') {
      if (halt.cause) fail(halt.signal.reason);
      else halt.listeners.add(fail);
    }
    result.then((value) => end(describe?.(value) ?? {}), fail);
    return result;
  }
}
