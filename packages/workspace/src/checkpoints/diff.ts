import { mkdir } from 'node:fs/promises';
import { isEnvFile } from '../boundary/sensitive.ts';
import { type Checkpoint, isStored, LINK_MODE, type Print, permissionsOf } from './checkpoint.ts';
import type { Found } from './compare.ts';
import type { Repository } from './repository.ts';

/** Git calls a larger file binary, and so does not spend minutes on it. */
const MAX_TEXT_FILE = '8m';

/** A unified diff from the checkpoint to the files as they were found. Their content is not kept. */
export async function diff(
  repository: Repository,
  { files }: Checkpoint,
  found: ReadonlyMap<string, Found>,
  signal?: AbortSignal,
): Promise<string> {
  const before = new Map<string, Print>();
  const after: string[] = [];
  const remarks: string[] = [];
  for (const [path, { print }] of [...found].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const was = files.get(path);
    if (was === print || isEnvFile(path)) continue;
    if ([was, print].some((each) => each && !isStored(each))) {
      remarks.push(remark(path, 'Not shown: the file is too large, or cannot be read.'));
    } else if (was && print && onlyPermissions(was, print)) {
      remarks.push(remark(path, `old mode ${was.split(' ')[0]}\nnew mode ${print.split(' ')[0]}`));
    } else {
      if (was) before.set(path, was);
      if (print) after.push(path);
    }
  }
  if (before.size + after.length === 0) return remarks.join('');

  return repository.withScratch(async (objects) => {
    await mkdir(objects);
    // In quotes, a colon in the path does not separate two.
    const alternate = JSON.stringify(repository.path('objects'));
    const options = { env: { GIT_OBJECT_DIRECTORY: objects, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternate }, signal };
    const [old, current] = [`${objects}/old`, `${objects}/current`];
    await repository.fill(before, { ...options, index: old });
    const tree = (await repository.git(['write-tree'], { ...options, index: old })).trim();
    const add = ['update-index', '--add', '--remove', '-z', '--stdin'];
    await repository.git(add, { ...options, index: current, input: after });
    const settings = [`core.bigFileThreshold=${MAX_TEXT_FILE}`];
    const patch = await repository.git(['diff-index', '--cached', '-p', tree], {
      ...options,
      index: current,
      settings,
    });
    return patch + remarks.join('');
  });
}

/** Whether the two differ only in permissions that git does not record. */
function onlyPermissions(a: Print, b: Print): boolean {
  const sameContent = a.split(' ')[1] === b.split(' ')[1] && ![a, b].some((print) => print.startsWith(LINK_MODE));
  return sameContent && ((permissionsOf(a) ^ permissionsOf(b)) & 0o100) === 0;
}

function remark(path: string, text: string): string {
  const name = (side: string): string => (/[\p{Cc}"\\]/u.test(path) ? JSON.stringify(side + path) : side + path);
  return `diff --git ${name('a/')} ${name('b/')}\n${text}\n`;
}
