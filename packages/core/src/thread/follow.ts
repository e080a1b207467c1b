import type { Entry } from './entry.ts';
import { notFound, readPages, watch } from './log.ts';
import type { Store } from './store.ts';

/** What `thread.entries` takes. */
export interface EntriesOptions {
  /** The position to start after. Default 0. */
  after?: number;
  /** Go on with new entries, from any process, until the signal aborts or the loop is left. */
  follow?: boolean;
  signal?: AbortSignal;
}

export async function* readEntries(
  store: Store,
  threadId: string,
  { after = 0, follow, signal }: EntriesOptions,
): AsyncGenerator<Entry> {
  if (!(await store.get(threadId))) throw notFound(threadId);
  let position = after;
  let grown = true;
  let wake: (() => void) | undefined;
  const ring = (): void => {
    grown = true;
    wake?.();
  };
  // Watching begins before the first read, so nothing falls between the two.
  const unwatch = follow ? watch(store, threadId, (reached) => reached > position && ring()) : undefined;
  signal?.addEventListener('abort', ring);
  try {
    while (grown && !signal?.aborted) {
      grown = false;
      for await (const page of readPages(store, threadId, position)) {
        position += page.length;
        yield* page;
      }
      if (follow && !grown)
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
  } finally {
    unwatch?.();
    signal?.removeEventListener('abort', ring);
  }
}
