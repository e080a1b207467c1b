import { type Dirent, lstatSync, readdirSync, type Stats } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { CONFIGURATION, isEnvFile } from './sensitive.ts';

const MAX_REMEMBERED = 200_000;
const FOLDERS_PER_TURN = 500;
/** A folder that changed this recently could change again within the same tick of its file system's clock. */
const SETTLED_MS = 2000;

/** What a search of a folder found, as absolute paths. */
export interface Found {
  envFiles: string[];
  configuration: string[];
  /** Entries named `.git`: folders, and the files of worktrees and submodules. */
  gitEntries: string[];
  /** Folders that cannot be searched, though their owner could still reach what is in them. */
  shut: string[];
}

interface Listing {
  ino: number;
  ctimeMs: number;
  folders: string[];
  finds: [keyof Found, string][];
}

const listings = new Map<string, Listing>();

/**
 * Finds what needs guarding, down to `depth` levels and outside `node_modules`. It runs before every command, so a
 * folder is read again only if its entries have changed.
 */
export async function scan(top: string, depth: number): Promise<Found> {
  const found: Found = { envFiles: [], configuration: [], gitEntries: [], shut: [] };
  let visited = 0;
  let level = [top];
  for (let down = 0; down < depth && level.length > 0; down++) {
    const next: string[] = [];
    for (const folder of level) {
      if (++visited % FOLDERS_PER_TURN === 0) await setImmediate();
      const { folders = [], finds = [] } = list(folder) ?? {};
      for (const path of folders) next.push(path);
      for (const [kind, path] of finds) found[kind].push(path);
    }
    level = next;
  }
  return found;
}

/** Undefined if nothing is there, or if the host may not look. */
export function statOf(path: string): Stats | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    // Node's module loader stops following links while the process's latest stat is of a socket or a pipe. The next
    // import of a package that pnpm installed would then miss its dependencies.
    if (stats?.isSocket() || stats?.isFIFO()) lstatSync('/');
    return stats;
  } catch {
    return undefined;
  }
}

/** Whether a folder's permissions keep the host out, and a command could change them back. */
export function isShut(stats: Stats | undefined): boolean {
  return stats !== undefined && stats.uid !== 0 && stats.uid === process.geteuid?.() && (stats.mode & 0o500) !== 0o500;
}

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function list(folder: string): Listing | undefined {
  const stats = statOf(folder);
  if (!stats?.isDirectory()) return undefined;
  const { ino, ctimeMs } = stats;
  const known = listings.get(folder);
  if (known?.ino === ino && known.ctimeMs === ctimeMs) return known;

  const listing: Listing = { ino, ctimeMs, folders: [], finds: [] };
  if (isShut(stats)) listing.finds.push(['shut', folder]);
  for (const entry of entriesOf(folder)) {
    const [name, path] = [entry.name.toLowerCase(), `${folder === '/' ? '' : folder}/${entry.name}`];
    if (name === '.git') {
      listing.finds.push(['gitEntries', path]);
      continue;
    }
    if (CONFIGURATION.includes(name)) listing.finds.push(['configuration', path]);
    if (entry.isDirectory()) {
      if (name !== 'node_modules') listing.folders.push(path);
    } else if (name.startsWith('.env') && isEnvFile(name)) listing.finds.push(['envFiles', path]);
  }
  if (listings.size >= MAX_REMEMBERED) listings.clear();
  if (Date.now() - ctimeMs > SETTLED_MS) listings.set(folder, listing);
  return listing;
}
