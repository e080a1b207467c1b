import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { withoutCommitted } from '../boundary/committed.ts';
import { gitSetting } from '../boundary/git-settings.ts';
import { real } from '../boundary/guards.ts';
import { localMachine } from '../machine/local.ts';
import { sharedFile } from './shared-file.ts';
import type { Rule } from './view.ts';

const STAND_IN = '# The sandbox hides this file. A command that names it asks the user, and then sees it.\n';

/**
 * Hides `.env` files. A readable note stands in for one, so that `grep -r` and `cp -r` go on, and git ignores it. One
 * that git tracks is unreadable instead, or git would commit the note. `isBare` says that git has no home folder.
 */
export async function hideEnvFiles(
  paths: readonly string[],
  isBare: boolean,
): Promise<{ rules: Rule[]; gitSettings: [string, string][] }> {
  const secrets = await withoutCommitted(paths);
  if (secrets.length === 0 && !isBare) return { rules: [], gitSettings: [] };
  const [config = ''] = real(join(homedir(), '.gitconfig'));
  const users = (name: string): Promise<string | undefined> => gitSetting(localMachine, config, name);
  const listFile = ((await users('excludesFile')) || '~/.config/git/ignore').replace(/^~/, homedir);
  const names = secrets.map(({ path }) =>
    basename(path).replace(/[\\*?[\]!# \n]/g, (sign) => (sign === '\n' ? '?' : `\\${sign}`)),
  );
  // Ours takes the place of the user's list.
  const ignored = sharedFile([await readFile(listFile, 'utf8').catch(() => ''), ...new Set(names), ''].join('\n'));
  const autocrlf = isBare && (await users('autocrlf'));
  return {
    rules: [
      { path: ignored, kind: 'show' },
      ...secrets.map(
        ({ path, tracked }): Rule => ({ path, kind: 'hide', standIn: tracked ? undefined : sharedFile(STAND_IN) }),
      ),
    ],
    gitSettings: [
      ['core.excludesFile', ignored],
      // The user's own list is out of sight, and a repository's settings can do no harm to a command that only looks.
      ...(isBare ? [['safe.directory', '*'] as [string, string]] : []),
      ...(autocrlf ? [['core.autocrlf', autocrlf] as [string, string]] : []),
    ],
  };
}
