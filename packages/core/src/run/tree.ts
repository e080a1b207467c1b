import type { Json } from '../base/json.ts';
import type { Activity } from '../calls/schedule.ts';
import type { Agent } from '../contracts/agent.ts';
import type { Effects } from '../contracts/effect.ts';
import type { RunEvent } from '../contracts/events.ts';
import type { Config, OutputSchema, RunOptions } from '../contracts/options.ts';
import type { LogCache } from '../log/cache.ts';

/** What the root run is started with. */
export interface TreeSetup {
  options: RunOptions;
  /** The schema that was given for the task that it begins, and its JSON Schema. */
  output?: { schema: OutputSchema; json: Json };
  cache: LogCache;
  listener(event: RunEvent): void;
  /** Gives the settings of an agent that is spawned. */
  configOf(agent: Agent): Config;
}

/** What a run shares with its children. */
export class Tree implements Activity {
  readonly setup: TreeSetup;
  readonly locks: Map<object, Effects> = new Map();
  readonly ended: Effects[] = [];
  /** The pendings that this run has announced, and whether `onPending` is still deciding. */
  readonly announced: Map<string, 'asking' | 'done'> = new Map();
  paused = false;
  inboxVersion = 0;
  /** Counts every change that a waiting call may care about. */
  version = 0;
  #waiters: (() => void)[] = [];

  constructor(setup: TreeSetup) {
    this.setup = setup;
  }

  markInboxChanged(): void {
    this.inboxVersion++;
    this.wakeWaiters();
  }

  wakeWaiters(): void {
    this.version++;
    if (this.#waiters.length > 0) for (const wake of this.#waiters.splice(0)) wake();
  }

  changed(): Promise<void> {
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  unlock(call: object): void {
    const effects = this.locks.get(call);
    if (this.locks.delete(call)) this.ended.push(effects);
    this.wakeWaiters();
  }
}
