import { join, resolve } from 'node:path';
import { gitFolderRefusal, neverGranted } from '../boundary/grants.ts';
import { findGuards, real } from '../boundary/guards.ts';
import { contains, shown } from '../boundary/paths.ts';
import { repositoryOf } from '../boundary/repository.ts';
import { type GitCommand, onlyReads, readGit } from '../rules/git.ts';
import type { Script } from '../rules/script.ts';
import type { Confinement, Site } from '../site.ts';
import { changesSettings, gitQuery, SETS_UPSTREAM } from './git-query.ts';
import { runCommand } from './run.ts';

const WRITES_REPOSITORY =
  /^(add|am|bisect|branch|checkout|cherry-pick|commit|fetch|gc|merge|mv|notes|pull|push|rebase|reflog|remote|reset|restore|revert|rm|stash|submodule|switch|tag|update-index|update-ref|worktree|write-tree|commit-tree)$/;
const QUERY_TIMEOUT_MS = 20_000;
const MAX_GIT_COMMANDS = 20;

/** What the git commands of a line must write that the sandbox would refuse. */
export interface GitNeeds {
  /** Without these git would fail, or stop halfway. */
  paths: string[];
  /** Its `config` files. Without these git does the rest, and may report success. */
  settings: string[];
}

/** It throws, in words for the model, if a command would stop halfway at a file that is never granted. */
export async function gitNeeds(site: Site, confinement: Confinement, cwd: string, script: Script): Promise<GitNeeds> {
  const needs: GitNeeds = { paths: [], settings: [] };
  const isInside = (path: string): boolean => site.roots.some((root) => contains(root, path));
  for (const { git, folder } of gitCommands(cwd, script).slice(0, MAX_GIT_COMMANDS)) {
    const repository = isInside(folder) ? repositoryOf(folder) : undefined;
    if (!repository || !(WRITES_REPOSITORY.test(git.name) || changesSettings(git))) continue;
    const { top, common } = repository;
    const refuse = (path: string, why: string): never => {
      throw new Error(
        `git ${git.name} was not run. It would change ${shown(site, path)}, which is never granted, because ${why}`,
      );
    };
    if (!isInside(common)) {
      const why = await gitFolderRefusal(confinement.limits(), common);
      if (why) refuse(common, why);
      needs.paths.push(common);
    }
    if (git.name === 'pull' && !isInside(top)) {
      throw new Error(
        'git pull was not run, because it may change files outside the workspace. Use git fetch, then git merge.',
      );
    }

    const names = await ask(site, folder, gitQuery(git, confinement.requests === 'ask'));
    if (changesSettings(git) || names.includes(SETS_UPSTREAM)) needs.settings.push(join(common, 'config'));
    const files = names.filter((name) => name !== SETS_UPSTREAM).map((name) => join(top, name));
    if (files.length === 0) continue;
    const outside = files.find((file) => !isInside(file));
    if (outside) {
      throw new Error(
        `git ${git.name} was not run, because it would stop halfway at ${outside}, outside the workspace. Limit it to the workspace with "-- .", or ask the user to run it.`,
      );
    }
    const guards = await findGuards(site.roots);
    for (const file of files.filter((file) =>
      [...guards.readOnly, ...guards.watched].some((guard) => contains(guard, file)),
    )) {
      const why = await neverGranted(confinement.limits(), guards, file);
      // A pull lists every guarded file, since what it will change is not known yet.
      if (!why) needs.paths.push(file);
      else if (git.name !== 'pull') refuse(file, why);
    }
  }
  return needs;
}

/** The git commands that may write, each with the folder that it most likely runs in. */
function gitCommands(cwd: string, { candidates }: Script): { git: GitCommand; folder: string }[] {
  let current = cwd;
  return candidates.flatMap((words) => {
    if (words[0] === 'cd') current = resolve(current, words[1] ?? '.');
    const git = readGit(words);
    return git && !onlyReads(git) ? real(resolve(current, ...git.moves)).map((folder) => ({ git, folder })) : [];
  });
}

/** Git runs read-only in the sandbox, because a command may have configured the repository. */
async function ask(site: Site, cwd: string, query: string | undefined): Promise<string[]> {
  if (!query) return [];
  const chunks: Buffer[] = [];
  const launch = { readOnly: true, cwd, timeoutMs: QUERY_TIMEOUT_MS };
  await runCommand(site, `exec 2>/dev/null; ${query}`, launch, (chunk) => chunks.push(Buffer.from(chunk)));
  return [...new Set(Buffer.concat(chunks).toString().split('\0'))].filter(Boolean);
}
