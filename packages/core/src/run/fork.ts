import { BridleError, notFound } from '../base/errors.ts';
import { mintId } from '../base/ids.ts';
import { cutShort } from '../calls/results.ts';
import type { Entry } from '../contracts/entry.ts';
import type { LogCache } from '../log/cache.ts';
import { decode, encode, foldStored, foldTexts } from '../log/codec.ts';
import { initialState, openCalls } from '../log/state.ts';

const COPY_LEASE_MS = 60_000;

/**
 * Copies a thread's metadata, blobs and log up to the end of a step, and returns the copy's id.
 * No call is copied open, or both threads would run it.
 */
export async function fork(cache: LogCache, threadId: string, at: number | undefined): Promise<string> {
  const { store } = cache;
  const source = await store.get(threadId);
  if (!source) throw notFound(threadId);
  const { texts: all } = await cache.load(threadId);
  const texts = at === undefined ? wholeCopy([...all], threadId) : all.slice(0, endOfStep(all, at, threadId));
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

function wholeCopy(texts: string[], threadId: string): string[] {
  const state = foldTexts(initialState([]), texts, threadId);
  const { step, replacing } = state;
  if (!step?.open) return texts;
  // A tool that has acted and now waits is closed in the copy. Without its step, the model would call it again.
  if (step.calls.some(({ phase, once }) => phase === 'suspended' || once))
    return [
      ...texts,
      ...openCalls(state).map((call) => encode(cutShort(call, 'this is a copy of its thread'), state.at)),
    ];
  // What the user sent or set while the step was open still holds.
  const held = texts.slice(step.seq).flatMap((text) => {
    const entry: Entry = JSON.parse(text);
    if (replacing && entry.type === 'input' && entry.when === 'next') return JSON.stringify({ ...entry, when: 'now' });
    return /^(input|cancel|autonomy)$/.test(entry.type) || (entry.type === 'run-start' && entry.autonomy) ? text : [];
  });
  return [...texts.slice(0, step.seq - 1), ...held];
}

/** How many entries to keep for a copy through step `at`. */
function endOfStep(texts: string[], at: number, threadId: string): number {
  const entries = texts.map((text, index) => decode(text, index + 1, threadId));
  const state = initialState([]);
  /** By step number: the first position at which the step's calls were all settled. */
  const settledAt = new Map<number, number>();
  for (const entry of entries) {
    foldStored(state, entry, threadId, []);
    const number = state.step?.number ?? 0;
    if (state.task && !state.step?.open && !settledAt.has(number)) settledAt.set(number, entry.seq);
  }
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
