/** Proxies commonly close a connection that has been silent for 30 or 60 seconds. */
export const KEEP_ALIVE_MS = 15_000;

/** A stream that asks its generator for an item only when it is read. `signal` aborts when the client goes away. */
export function streamOf<Item>(generate: (signal: AbortSignal) => AsyncGenerator<Item>): ReadableStream<Item> {
  const closed = new AbortController();
  const items = generate(closed.signal);
  return new ReadableStream<Item>({
    async pull(controller): Promise<void> {
      const { done, value } = await items.next();
      if (closed.signal.aborted) return;
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => closed.abort(),
  });
}
