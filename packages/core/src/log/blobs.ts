import type { Blobs } from '../contracts/plugin.ts';
import type { Store } from '../contracts/store.ts';

/** A thread's blobs. An id comes from the content, so equal outputs look equal to the loop guard and are stored once. */
export function blobsOf(store: Store, threadId: string): Blobs {
  return {
    async put(data) {
      const bytes = typeof data === 'string' ? new TextEncoder().encode(data) : data;
      const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>));
      const id = Array.from(digest.subarray(0, 12), (byte) => byte.toString(16).padStart(2, '0')).join('');
      await store.putBlob(threadId, id, bytes);
      return id;
    },
    get: (id) => store.getBlob(threadId, id),
  };
}
