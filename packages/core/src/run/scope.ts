import type { Scope } from '../calls/host.ts';
import { childrenOf } from '../children/family.ts';
import { type SpawnRequest, Spawns } from '../children/spawns.ts';
import type { EntryBody } from '../contracts/entry.ts';
import type { AnyPlugin } from '../contracts/plugin.ts';
import type { RunResult } from '../contracts/result.ts';
import type { ToolContext } from '../contracts/tool.ts';
import type { CallState, StepState } from '../log/state.ts';
import { toMessages } from '../prompt/messages.ts';
import { childRunner } from './child.ts';
import type { Drive } from './drive.ts';
import { entriesOf } from './hooks.ts';
import type { Steps } from './step.ts';
import type { ThreadRun } from './thread-run.ts';

interface ScopeSetup {
  run: ThreadRun;
  steps: Steps;
  drive: Drive;
  call: CallState;
  plugin: AnyPlugin | undefined;
  context: unknown;
}

/** What one execution of a call can do to its run. */
export class ToolScope implements Scope {
  readonly ctx: ToolContext;
  readonly recorded: EntryBody[] = [];
  readonly #setup: ScopeSetup;
  /** Set only while `execute` runs. */
  #leave?: () => void;
  #spawns?: Spawns;

  constructor(setup: ScopeSetup) {
    const { run, steps, call, plugin, context } = setup;
    const { id: callId, toolName } = call;
    const base = run.hooks.contextFor(plugin);
    const step = run.state.step as StepState;
    this.#setup = setup;
    this.ctx = {
      threadId: base.threadId,
      rootThreadId: base.rootThreadId,
      path: base.path,
      metadata: base.metadata,
      abortSignal: base.abortSignal,
      models: base.models,
      blobs: base.blobs,
      emit: base.emit,
      generate: base.generate,
      trace: base.trace,
      task: base.task,
      context,
      toolCallId: callId,
      progress(data): void {
        if (!call.result && !run.halt.cause) run.reporter.emit({ type: 'tool-progress', callId, toolName, data });
      },
      record: (data) => {
        if (!plugin) throw new Error("Only a plugin's tool can record an entry.");
        this.recorded.push(...entriesOf(plugin, [{ type: 'plugin', data }]));
      },
      spawn: (agent, input, options) => this.#spawn({ agent, input, ...options }) as never,
      get state() {
        return base.state;
      },
      get autonomy() {
        return base.autonomy;
      },
      get messages() {
        const { items } = run.state;
        return toMessages(items.slice(0, items.lastIndexOf(step)), steps.projection?.files ?? new Map());
      },
    };
  }

  open(leave: () => void): void {
    this.#leave = leave;
  }

  close(): ReturnType<Scope['close']> {
    const { run, call } = this.#setup;
    this.#leave = undefined;
    return this.#spawns?.close().then((outcome) => {
      run.halt.throwIfHalted();
      for (const child of childrenOf(run, call.id)) run.children.delete(child as ThreadRun);
      return outcome;
    });
  }

  async #spawn(request: SpawnRequest): Promise<RunResult> {
    const { run, call, drive } = this.#setup;
    if (!this.#leave) throw new Error('spawn works only while execute runs.');
    this.#spawns ??= new Spawns(run, call.id, childRunner(run, call, drive), this.#leave);
    return this.#spawns.spawn(request);
  }
}
