const stops = new Set<() => Promise<void>>();

/** Calls `stop` on SIGTERM, until the returned function is called. */
export function stopOnSigterm(stop: () => Promise<void>): () => void {
  // First in line, so that a listener added with `once` is still there to be counted.
  if (stops.size === 0) process.prependListener('SIGTERM', onSigterm);
  stops.add(stop);
  return () => {
    stops.delete(stop);
    if (stops.size === 0) process.off('SIGTERM', onSigterm);
  };
}

/** Any listener turns off Node's default of ending the process. Unless the host listens too, that is only put off. */
async function onSigterm(): Promise<void> {
  const alone = process.listenerCount('SIGTERM') === 1;
  await Promise.allSettled([...stops].map((stop) => stop()));
  if (!alone) return;
  process.off('SIGTERM', onSigterm);
  process.kill(process.pid, 'SIGTERM');
}
