import { notFound } from '../base/errors.ts';
import type { Entry } from '../contracts/entry.ts';
import type { EntriesOptions } from '../contracts/thread.ts';
import type { LogCache } from './cache.ts';
import { decode } from './codec.ts';
import { readPages, watch } from './store-calls.ts';

export async function* readEntries(
  cache: LogCache,
  threadId: string,
  { after = 0, follow, signal }: EntriesOptions,
): AsyncGenerator<Entry> {
  const { store } = cache;
  if (!(await store.get(threadId))) throw notFound(threadId);
  let position = after;
  let grown = true;
  let wake: (() => void) | undefined;
  const markGrown = (): void => {
    grown = true;
    wake?.();
  };
  // Watching begins before the first read, so nothing falls between the two.
  const unwatch = follow ? watch(store, threadId, (reached) => reached > position && markGrown()) : undefined;
  signal?.addEventListener('abort', markGrown);
  try {
    while (grown && !signal?.aborted) {
      grown = false;
      const cached = position === 0 || cache.has(threadId);
      const pages = cached
        ? [(await cache.load(threadId)).texts.slice(position)]
        : readPages(store, threadId, position);
      for await (const page of pages) for (const text of page) yield decode(text, ++position, threadId);
      if (follow && !grown)
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
  } finally {
    unwatch?.();
    signal?.removeEventListener('abort', markGrown);
  }
}
