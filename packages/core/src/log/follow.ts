import { notFound } from '../base/errors.ts';
import type { Entry } from '../contracts/entry.ts';
import type { EntriesOptions } from '../contracts/thread.ts';
import type { LogCache } from './cache.ts';
import { baseOf, type ChangeList, unpackChanges } from './changes.ts';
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
  const seen: { changes?: ChangeList } = {};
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
      for await (const page of pages)
        for (const text of page) {
          const entry = decode(text, ++position, threadId);
          const base = seen.changes ? undefined : baseOf(entry);
          const earlier = base ? await store.read(threadId, base - 1, position - base) : [];
          for (const [index, each] of earlier.entries())
            unpackChanges(decode(each, Number(base) + index, threadId), seen);
          const read = unpackChanges(entry, seen);
          // Later lists are built from this one, so the caller gets a copy.
          yield read.type === 'changes' ? { ...read, changes: read.changes.map((change) => ({ ...change })) } : read;
        }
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
