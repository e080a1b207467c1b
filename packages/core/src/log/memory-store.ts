import { notFound } from '../base/errors.ts';
import { sameJson, toJson } from '../base/json.ts';
import type { Store, ThreadInfo } from '../contracts/store.ts';

const WARN_BYTES = 256 * 2 ** 20;
const WARN_THREADS = 10_000;

interface Stored extends Omit<ThreadInfo, 'claimed'> {
  /** Its places in the order of creation and in the order of use. */
  created: number;
  updated: number;
  entries: string[];
  bytes: number;
  keys?: Set<string>;
  blobs?: Map<string, Uint8Array>;
  children?: string[];
  lease?: { owner: string; until: number };
}

/**
 * Keeps threads in this process until they are deleted. For scripts and tests: it warns once past 10,000 threads or
 * about 256 MiB.
 *
 * @example
 * ```ts
 * import { createAgent, memoryStore } from '@bridle/core';
 *
 * const agent = createAgent({ model: 'anthropic/claude-sonnet-5.5', store: memoryStore() });
 * ```
 */
export function memoryStore(): Store {
  const threads = new Map<string, Stored>();
  const watchers = new Map<string, Set<(position: number) => void>>();
  let clock = 0;
  let bytes = 0;
  let warned = false;

  function grow(thread: Stored, size: number): void {
    thread.bytes += size;
    bytes += size;
    if (warned || (bytes <= WARN_BYTES && threads.size <= WARN_THREADS)) return;
    warned = true;
    console.warn(
      `Bridle's memoryStore holds ${threads.size} threads in about ${Math.round(bytes / 2 ** 20)} MiB and never frees them. ` +
        'Use sqliteStore or postgresStore, or call thread.delete().',
    );
  }

  function push(thread: Stored, entries: string[]): void {
    thread.updated = ++clock;
    thread.updatedAt = Date.now();
    for (const entry of entries) {
      thread.entries.push(entry);
      grow(thread, entry.length);
    }
    for (const listener of watchers.get(thread.id) ?? []) listener(thread.entries.length);
  }

  function existing(threadId: string): Stored {
    const thread = threads.get(threadId);
    if (!thread) throw notFound(threadId);
    return thread;
  }

  function remove(threadId: string): void {
    const thread = threads.get(threadId);
    if (!thread) return;
    threads.delete(threadId);
    bytes -= thread.bytes;
    thread.children?.forEach(remove);
  }

  return {
    async create({ id, metadata, parentId }) {
      let thread = threads.get(id);
      if (!thread) {
        thread = {
          id,
          metadata: toJson(metadata),
          parentId,
          status: 'idle',
          createdAt: Date.now(),
          created: ++clock,
          updated: clock,
          entries: [],
          bytes: 0,
        };
        threads.set(id, thread);
        const parent = parentId === undefined ? undefined : threads.get(parentId);
        if (parent) parent.children = [...(parent.children ?? []), id];
        grow(thread, 0);
      }
      return info(thread);
    },
    async get(threadId) {
      const thread = threads.get(threadId);
      return thread && info(thread);
    },
    async list({ metadata = {}, status, order = 'created', limit, cursor }) {
      const matches = [...threads.values()]
        .sort((a, b) => b[order] - a[order])
        .filter(
          (thread) =>
            thread.parentId === undefined &&
            (cursor === undefined || thread[order] < Number(cursor)) &&
            (status === undefined || thread.status === status) &&
            Object.entries(metadata).every(([key, value]) => sameJson(thread.metadata[key], value)),
        );
      const page = matches.slice(0, limit);
      return { threads: page.map(info), ...(matches.length > limit && { cursor: String(page.at(-1)?.[order]) }) };
    },
    async setMetadata(threadId, patch) {
      const thread = existing(threadId);
      thread.metadata = toJson({ ...thread.metadata, ...patch });
    },
    async delete(threadId) {
      remove(threadId);
    },
    async read(threadId, after, limit) {
      return threads.get(threadId)?.entries.slice(after, after + limit) ?? [];
    },
    async append(threadId, entries, { owner, position, status }) {
      const thread = threads.get(threadId);
      if (thread?.lease?.owner !== owner) return 'lost';
      if (thread.entries.length !== position) return 'behind';
      if (status) thread.status = status;
      push(thread, entries);
      return 'ok';
    },
    async post(threadId, entry, key, options) {
      const thread = existing(threadId);
      thread.keys ??= new Set();
      if (thread.keys.has(key)) return false;
      thread.keys.add(key);
      if (options?.cancels && (thread.status === 'waiting' || thread.status === 'failed')) thread.status = 'aborted';
      push(thread, [entry]);
      return true;
    },
    async claim(threadId, { owner, ms, takeover }) {
      const thread = threads.get(threadId);
      if (!thread || (isClaimed(thread) && thread.lease?.owner !== owner && !takeover)) return false;
      thread.lease = { owner, until: Date.now() + ms };
      return true;
    },
    async renew(threadId, { owner, ms }) {
      const lease = threads.get(threadId)?.lease;
      if (lease?.owner !== owner) return false;
      lease.until = Date.now() + ms;
      return true;
    },
    async release(threadId, owner) {
      const thread = threads.get(threadId);
      if (thread?.lease?.owner === owner) thread.lease = undefined;
    },
    async putBlob(threadId, blobId, data) {
      const thread = existing(threadId);
      thread.blobs ??= new Map();
      if (thread.blobs.has(blobId)) return;
      thread.blobs.set(blobId, new Uint8Array(data));
      grow(thread, data.length);
    },
    async getBlob(threadId, blobId) {
      return threads.get(threadId)?.blobs?.get(blobId)?.slice();
    },
    async listBlobs(threadId) {
      return [...(threads.get(threadId)?.blobs?.keys() ?? [])];
    },
    watch(threadId, listener) {
      const listeners = watchers.get(threadId) ?? new Set();
      watchers.set(threadId, listeners.add(listener));
      return () => {
        if (listeners.delete(listener) && listeners.size === 0) watchers.delete(threadId);
      };
    },
  };
}

function isClaimed({ lease }: Stored): boolean {
  return lease !== undefined && lease.until > Date.now();
}

function info(thread: Stored): ThreadInfo {
  const { id, metadata, parentId, status, createdAt, updatedAt = createdAt } = thread;
  return {
    id,
    metadata: toJson(metadata),
    ...(parentId !== undefined && { parentId }),
    status,
    claimed: isClaimed(thread),
    createdAt,
    updatedAt,
  };
}
