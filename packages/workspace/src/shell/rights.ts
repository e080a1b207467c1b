import type { Effect } from '@bridle/core';

/** What one call of `shell` may do. It travels in the call's effects, so what runs is what the gate saw. */
export interface Rights {
  readOnly: boolean;
  /** It only reads inside the roots, and will be held to that. */
  look: boolean;
  hosts: string[];
  /** Real paths to write that the sandbox would otherwise refuse. */
  paths: string[];
  /** The real paths of `.env` files. */
  revealed: string[];
}

/** `redirects` are the files that the line itself writes. They inform the gate, and grant nothing. */
export function effectsOf(root: string, rights: Rights, redirects: readonly (string | undefined)[]): Effect[] {
  const each = (kind: Effect['kind'], resources: readonly (string | undefined)[]): Effect[] =>
    resources.map((resource) => (resource === undefined ? { kind } : { kind, resource }));
  return [
    { kind: rights.readOnly ? 'read' : 'exec', resource: root },
    ...each('write', [...new Set([...redirects, ...rights.paths])]),
    // The second effect on a granted path tells it from a redirect's.
    ...each('exec', rights.paths),
    ...each('network', rights.hosts),
    ...each('read', rights.look ? [root] : rights.revealed),
  ];
}

export function rightsIn([first, ...rest]: readonly Effect[] = []): Rights {
  const all = (kind: Effect['kind']): string[] =>
    rest.flatMap((effect) => (effect.kind === kind && effect.resource) || []);
  const look = first?.kind === 'exec' && all('read').join() === first.resource;
  return {
    readOnly: first?.kind === 'read',
    look,
    hosts: all('network'),
    paths: all('exec'),
    revealed: look ? [] : all('read'),
  };
}
