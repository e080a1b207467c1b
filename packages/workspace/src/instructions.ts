import type { Site } from './site.ts';

/** The workspace's section of the system prompt. Nothing in it varies between processes, so it keeps the cache. */
export function describeSite(
  { root, roots, sandbox, confinement, description }: Site,
  hosts: readonly string[] = [],
): string {
  const network = hosts.length > 0 ? `reach only ${hosts.join(', ')}` : 'have no network';
  const lines = [
    `Your workspace is ${root}. Relative paths start there. Keep scratch files in $TMPDIR.`,
    roots.length > 1 && `You may also use ${roots.slice(1).join(', ')}.`,
    sandbox === 'os' && `Commands run in a sandbox: they can write only in these folders, and ${network}.`,
    confinement?.requests === 'ask' && 'For more, such as a package registry, give shell hosts or paths.',
    description,
  ];
  return lines.filter(Boolean).join('\n');
}
