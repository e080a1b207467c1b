import { BridleError, messageOf } from '../base/errors.ts';
import { type Json, MAX_DEPTH, toJson, tooDeep } from '../base/json.ts';
import type { InboxBody } from '../contracts/entry.ts';
import type { Store } from '../contracts/store.ts';
import type { Input } from '../contracts/thread.ts';
import { blobsOf } from './blobs.ts';
import { storeInput } from './content.ts';

type InputEntry = Extract<InboxBody, { type: 'input' }>;

interface Target {
  store: Store;
  threadId: string;
  /** Called before a file is stored and not otherwise, so that bad input leaves no empty thread behind. */
  create?(): Promise<unknown>;
}

/** Checks input and stores its files. */
export async function inputEntry(
  { store, threadId, create }: Target,
  when: InputEntry['when'],
  input: Input,
  data?: Json,
): Promise<InputEntry> {
  const stored = data === undefined ? {} : { data: storable(data, 'data') };
  const blobs = blobsOf(store, threadId);
  const put: typeof blobs.put = async (bytes) => {
    await create?.();
    return blobs.put(bytes);
  };
  return { type: 'input', when, content: await storeInput(input, { ...blobs, put }), ...stored };
}

/** A host's JSON as it will read back. */
export function storable<T>(value: T, name: string): T {
  try {
    if (tooDeep(value)) throw new Error(`it refers to itself or nests more than ${MAX_DEPTH} deep`);
    return toJson<T>(value);
  } catch (cause) {
    throw new BridleError('invalid-input', `The ${name} cannot be stored as JSON: ${messageOf(cause)}.`, { cause });
  }
}
