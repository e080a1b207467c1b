import type { BridleError } from '../base/errors.ts';
import { Halt, type HaltCause } from '../base/halt.ts';
import { sameJson } from '../base/json.ts';
import { Watchdog } from '../base/time.ts';
import type { Member } from '../children/family.ts';
import type { EntryBody, ModelName } from '../contracts/entry.ts';
import type { Config, ModelInfo, OutputSchema } from '../contracts/options.ts';
import type { Blobs } from '../contracts/plugin.ts';
import type { Metadata } from '../contracts/store.ts';
import { blobsOf } from '../log/blobs.ts';
import { type Batch, Journal } from '../log/journal.ts';
import { type CallState, modelKey, type State, type TaskState } from '../log/state.ts';
import type { Models } from '../model/retry.ts';
import { windowFor } from '../prompt/window.ts';
import { announce } from './announce.ts';
import { newContext } from './context.ts';
import { Hooks } from './hooks.ts';
import { Reporter } from './reporter.ts';
import type { Tree } from './tree.ts';

interface RunSetup {
  threadId: string;
  metadata: Metadata;
  config: Config;
  tree: Tree;
  models: Models;
  parent?: { run: ThreadRun; callId: string; name: string };
}

/** The parts of one thread's run. It stays in this layer: a lower one is handed only the values that it needs. */
export class ThreadRun implements Member {
  readonly threadId: string;
  readonly metadata: Metadata;
  readonly config: Config;
  readonly tree: Tree;
  readonly models: Models;
  readonly parent: RunSetup['parent'];
  readonly lineage: ThreadRun[];
  readonly path: string[];
  /** Each promise is that of the child's run, and never rejects. */
  readonly children: Map<ThreadRun, Promise<unknown>> = new Map();
  /** The calls that are parked because a child's provider is out, with that failure. */
  readonly outages: Map<CallState, BridleError> = new Map();
  readonly halt: Halt = new Halt();
  readonly watchdog: Watchdog;
  readonly blobs: Blobs;
  readonly reporter: Reporter;
  readonly journal: Journal;
  readonly hooks: Hooks;
  /** Ends the run without waiting for the store. */
  giveUp?: (error: BridleError) => void;
  /** The entries that keep what the model has shown of the step under way, if the run stops now. */
  unfinishedStep?: () => EntryBody[];
  #infos?: Map<string, ReturnType<ModelInfo>>;

  constructor({ threadId, metadata, config, tree, models, parent }: RunSetup) {
    const { halt } = this;
    const { cache, listener } = tree.setup;
    this.threadId = threadId;
    this.metadata = metadata;
    this.config = config;
    this.tree = tree;
    this.models = models;
    this.parent = parent;
    this.lineage = [...(parent?.run.lineage ?? []), this];
    this.path = parent ? [...parent.run.path, parent.name] : [];
    this.watchdog = new Watchdog(config.limits.idleMs);
    this.blobs = blobsOf(cache.store, threadId);
    const plugins = new Set(this.lineage.flatMap((run) => run.config.plugins));
    const watchers = [...plugins].filter((plugin) => plugin.observe || plugin.trace);
    this.reporter = new Reporter({ threadId, path: this.path, watchers, listener, halt });
    this.hooks = new Hooks(config.plugins, halt, this.reporter.warn, (plugin) => newContext(this, plugin));
    this.journal = new Journal(
      cache,
      threadId,
      config.plugins,
      {
        committed: (entry) => announce(entry, this.state, parent?.callId, this.reporter.emit),
        caughtUp: () => {
          if (this.state.cancelledAt) halt.trigger({ status: 'aborted' });
          tree.markInboxChanged();
        },
        failed: (error) => halt.trigger({ status: 'failed', error }),
        lost: (error) => {
          halt.trigger({ status: 'failed', error });
          this.giveUp?.(error);
        },
      },
      parent?.run.journal.lease,
    );
    halt.listeners.add((reason) => {
      for (const child of this.children.keys()) child.halt.trigger(halt.cause as HaltCause, reason);
      this.watchdog.stop();
      tree.wakeWaiters();
    });
  }

  get state(): State {
    return this.journal.state;
  }

  /** Hooks and tools only ever run inside a task. */
  get task(): TaskState {
    return this.state.task as TaskState;
  }

  /** The schema for the task's answer: its own, as it was given or else as it was stored, or the agent's. */
  get output(): OutputSchema | undefined {
    const [stored, given] = [this.state.task?.output, this.tree.setup.output];
    if (stored === undefined) return this.config.output;
    return given && sameJson(given.json, stored) ? given.schema : (stored as OutputSchema);
  }

  get root(): ThreadRun {
    return this.lineage[0] as ThreadRun;
  }

  /** What this agent, or else its nearest ancestor, knows of a model. */
  infoOn(model: ModelName): ReturnType<ModelInfo> {
    if (!this.config.modelInfo) return this.parent?.run.infoOn(model);
    const key = modelKey(model);
    this.#infos ??= new Map();
    if (!this.#infos.has(key))
      this.#infos.set(key, this.config.modelInfo({ ...model }) ?? this.parent?.run.infoOn(model));
    return this.#infos.get(key);
  }

  windowOf(model: ModelName): number {
    return windowFor(this.config.contextWindow, this.infoOn(model)?.contextWindow, this.state, model);
  }

  /** Work that outlives a halt or the run's end, such as a tool that ignores its signal, can store nothing. */
  commit(batch: Batch): Promise<boolean> {
    return this.halt.cause ? Promise.reject(this.halt.signal.reason) : this.journal.commit(batch);
  }

  close(): Promise<void> {
    this.watchdog.stop();
    return this.journal.close();
  }
}
