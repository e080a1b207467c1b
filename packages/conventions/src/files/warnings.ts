import type { PluginContext, PluginEntry } from '@bridle/core';

/** Reports a problem with one file, which costs only that file. */
export type Warn = (path: string, problem: string) => void;

/** What a loader takes. */
export interface LoadOptions {
  /** Called with each problem, as `path: cause`. Default: `process.emitWarning`. */
  onWarning?(message: string): void;
}

export function warnThrough({ onWarning = (message) => process.emitWarning(message) }: LoadOptions): Warn {
  return (path, problem) => onWarning(`${path}: ${problem}`);
}

export function warnInto(warnings: string[]): Warn {
  return warnThrough({ onWarning: (message) => warnings.push(message) });
}

/** Emits the warnings that this thread has not had yet, and gives the entry that remembers them. */
export function warnOnce(ctx: PluginContext<{ warned: string[] }>, warnings: string[]): { entries: PluginEntry[] } {
  const known = new Set(ctx.state.warned);
  const warned = [...new Set(warnings)].filter((message) => !known.has(message));
  for (const message of warned) ctx.emit({ type: 'warning', message });
  return { entries: warned.length > 0 ? [{ type: 'plugin', data: { v: 1, warned } }] : [] };
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
