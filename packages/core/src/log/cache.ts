import type { Plugin } from '../contracts/plugin.ts';
import type { Store } from '../contracts/store.ts';
import { foldTexts } from './codec.ts';
import { initialState, type State } from './state.ts';
import { readPages, withErrorCodes } from './store-calls.ts';

/** The cache lets go of the threads that were used longest ago, past either limit. */
const MAX_THREADS = 500;
const MAX_CHARACTERS = 32 * 2 ** 20;

/** What this process has read or written of one thread's log. */
export interface KnownLog {
  readonly threadId: string;
  readonly texts: string[];
  size: number;
  /** The index of the latest `task` entry. Its random id tells this thread from a later one of the same name. */
  anchor: number;
  /** The state without any plugin's. Readers share it. */
  plain?: State;
  /** The state that the last run left. A run takes it out while it works. */
  left?: { plugins: readonly Plugin[]; state: State };
}

const caches = new WeakMap<Store, LogCache>();

/** The one cache that all agents on a store share. */
export function cacheOf(store: Store): LogCache {
  const cache = caches.get(store) ?? new LogCache(withErrorCodes(store));
  caches.set(store, cache);
  return cache;
}

/** Spares a process from reading a log twice. Each use asks the store whether what it knows still holds. */
export class LogCache {
  readonly store: Store;
  readonly #logs: Map<string, KnownLog> = new Map();
  #size = 0;

  constructor(store: Store) {
    this.store = store;
  }

  has(threadId: string): boolean {
    return this.#logs.has(threadId);
  }

  /** The whole log. Of a known one, it reads two entries to compare, and whatever is new. */
  async load(threadId: string): Promise<KnownLog> {
    const known = this.#logs.get(threadId);
    const log = known ?? { threadId, texts: [], size: 0, anchor: 0 };
    const { texts, anchor } = log;
    let position = Math.max(0, texts.length - 1);
    let holds = texts.length === 0 || (await this.store.read(threadId, anchor, 1))[0] === texts[anchor];
    let overlap = texts[position];
    const added: [number, string[]][] = [];
    for await (const page of holds ? readPages(this.store, threadId, position) : []) {
      holds = overlap === undefined || page[0] === overlap;
      if (!holds) break;
      added.push([position, page]);
      [position, overlap] = [position + page.length, undefined];
    }
    this.forget(threadId);
    if (!holds) return this.load(threadId);
    for (const [at, page] of added) grow(log, at, page);
    if (log.size > MAX_CHARACTERS) return log;
    this.#logs.set(threadId, log);
    this.#resize(log.size);
    return log;
  }

  /** The state as the log stands, without any plugin's. It is shared, so read it before the next `await`. */
  async state(threadId: string): Promise<State> {
    const log = await this.load(threadId);
    const state = log.plain ?? initialState([]);
    log.plain = undefined;
    log.plain = foldTexts(state, log.texts.slice(state.position), threadId);
    return state;
  }

  /** Adds entries that were stored after `position`. False if the cache has let the log go. */
  extend(log: KnownLog, position: number, texts: string[]): boolean {
    if (this.#logs.get(log.threadId) !== log) return false;
    this.#resize(grow(log, position, texts));
    return true;
  }

  forget(threadId: string): void {
    this.#size -= this.#logs.get(threadId)?.size ?? 0;
    this.#logs.delete(threadId);
  }

  #resize(growth: number): void {
    this.#size += growth;
    while (this.#size > MAX_CHARACTERS || this.#logs.size > MAX_THREADS)
      this.forget(this.#logs.keys().next().value as string);
  }
}

/** Returns how much the log grew. Entries that it already has are skipped. */
function grow(log: KnownLog, position: number, texts: string[]): number {
  const before = log.size;
  for (let index = log.texts.length - position; index >= 0 && index < texts.length; index++) {
    const text = texts[index] as string;
    if (text.startsWith('{"type":"task"')) log.anchor = log.texts.length;
    log.texts.push(text);
    log.size += text.length;
  }
  return log.size - before;
}

/** The state that the last run left, if the same reducers made it. Otherwise a new one. */
export function takeState(log: KnownLog, plugins: readonly Plugin[]): State {
  const { left } = log;
  log.left = undefined;
  const task = left?.state.task;
  if (task?.storedData) task.data = JSON.parse(task.storedData);
  const same = (a: Plugin, index: number): boolean =>
    a.name === plugins[index]?.name && a.state === plugins[index].state;
  return left?.plugins.length === plugins.length && left.plugins.every(same) ? left.state : initialState(plugins);
}
