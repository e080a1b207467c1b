import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { FileChange, Plugin } from '@bridle/core';
import { createPatch } from 'diff';

const read = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '');

/** A plugin that keeps each file as it was before the agent's first write to it, to show the diff at the end. */
export function differ(root: string): Plugin & { diff(change: FileChange): string } {
  const before = new Map<string, string>();
  return {
    name: 'differ',
    beforeTool({ effects = [] }): undefined {
      for (const { kind, resource } of effects) {
        if (kind === 'write' && resource && !before.has(relative(root, resource)))
          before.set(relative(root, resource), read(resource));
      }
    },
    diff({ path, kind }) {
      const original = before.get(join(path));
      if (original === undefined) return `${path} was ${kind} by a command`;
      return createPatch(path, original, read(join(root, path)))
        .split('\n')
        .slice(2)
        .join('\n');
    },
  };
}
