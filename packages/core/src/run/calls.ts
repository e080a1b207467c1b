import type { CallHost, Guard } from '../calls/host.ts';
import { type Invocation, invoke } from '../calls/invoke.ts';
import type { Registry } from '../calls/registry.ts';
import type { ResultEntry } from '../calls/results.ts';
import { type Slot, schedule } from '../calls/schedule.ts';
import { autonomyOf } from '../children/family.ts';
import type { EntryBody } from '../contracts/entry.ts';
import type { CallState, StepState } from '../log/state.ts';
import type { Drive } from './drive.ts';
import { endChildren } from './left-children.ts';
import { exchangePendings } from './pendings.ts';
import { ToolScope } from './scope.ts';
import type { Steps } from './step.ts';
import type { ThreadRun } from './thread-run.ts';

type OpenCall = Slot & { invocation: Invocation };

/** Carries out the scheduler's moves for one run. */
export class Calls {
  readonly #run: ThreadRun;
  readonly #steps: Steps;
  readonly #drive: Drive;
  readonly #slots: Map<CallState, OpenCall> = new Map();
  #host?: CallHost;

  /** `drive` runs a child. */
  constructor(run: ThreadRun, steps: Steps, drive: Drive) {
    this.#run = run;
    this.#steps = steps;
    this.#drive = drive;
  }

  /** Makes one move. If only answers can take the calls further, it says so, with the inbox version that it went by. */
  async advance(step: StepState): Promise<{ stuckAt: number } | undefined> {
    const { tree, state } = this.#run;
    const { version, inboxVersion } = tree;
    const open = step.calls.filter((call) => !call.result);
    const move = schedule(
      open.map((call) => this.#slots.get(call)),
      tree,
    );
    if (move.type !== 'wait') {
      const call = open[move.index] as CallState;
      return move.type === 'start' ? this.#start(call) : await this.#decide(call);
    }
    const asking = state.waits.size > 0 && (await exchangePendings(this.#run));
    if (tree.version !== version) return undefined;
    if (!move.busy && !asking) return { stuckAt: inboxVersion };
    await tree.changed();
    return undefined;
  }

  async #decide(call: CallState): Promise<undefined> {
    const { tree } = this.#run;
    const registry = this.#steps.registry ?? (await this.#steps.loadRegistry());
    if (this.#host?.registry !== registry) this.#host = callHost(this.#run, registry, this.#steps, this.#drive);
    const { inboxVersion } = tree;
    const endedBefore = tree.ended.length;
    const invocation = await invoke(call, this.#host);
    const { stage, effects, entries } = invocation;
    this.#slots.set(call, { stage, effects, inboxVersion, endedBefore, invocation });
    if (stage === 'ready' || entries.length === 0) return;
    if (call.phase !== 'new') await this.#endEarlierChildren(call, entries);
    // An answer that comes just as a suspended call's time does is not dropped.
    await this.#store(call, entries, () => call.phase !== 'suspended' || tree.inboxVersion === inboxVersion);
    tree.wakeWaiters();
  }

  #start(call: CallState): undefined {
    const { tree, halt } = this.#run;
    const slot = this.#slots.get(call) as OpenCall;
    slot.stage = 'running';
    this.#run.outages.delete(call);
    tree.locks.set(call, slot.effects);
    // A tool that ignores a child's halt must not hold up the parent.
    const unlock = (): void => {
      halt.listeners.delete(unlock);
      tree.unlock(call);
    };
    halt.listeners.add(unlock);
    this.#execute(call, slot).then(
      () => {
        slot.stage = 'done';
        if (call.phase === 'suspended') this.#slots.delete(call);
        unlock();
      },
      (error) => halt.trigger({ status: 'failed', error }),
    );
  }

  /** "Started" is stored before the tool runs. It does not start if the gate's answer has gone stale. */
  async #execute(call: CallState, { invocation, inboxVersion }: OpenCall): Promise<void> {
    const run = this.#run;
    const restarts = call.phase !== 'new';
    const isFresh = (): boolean => run.tree.inboxVersion === inboxVersion && !run.halt.cause;
    if (invocation.stage !== 'ready' || !(await run.commit(() => (isFresh() ? invocation.entries : [])))) return;
    run.halt.throwIfHalted();
    await run.reporter.trace(
      { kind: 'tool', callId: call.id, toolName: call.toolName, input: call.input },
      async () => {
        const entries = await invocation.run();
        if (restarts) await this.#endEarlierChildren(call, entries);
        await this.#store(call, entries);
      },
      () => ({ status: call.result?.status ?? 'waiting', output: call.result?.output }),
    );
  }

  /** A call that has started before may end without having spawned again every child that it had. */
  async #endEarlierChildren(call: CallState, [result]: EntryBody[]): Promise<void> {
    if (result?.type !== 'call-result') return;
    const { children } = await endChildren(this.#run.tree.setup.cache, this.#run.journal, call);
    if (children) result.children = [...(result.children ?? []), ...children.slice(result.children?.length ?? 0)];
  }

  /** With no `afterStep` hook to run, a step's last result ends it too, which saves a write. */
  async #store(call: CallState, entries: EntryBody[], stands?: () => boolean): Promise<void> {
    const { state, hooks } = this.#run;
    const canEnd = entries[0]?.type === 'call-result' && hooks.having('afterStep').length === 0;
    await this.#run.commit(() => {
      if (stands?.() === false) return [];
      return canEnd && state.step?.open === 1 ? [...entries, { type: 'step-end' }] : entries;
    });
    if (call.result) this.#slots.delete(call);
  }
}

function callHost(run: ThreadRun, registry: Registry, steps: Steps, drive: Drive): CallHost {
  const { threadId, path, blobs, halt, hooks, state } = run;
  const guards = run.lineage.flatMap(({ hooks }, depth) =>
    hooks.having('beforeTool').map(
      (plugin): Guard => ({
        name: plugin.name,
        depth,
        decide: (call) => plugin.beforeTool?.(call, hooks.contextFor(plugin)),
      }),
    ),
  );
  // The thread's own hooks come first, so that an ancestor which removes secrets has the last word.
  const afterTool = async (call: CallState, result: ResultEntry): Promise<EntryBody[]> => {
    const seenBy = new Set<string>();
    const entries = await hooks.afterTool(call, result, [], seenBy);
    for (const above of run.lineage.slice(0, -1).reverse())
      await above.hooks.afterTool(call, result, path.slice(above.path.length), seenBy);
    return entries;
  };
  return {
    threadId,
    path,
    registry,
    guards,
    blobs,
    halt,
    context: run.tree.setup.options.context,
    autonomy: () => autonomyOf(run),
    grants: () => run.root.state.grants,
    replacing: () => state.replacing,
    maxOutputBytes: steps.maxOutputBytes,
    scopeFor: (call, registered, context) => new ToolScope({ run, steps, drive, call, registered, context }),
    afterTool: run.lineage.some(({ hooks }) => hooks.having('afterTool').length > 0) ? afterTool : undefined,
  };
}
