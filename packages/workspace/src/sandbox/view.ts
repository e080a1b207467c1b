import { contains } from '../boundary/paths.ts';

/**
 * One rule about a path and all below it. The most specific rule wins, and of two for one path the later.
 * `show` opens for reading what is hidden, and `lock` makes read-only what is writable: neither does anything else.
 */
export interface Rule {
  path: string;
  kind: 'write' | 'show' | 'lock' | 'hide';
  /** What commands find at the path in place of what is there. Only Linux can do that, and elsewhere it is hidden. */
  source?: string;
  /** For `hide`: a file that stands in for the hidden one. */
  standIn?: string;
}

export type Access = 'write' | 'read' | 'none';

/** A rule that makes a difference, and the access that the path would have had without it. */
export interface Layer extends Rule {
  access: Access;
  over: Access;
  /** The nearest layer above. */
  parent?: Layer;
}

const ACCESS = { write: 'write', show: 'read', lock: 'read', hide: 'none' } as const;

/** The file system as one command sees it: the rules that change something, outermost first. */
export function layers(base: Access, rules: readonly Rule[]): Layer[] {
  const result: Layer[] = [];
  for (const rule of rules.toSorted((a, b) => a.path.length - b.path.length)) {
    const parent = result.findLast((layer) => contains(layer.path, rule.path));
    // Below a folder that stands in for another, nothing of the original is there.
    const over = parent?.source ? 'none' : (parent?.access ?? base);
    const changes = {
      write: over !== 'write' || rule.source !== undefined,
      show: over === 'none',
      lock: over === 'write',
      hide: over !== 'none',
    }[rule.kind];
    if (changes) result.push({ ...rule, access: ACCESS[rule.kind], over, parent });
  }
  return result;
}
