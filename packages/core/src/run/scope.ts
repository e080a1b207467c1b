import { ANY, checkOptions, type Rule } from '../base/check-options.ts';
import { messageOf } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import type { Scope } from '../calls/host.ts';
import type { Registered } from '../calls/registry.ts';
import { childrenOf } from '../children/family.ts';
import { newSpawns, type SpawnRequest, type Spawns } from '../children/spawns.ts';
import type { EntryBody } from '../contracts/entry.ts';
import type { PluginContext } from '../contracts/plugin.ts';
import type { RunResult } from '../contracts/result.ts';
import type { ToolContext } from '../contracts/tool.ts';
import { storable } from '../log/input.ts';
import type { CallState, StepState } from '../log/state.ts';
import { childRunner } from './child.ts';
import type { Drive } from './drive.ts';
import { entriesOf } from './hooks.ts';
import type { Steps } from './step.ts';
import type { ThreadRun } from './thread-run.ts';

const TIME: Rule = [
  (value) => typeof value === 'number' && !Number.isNaN(new Date(value).getTime()),
  'a time in milliseconds since 1970',
];

const LIVE = Symbol('live');
type Live = { base: PluginContext; steps: Steps; step: StepState };

const getter = (read: (live: Live) => unknown): PropertyDescriptor => ({
  enumerable: true,
  get(this: { [LIVE]: Live }) {
    return read(this[LIVE]);
  },
});

/** Every context shares these getters. Written in an object literal, they would be made anew for each call, which is slow. */
const LIVE_MEMBERS = {
  state: getter(({ base }) => base.state),
  autonomy: getter(({ base }) => base.autonomy),
  budget: getter(({ base }) => base.budget),
  messages: getter(({ steps, step }) => steps.messagesBefore(step)),
};

interface ScopeSetup {
  run: ThreadRun;
  steps: Steps;
  drive: Drive;
  call: CallState;
  registered: Registered;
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
  #once?: Map<string, Promise<unknown>>;
  #working = 0;
  suspension?: Scope['suspension'];

  constructor(setup: ScopeSetup) {
    const {
      run,
      steps,
      call,
      registered: { plugin },
      context,
    } = setup;
    const { id: callId, toolName } = call;
    const base = run.hooks.contextFor(plugin);
    const step = run.state.step as StepState;
    this.#setup = setup;
    const live: Live = { base, steps, step };
    const members: Omit<ToolContext, keyof typeof LIVE_MEMBERS> = {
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
      diff: base.diff,
      task: base.task,
      maxOutputBytes: steps.maxOutputBytes(),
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
      once: (key, work) => this.#doOnce(String(key), work) as never,
      suspend: (options = {}) => this.#suspend(options),
    };
    this.ctx = Object.defineProperties(
      Object.defineProperty(members, LIVE, { value: live }),
      LIVE_MEMBERS,
    ) as ToolContext;
  }

  open(leave: () => void): void {
    this.#leave = leave;
  }

  close(): ReturnType<Scope['close']> {
    this.#leave = undefined;
    return this.#spawns || this.#working > 0 ? this.#settle() : undefined;
  }

  async #settle(): Promise<Awaited<ReturnType<Spawns['close']>>> {
    const { run, call } = this.#setup;
    await Promise.allSettled(this.#once?.values() ?? []);
    const outcome = (await this.#spawns?.close()) ?? {};
    run.halt.throwIfHalted();
    for (const child of childrenOf(run, call.id)) run.children.delete(child as ThreadRun);
    if (outcome.outage) run.outages.set(call, outcome.outage);
    return outcome;
  }

  #whileRunning(name: string): () => void {
    if (!this.#leave || this.suspension) throw new Error(`${name} works only while execute runs.`);
    // Either may stop `execute` for good, and work under `once` that waited for it would never get its result.
    if (name !== 'once' && this.#working > 0)
      throw new Error(`${name} cannot be used inside once, or while its work runs. Await once first.`);
    return this.#leave;
  }

  async #spawn(request: SpawnRequest): Promise<RunResult> {
    const { run, call, drive, registered } = this.#setup;
    const leave = this.#whileRunning('spawn');
    this.#spawns ??= newSpawns(run, call.id, childRunner(run, call, drive), leave);
    const acted = this.#once !== undefined;
    return this.#spawns.spawn(request, { repeatable: acted || registered.tool.idempotent === true, acted });
  }

  async #doOnce(key: string, work: () => unknown): Promise<unknown> {
    this.#whileRunning('once');
    this.#once ??= new Map();
    if (!this.#once.has(key)) {
      this.#working++;
      const doing = once(this.#setup.call, key, work, (entry) => this.#setup.run.commit([entry]));
      this.#once.set(
        key,
        doing.finally(() => this.#working--),
      );
    }
    return this.#once.get(key);
  }

  #suspend(options: NonNullable<Scope['suspension']>): Promise<never> {
    const leave = this.#whileRunning('suspend');
    checkOptions('suspend', options, { until: TIME, data: ANY });
    this.suspension = storable(options, 'data');
    leave();
    return new Promise(() => {});
  }
}

/** "Begun" is stored before the work, and its outcome after. The value is always given as it will read back. */
async function once(
  call: CallState,
  key: string,
  work: () => unknown,
  commit: (entry: EntryBody) => Promise<unknown>,
): Promise<unknown> {
  const entry = { type: 'once', callId: call.id, key } as const;
  if (!call.once?.has(key)) {
    await commit({ ...entry });
    let outcome: { value?: Json };
    try {
      outcome = storable({ value: (await work()) as Json }, `result of once("${key}")`);
    } catch (error) {
      await commit({ ...entry, outcome: { error: messageOf(error) } });
      throw error;
    }
    await commit({ ...entry, outcome });
  }
  const unknown = `The work "${key}" was started and then interrupted. Its outcome is unknown: check what it did before you repeat it.`;
  const { value, error } = call.once?.get(key) ?? { error: unknown };
  if (error !== undefined) throw new Error(error);
  return structuredClone(value);
}
