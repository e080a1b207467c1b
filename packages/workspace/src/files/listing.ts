import { join } from 'node:path/posix';
import { isHidden } from '../boundary/paths.ts';
import { NUL, records } from '../machine/records.ts';
import type { Site } from '../site.ts';

/** Hidden files are part of a project, but git's own are not. */
export const SEARCH_FLAGS = ['--hidden', '--glob', '!.git', '--sort', 'path'];

/** The real paths of the files under a folder. Links are listed only with `ignored`, and never followed. */
export async function* listFiles(
  site: Site,
  folder: string,
  { ignored, signal }: { ignored?: boolean; signal?: AbortSignal } = {},
): AsyncIterable<string> {
  const { ripgrep, walk } = site.machine;
  const names =
    ignored || !ripgrep ? walk(folder) : records(ripgrep(['--files', '-0', ...SEARCH_FLAGS], folder, signal), NUL);
  for await (const name of names) {
    const path = join(folder, typeof name === 'string' ? name : name.text);
    if (isListed(site, path)) yield path;
  }
}

export function isListed(site: Site, path: string): boolean {
  return !isHidden(site, path);
}
