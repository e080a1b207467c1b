import type { Json } from '../base/json.ts';
import type { RunStatus } from './entry.ts';

/** JSON that a host attaches to a thread. */
export type Metadata = Record<string, Json | undefined>;

/** `idle` has never run. `running` with no live claim means that its process died. */
export type ThreadStatus = RunStatus | 'idle' | 'running' | 'failed';

/** What a store knows about a thread without reading its log. */
export interface ThreadInfo {
  /** The thread's id. */
  id: string;
  /** What the host attached to it. */
  metadata: Metadata;
  /** The thread whose call spawned this one. */
  parentId?: string;
  /** As the last run left it. */
  status: ThreadStatus;
  /** Whether a run holds a lease that has not lapsed. */
  claimed: boolean;
  /** Milliseconds since 1970. */
  createdAt: number;
  /** When the log last grew, or else `createdAt`. A store may leave it out. */
  updatedAt?: number;
}

/** Filters for a list of threads. */
export interface ThreadQuery {
  /** Each key given must be equal, as JSON, in the thread's metadata. */
  metadata?: Metadata;
  /** Only threads that their last run left so. */
  status?: ThreadStatus;
  /** Newest first by `createdAt`, the default, or by `updatedAt`. */
  order?: 'created' | 'updated';
  /** Threads on one page. Default 50. */
  limit?: number;
  /** From the previous page. */
  cursor?: string;
}

/** Threads, newest first. `cursor` is set when there are more. */
export interface ThreadPage {
  /** This page's threads. */
  threads: ThreadInfo[];
  /** Pass it in the query for the next page. */
  cursor?: string;
}

/**
 * Where threads live. An entry is a line of JSON that the store returns unchanged and need not understand.
 * A log's length is its position: the first entry is at 1. Every method is atomic.
 * `storeConformance` from `@bridle/core/testing` checks an implementation.
 */
export interface Store {
  /** Creates an `idle` thread unless it exists, and returns the stored one either way. */
  create(thread: Pick<ThreadInfo, 'id' | 'metadata' | 'parentId'>): Promise<ThreadInfo>;
  /** The thread, or `undefined` for an unknown id. */
  get(threadId: string): Promise<ThreadInfo | undefined>;
  /** Threads with no parent, newest first. */
  list(query: ThreadQuery & { limit: number }): Promise<ThreadPage>;
  /** Merges top-level keys into the metadata, and removes those set to undefined. Rejects like `post` for an unknown thread. */
  setMetadata?(threadId: string, patch: Metadata): Promise<void>;
  /** Removes the thread, its descendants and their blobs. An unknown id is no error. */
  delete(threadId: string): Promise<void>;

  /** Up to `limit` entries after position `after`, with no gaps. Fewer than `limit` means the end. None for an unknown id. */
  read(threadId: string, after: number, limit: number): Promise<string[]>;
  /**
   * Appends all or nothing, and sets `status` if given. `lost`: `owner` is not the last to have claimed the thread, or
   * has released it, or the thread is gone. `behind`: the log is not at `position`.
   */
  append(
    threadId: string,
    entries: string[],
    expected: { owner: string; position: number; status?: ThreadStatus },
  ): Promise<'ok' | 'behind' | 'lost'>;
  /**
   * Appends one inbox entry at the end, with no claim. Returns false, and appends nothing, if this thread has had `key`.
   * Rejects with `thread-not-found` for an unknown id.
   */
  post(threadId: string, entry: string, key: string, options?: { cancels?: boolean }): Promise<boolean>;

  /** Makes `owner` the only writer, unless the thread is unknown or, without `takeover`, another's lease is running. */
  claim(threadId: string, lease: { owner: string; ms: number; takeover?: boolean }): Promise<boolean>;
  /** Extends the lease, even a lapsed one. False where `append` would say `lost`. */
  renew(threadId: string, lease: { owner: string; ms: number }): Promise<boolean>;
  /** Does nothing unless `owner` holds the claim. */
  release(threadId: string, owner: string): Promise<void>;

  /** Blobs belong to a thread and never change: an id that exists is left alone. Rejects like `post` for an unknown thread. */
  putBlob(threadId: string, blobId: string, data: Uint8Array): Promise<void>;
  /** The blob, or `undefined` for an unknown thread or id. */
  getBlob(threadId: string, blobId: string): Promise<Uint8Array | undefined>;
  /** The ids of a thread's blobs. */
  listBlobs(threadId: string): Promise<string[]>;

  /**
   * Reports the log's position soon after any process makes it grow, until the returned function is called.
   * Reports may repeat or merge. A store without `watch` is polled.
   */
  watch?(threadId: string, listener: (position: number) => void): () => void;

  /**
   * Passes a message to the thread's subscribers in every process, and does not store it. It may be lost, and this
   * never throws. With `subscribe`, it lets a server show what a run in another process has not stored yet.
   */
  broadcast?(threadId: string, message: string): void;
  /** Calls `listener` with each message that is broadcast for the thread, until the returned function is called. */
  subscribe?(threadId: string, listener: (message: string) => void): () => void;
}
