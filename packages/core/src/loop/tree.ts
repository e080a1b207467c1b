import type { RunOptions } from '../options.ts';
import { conflicts, type Effects } from '../tools/effect.ts';
import type { RunEvent } from './events.ts';

/** A running call's hold on its resources. It lets go while it waits for a child, which may need the same ones. */
export interface Lock {
  effects: Effects;
  spawning: number;
}

/** What a run shares with its children. */
export class Tree {
  readonly options: RunOptions;
  readonly listener: (event: RunEvent) => void;
  readonly locks: Set<Lock> = new Set();
  /** The effects of each call that has ended, in order. */
  readonly ended: Effects[] = [];
  /** The pendings that this run has announced, and whether `onPending` is still deciding. */
  readonly announced: Map<string, 'asking' | 'done'> = new Map();
  paused = false;
  /** Counts what can change a decision at the gate: answers, autonomy, new input. */
  news = 0;
  /** Counts every change that a waiting call may care about. */
  version = 0;
  #sleepers: (() => void)[] = [];

  constructor(options: RunOptions, listener: (event: RunEvent) => void) {
    this.options = options;
    this.listener = listener;
  }

  hear(): void {
    this.news++;
    this.ring();
  }

  ring(): void {
    this.version++;
    if (this.#sleepers.length > 0) for (const wake of this.#sleepers.splice(0)) wake();
  }

  changed(): Promise<void> {
    return new Promise((resolve) => this.#sleepers.push(resolve));
  }

  isLocked(effects: Effects): boolean {
    for (const lock of this.locks) if (lock.spawning === 0 && conflicts(lock.effects, effects)) return true;
    return false;
  }
}
