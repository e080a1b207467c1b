import type { Entry } from '@bridle/core';

/** The hosts that have been approved for a thread. They are in its log, so they outlive the host. */
export function reduceHosts(hosts: readonly string[], entry: Entry): readonly string[] {
  // A rewind takes approvals back, and asking again costs little.
  if (entry.type === 'rewind') return [];
  const granted = entry.type === 'plugin' && (entry.data as { hosts?: string[] } | null)?.hosts;
  return granted ? [...new Set([...hosts, ...granted])] : hosts;
}
