import type { LanguageModelV4 } from '@ai-sdk/provider';
import type { Config } from '../config.ts';
import type { Projection } from '../context/project.ts';
import { contain } from '../errors.ts';
import type { AnyPlugin, PluginContext } from '../plugins/plugin.ts';
import { type Blobs, blobsOf } from '../thread/blobs.ts';
import type { Autonomy } from '../thread/entry.ts';
import { type Batch, Journal } from '../thread/journal.ts';
import { ownAutonomy, type State, type TaskState } from '../thread/state.ts';
import type { Metadata, Store } from '../thread/store.ts';
import type { Registry } from '../tools/registry.ts';
import { announce } from './announce.ts';
import type { EventBody, RunEvent } from './events.ts';
import { Watchdog } from './time.ts';
import type { Tree } from './tree.ts';

/** Why a run stops in the middle of its work. */
export type Halt = { status: 'aborted' | 'limit'; reason?: string } | { status: 'failed'; error: unknown };

export interface SessionSetup {
  threadId: string;
  metadata: Metadata;
  config: Config;
  tree: Tree;
  /** The run's model, then its fallbacks. */
  models: LanguageModelV4[];
  parent?: { session: Session; callId: string; name: string };
}

const AUTONOMY_ORDER: Autonomy[] = ['plan', 'ask', 'act'];

/** One run of one thread: its journal, its place among parents and children, and what it may cache. */
export class Session {
  readonly threadId: string;
  readonly metadata: Metadata;
  readonly config: Config;
  readonly tree: Tree;
  readonly parent: SessionSetup['parent'];
  readonly root: Session;
  /** From the root down to this session. */
  readonly lineage: Session[];
  readonly path: string[];
  /** The plugins of the whole lineage, each once, which observe and trace this session. */
  readonly watchers: AnyPlugin[];
  readonly store: Store;
  readonly blobs: Blobs;
  readonly journal: Journal;
  readonly watchdog: Watchdog;
  readonly state: State;
  /** The model in use is `list[index]`. A fallback stays for the rest of the run. */
  readonly models: { list: LanguageModelV4[]; index: number };
  /** The children of calls that have no result yet. `done` never rejects. */
  readonly children: Map<Session, Promise<unknown>> = new Map();
  /** Told at once, with the abort's reason, when the run halts. */
  readonly onHalt: Set<(reason: unknown) => void> = new Set();
  halted?: Halt;

  readonly contexts: Map<AnyPlugin | undefined, PluginContext> = new Map();
  registry?: Registry;
  projection?: Projection;
  /** A prompt size that compaction could not reduce, so it is not tried again at each step. */
  incompressible = 0;

  readonly #controller: AbortController = new AbortController();
  readonly #warned: Set<string> = new Set();

  constructor({ threadId, metadata, config, tree, models, parent }: SessionSetup) {
    this.threadId = threadId;
    this.metadata = metadata;
    this.config = config;
    this.tree = tree;
    this.parent = parent;
    this.root = parent?.session.root ?? this;
    this.lineage = [...(parent?.session.lineage ?? []), this];
    this.path = parent ? [...parent.session.path, parent.name] : [];
    const own = config.plugins.filter((plugin) => plugin.observe || plugin.trace);
    this.watchers = [...new Set([...(parent?.session.watchers ?? []), ...own])];
    this.store = parent?.session.store ?? config.store;
    this.blobs = blobsOf(this.store, threadId);
    this.watchdog = new Watchdog(config.limits.idleMs);
    this.models = { list: models, index: 0 };
    this.journal = new Journal(this.store, threadId, config.plugins, {
      committed: (entry) => announce(this, entry),
      caughtUp: () => this.noticeNews(),
      failed: (error) => this.halt({ status: 'failed', error }),
    });
    this.state = this.journal.state;
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Hooks and tools only ever run inside a task. */
  get task(): TaskState {
    return this.state.task as TaskState;
  }

  /** A child never has more than its parent. */
  get autonomy(): Autonomy {
    const own = ownAutonomy(this.state) ?? this.config.autonomy;
    const ceiling = this.parent?.session.autonomy;
    if (!own || !ceiling) return own ?? ceiling ?? 'ask';
    return AUTONOMY_ORDER.indexOf(own) < AUTONOMY_ORDER.indexOf(ceiling) ? own : ceiling;
  }

  /** Work that outlives a halt or the run's end, such as a tool that ignores its signal, can store nothing. */
  commit(batch: Batch): Promise<boolean> {
    return this.halted ? Promise.reject(this.signal.reason) : this.journal.commit(batch);
  }

  /** The same for code that is not about to commit: it goes no further after a halt. */
  checkpoint(): void {
    if (this.halted) throw this.signal.reason;
  }

  emit(body: EventBody): void {
    const event = body as RunEvent;
    event.threadId = this.threadId;
    event.path = this.path;
    for (const plugin of this.watchers) if (plugin.observe) contain(() => plugin.observe?.(event));
    this.tree.listener(event);
  }

  /** Each warning is given once in a run. */
  warn(message: string): void {
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    this.emit({ type: 'warning', message });
  }

  childrenOf(callId: string): Session[] {
    const children = [...this.children.keys()].filter((child) => child.parent?.callId === callId);
    return children.sort((a, b) => (a.threadId < b.threadId ? -1 : 1));
  }

  close(): Promise<void> {
    this.watchdog.stop();
    return this.journal.close();
  }

  noticeNews(): void {
    if (this.state.cancelledAt) this.halt({ status: 'aborted' });
    this.tree.hear();
  }

  halt(halt: Halt, reason?: unknown): void {
    if (this.halted) return;
    this.halted = halt;
    this.#controller.abort(halt.status === 'failed' ? halt.error : reason);
    for (const listener of this.onHalt) listener(this.signal.reason);
    for (const child of this.children.keys()) child.halt(halt, reason);
    this.tree.ring();
  }
}
