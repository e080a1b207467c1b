import { BridleError, notFound } from '../base/errors.ts';
import { mintId } from '../base/ids.ts';
import type { Entry } from '../contracts/entry.ts';
import type { LogCache } from '../log/cache.ts';
import { decode, encode, foldTexts } from '../log/codec.ts';
import { fold } from '../log/fold.ts';
import { initialState } from '../log/state.ts';

const COPY_LEASE_MS = 60_000;

/**
 * Copies a thread's metadata, blobs and log up to the end of a step, and returns the copy's id.
 * A step with open calls is never copied, or both threads would run them.
 */
export async function fork(cache: LogCache, threadId: string, at: number | undefined): Promise<string> {
  const { store } = cache;
  const source = await store.get(threadId);
  if (!source) throw notFound(threadId);
  const all = (await cache.load(threadId)).texts;
  const entries = all.map((text, index) => decode(text, index + 1, threadId));
  const cut = cutFor(entries, at, threadId);
  // What the user sent or set while the last step was open still holds in the copy.
  const holds = (entry: Entry): boolean =>
    entry.type === 'run-start' ? entry.autonomy !== undefined : /^(input|cancel|autonomy)$/.test(entry.type);
  const texts = all.filter((_, index) => index < cut || (at === undefined && holds(entries[index] as Entry)));
  const state = foldTexts(initialState([]), texts, threadId);
  const status = state.status === 'running' ? 'waiting' : state.status;
  if (status !== state.status) texts.push(encode({ type: 'run-end', status: 'waiting' }, state.at));

  const id = mintId('thread');
  await store.create({ id, metadata: source.metadata });
  for (const blobId of await store.listBlobs(threadId)) {
    const data = await store.getBlob(threadId, blobId);
    if (data) await store.putBlob(id, blobId, data);
  }
  await store.claim(id, { owner: id, ms: COPY_LEASE_MS });
  if (texts.length > 0)
    await store.append(id, texts, { owner: id, position: 0, status: state.cancelledAt ? 'aborted' : status });
  await store.release(id, id);
  return id;
}

/** How many entries to keep. */
function cutFor(entries: Entry[], at: number | undefined, threadId: string): number {
  const state = initialState([]);
  /** By step number: the first position at which the step's calls were all settled. */
  const settledAt = new Map<number, number>();
  for (const entry of entries) {
    fold(state, entry, []);
    const number = state.step?.number ?? 0;
    if (state.task && !state.step?.open && !settledAt.has(number)) settledAt.set(number, entry.seq);
  }
  if (at === undefined) return state.step?.open ? state.step.seq - 1 : entries.length;
  const from = settledAt.get(at);
  if (from === undefined) {
    const message = `fork: at must be the number of a finished step, from 0 to ${Math.max(0, settledAt.size - 1)}, not ${at}.`;
    throw new BridleError('invalid-input', message, { threadId });
  }
  const beyond = entries.findIndex(
    (entry) => entry.seq > from && /^(step|task|input|deliver|screen|rewind|cancel|run-start)$/.test(entry.type),
  );
  return beyond < 0 ? entries.length : beyond;
}
