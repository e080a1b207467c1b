import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isInside, routeTo } from '../files/folder.ts';
import type { Warn } from '../files/warnings.ts';
import type { Paths } from './rule.ts';

const MAX_FOLDERS = 5000;
const MAX_PATHS = 200;
/** People deny these to save tokens. Hidden from commands, they would break every build. */
const BUILT_WITH =
  /^(\.git|node_modules|vendor|\.?venv|__pycache__|dist|build|out|target|coverage|\.next|\.cache)$|[.-]lock(\.\w+)?$|^go\.sum$/;

/** The files and folders that exist now and that the rules cover. Patterns are searched for only under `root`. */
export async function hiddenPaths(rules: Paths[], root: string, warn: Warn): Promise<string[]> {
  const whole = ({ start, covers }: Paths): boolean => covers(start);
  const needed = (path: string): boolean =>
    isInside(path, root) ||
    (isInside(root, path) ? routeTo(root, path) : basename(path)).split('/').some((name) => BUILT_WITH.test(name));
  const found = new Set(
    rules.flatMap((rule) => (whole(rule) && existsSync(rule.start) && !needed(rule.start) ? [rule.start] : [])),
  );
  const patterns = rules.filter((rule) => !whole(rule));
  const leadsToMatch = (folder: string): boolean =>
    patterns.some(({ start }) => isInside(start, folder) || isInside(folder, start));

  const queue = leadsToMatch(root) ? [root] : [];
  for (const [index, folder] of queue.entries()) {
    if (index === MAX_FOLDERS || found.size > MAX_PATHS) break;
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (BUILT_WITH.test(entry.name) || entry.isSymbolicLink() || found.has(path)) continue;
      if (patterns.some(({ covers }) => covers(path))) found.add(path);
      else if (entry.isDirectory() && leadsToMatch(path)) queue.push(path);
    }
  }
  if (queue.length > MAX_FOLDERS || found.size > MAX_PATHS) {
    const limits = `${MAX_PATHS} paths, in the first ${MAX_FOLDERS} folders`;
    warn(root, `Read rules hide at most ${limits}, from searches and commands. Deny whole folders instead.`);
  }
  return [...found].slice(0, MAX_PATHS);
}
