import type { HaltSignal } from '../base/halt.ts';
import type { Autonomy, ChildReport, EntryBody, Pending } from '../contracts/entry.ts';
import type { Blobs, Plugin } from '../contracts/plugin.ts';
import type { ToolContext } from '../contracts/tool.ts';
import type { CallState, State } from '../log/state.ts';
import type { Registered, Registry } from './registry.ts';
import type { ResultEntry } from './results.ts';

/** A tool's context, and what it gathers while the tool runs. */
export interface Scope {
  readonly ctx: ToolContext;
  /** What `record` was given. */
  readonly recorded: EntryBody[];
  /** The context can now act. It calls `leave` when the call has to wait, so that `execute` is not waited for. */
  open(leave: () => void): void;
  /** What `suspend` was given. */
  readonly suspension?: Pick<Pending, 'until' | 'data'>;
  /** Waits for the call's children, if it has any. With `park`, the call stays open. */
  close(): Promise<{ park?: EntryBody; children?: ChildReport[] }> | undefined;
}

/** A plugin's `beforeTool`, bound to its context. `depth` is that of the thread which has the plugin. */
export interface Guard {
  name: string;
  depth: number;
  decide(call: Parameters<NonNullable<Plugin['beforeTool']>>[0]): unknown;
}

/** What the run gives a call. Nothing here can write to the log. */
export interface CallHost {
  readonly threadId: string;
  readonly path: string[];
  readonly registry: Registry;
  readonly guards: readonly Guard[];
  /** The run's `context` option. */
  readonly context: unknown;
  readonly blobs: Blobs;
  readonly halt: HaltSignal;
  autonomy(): Autonomy;
  grants(): State['grants'];
  /** Whether new input is about to replace the task. */
  replacing(): boolean;
  maxOutputBytes(): number;
  scopeFor(call: CallState, tool: Registered, context: unknown): Scope;
  /** Runs the `afterTool` hooks on a result, in place, and returns the entries that they add. */
  afterTool?(call: CallState, result: ResultEntry): Promise<EntryBody[]>;
}
