import { asBridleError, BridleError } from '../errors.ts';
import { isRecord } from '../json.ts';
import type { AnyPlugin } from '../plugins/plugin.ts';
import { type Entry, type EntryBody, FORMAT_VERSION } from './entry.ts';
import { fold } from './fold.ts';
import { initialState, type State } from './state.ts';
import type { Store } from './store.ts';

const PAGE = 2000;
const POLL_MS = 250;

/** Stamps a body, in place, and gives its text. An entry's position is where it is stored, so the text does not repeat it. */
export function encode(body: EntryBody, at: number): string {
  const entry = body as Entry;
  entry.v = FORMAT_VERSION;
  entry.at = at;
  return JSON.stringify(entry);
}

function decode(text: string, seq: number, threadId: string): Entry {
  let entry: unknown;
  try {
    entry = JSON.parse(text);
  } catch (cause) {
    throw damaged(threadId, seq, cause);
  }
  if (!isRecord(entry) || typeof entry.v !== 'number' || typeof entry.type !== 'string') throw damaged(threadId, seq);
  if (entry.v > FORMAT_VERSION) {
    const message = `Thread ${threadId} has an entry in format ${entry.v}, and this release reads up to ${FORMAT_VERSION}. Upgrade @bridle/core.`;
    throw new BridleError('store-too-new', message, { threadId });
  }
  entry.seq = seq;
  return entry as Entry;
}

function damaged(threadId: string, seq: number, cause?: unknown): BridleError {
  const message = `Entry ${seq} of thread ${threadId} is damaged. Nothing was changed; restore the store from a backup.`;
  return new BridleError('store-damaged', message, { threadId, cause });
}

/** The log after a position, a page at a time. */
export async function* readPages(store: Store, threadId: string, after: number): AsyncGenerator<Entry[]> {
  for (let position = after; ; position += PAGE) {
    const page = await store.read(threadId, position, PAGE);
    yield page.map((text, index) => decode(text, position + index + 1, threadId));
    if (page.length < PAGE) return;
  }
}

/** Folds whatever the store has beyond `state`. */
export async function catchUp(
  store: Store,
  threadId: string,
  state: State,
  plugins: readonly AnyPlugin[],
  check?: (entry: Entry) => void,
): Promise<void> {
  for await (const page of readPages(store, threadId, state.position)) {
    for (const entry of page) {
      check?.(entry);
      try {
        fold(state, entry, plugins);
      } catch (cause) {
        throw cause instanceof BridleError ? Object.assign(cause, { threadId }) : damaged(threadId, entry.seq, cause);
      }
    }
  }
}

/** A thread's state without any plugin's. */
export async function loadState(store: Store, threadId: string): Promise<State> {
  const state = initialState([]);
  await catchUp(store, threadId, state, []);
  return state;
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
  const methods = METHODS.map((name) => [
    name,
    async (...args: unknown[]): Promise<unknown> => {
      try {
        return await Reflect.apply(store[name], store, args);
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

export function notFound(threadId: string): BridleError {
  return new BridleError('thread-not-found', `There is no thread "${threadId}" in this store.`, { threadId });
}
