import { asBridleError } from '../base/errors.ts';
import type { Store } from '../contracts/store.ts';

const PAGE = 2000;
const POLL_MS = 250;

/** The texts of the log after a position, a page at a time. */
export async function* readPages(store: Store, threadId: string, after: number): AsyncGenerator<string[]> {
  for (let position = after; ; position += PAGE) {
    const page = await store.read(threadId, position, PAGE);
    yield page;
    if (page.length < PAGE) return;
  }
}

/** Calls `listener` when the log may have grown to the position that it is given. */
export function watch(store: Store, threadId: string, listener: (position: number) => void): () => void {
  if (store.watch) return store.watch(threadId, listener);
  const timer = setInterval(listener, POLL_MS, Infinity);
  return () => clearInterval(timer);
}

const METHODS = [
  'create',
  'get',
  'list',
  'delete',
  'read',
  'append',
  'post',
  'claim',
  'renew',
  'release',
  'putBlob',
  'getBlob',
  'listBlobs',
] as const;

export function missingMethod(store: unknown): string | undefined {
  return METHODS.find((name) => typeof (store as Store | null)?.[name] !== 'function');
}

/** The same store, where every failure is a `BridleError`. */
export function withErrorCodes(store: Store): Store {
  const methods = [...METHODS, ...(store.setMetadata ? (['setMetadata'] as const) : [])].map((name) => [
    name,
    async (...args: unknown[]): Promise<unknown> => {
      try {
        return await Reflect.apply(store[name] as () => unknown, store, args);
      } catch (error) {
        throw asBridleError(
          error,
          'store-failed',
          `The store failed in ${name}()`,
          typeof args[0] === 'string' ? args[0] : undefined,
        );
      }
    },
  ]);
  return { ...Object.fromEntries(methods), watch: store.watch?.bind(store) };
}
