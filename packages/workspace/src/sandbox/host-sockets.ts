import { readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { real } from '../boundary/guards.ts';
import { entriesOf, statOf } from '../boundary/scan.ts';

/** By inode and name, where the sockets that were bound under a relative name were found. */
let located = new Map<string, string[]>();

/**
 * The real paths of the unix sockets that programs outside the sandbox have bound. A read-only mount does not stop a
 * connection to one. Commands' own are not listed, because they belong to another network namespace.
 */
export function hostSockets(): string[] {
  const paths = new Set<string>();
  const relative = new Map<string, string[]>();
  const table = readFileSync('/proc/self/net/unix', 'utf8');
  // Each connection repeats its listener's name, so connected streams are left out.
  for (const [, type, state, inode, name = ''] of table.matchAll(/^\w+: \w+ \w+ \w+ (\w+) (\w+) +(\d+) ([^@].*)$/gm)) {
    if (state === '03' && type !== '0002') continue;
    if (isAbsolute(name)) paths.add(name);
    else relative.set(`${inode} ${name}`, located.get(`${inode} ${name}`) ?? inWorkingFolders(name));
  }
  located = relative;
  return [...paths, ...[...relative.values()].flat()].flatMap(real).filter((path) => statOf(path)?.isSocket());
}

function inWorkingFolders(name: string): string[] {
  const processes = entriesOf('/proc').filter((entry) => /^\d+$/.test(entry.name));
  const folders = new Set(processes.flatMap((entry) => real(`/proc/${entry.name}/cwd`)));
  return [...folders].flatMap((folder) => real(join(folder, name)));
}
