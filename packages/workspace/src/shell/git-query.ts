import { CONFIGURATION } from '../boundary/sensitive.ts';
import { quote } from '../machine/machine.ts';
import type { GitCommand } from '../rules/git.ts';

/** What a query prints if the command will record an upstream branch. No file has this name. */
export const SETS_UPSTREAM = '/upstream';

const MAX_ANSWER_BYTES = 10_000_000;
const FUNCTIONS = `
changed() { git diff --name-only -z --no-renames --no-relative --no-ext-diff "$@"; }
picked() { case $1 in *..*) changed "$1" --;; *) changed "$1^" "$1" --;; esac; }
tracks() { printf '${SETS_UPSTREAM}\\0'; }
remote() { git show-ref -q --verify "refs/remotes/$1" && tracks; }
guess() { b=$(git for-each-ref --count=1 --format='%(refname)' "refs/remotes/*/$1"); [ -n "$b" ] && tracks && changed HEAD "$b" --; }`;

/** Whether a git command's purpose is to write the repository's `config`. */
export function changesSettings({ name, options, operands }: GitCommand): boolean {
  const has = (pattern: RegExp): boolean => options.some((option) => pattern.test(option));
  const [first = ''] = operands;
  switch (name) {
    case 'config':
      if (has(/^(--(global|system|file|get|list)|-[fl]$)/) || first === 'get' || first === 'list') return false;
      return operands.length > 1 || has(/^--(unset|remove-section)/);
    case 'remote':
      return /^(add|rm|remove|rename|set-url|set-branches)$/.test(first);
    case 'branch':
      return has(/^(-[umMt]$|--(set-upstream|unset-upstream|move|track))/);
    case 'checkout':
    case 'switch':
      return has(/^(-t$|--track)/);
    case 'push':
      return has(/^(-[a-z]*u|--set-upstream)/);
    case 'submodule':
      return /^(add|init|deinit|sync)$/.test(first) || has(/^--init$/);
    default:
      return false;
  }
}

/**
 * A script that prints the tracked files that a git command would rewrite, from the top of the repository and with a
 * NUL after each. Undefined if it rewrites none. With `generous`, a pull counts every file of configuration.
 */
export function gitQuery(git: GitCommand, generous: boolean): string | undefined {
  const steps = stepsFor(git, generous);
  return steps.length > 0 ? `${FUNCTIONS}\n{ ${steps.join('; ')}; } | head -c ${MAX_ANSWER_BYTES}` : undefined;
}

function stepsFor({ name, options, operands, paths }: GitCommand, generous: boolean): string[] {
  const has = (pattern: RegExp): boolean => options.some((option) => pattern.test(option));
  const words = (list: readonly string[]): string => list.map(quote).join(' ');
  const revisions = operands.map((word) => quote(word === '-' ? '@{-1}' : word));
  const [first, second] = revisions;
  const uncommitted = 'changed HEAD --';
  if (has(/^--(abort|skip|continue)$/)) {
    const rest = name === 'rebase' ? ['changed HEAD ORIG_HEAD --'] : [];
    return has(/^--continue$/) ? rest : [uncommitted, ...rest];
  }
  switch (name) {
    case 'checkout':
    case 'switch': {
      if (paths.length > 0) return [`changed ${first ?? ''} -- ${words(paths)}`];
      const forced = has(/^(-[a-z]*f|--force$|--discard-changes)/) ? [uncommitted] : [];
      if (!first) return forced;
      const asPaths = `changed -- ${words(operands)}`;
      if (second) return [`changed ${first} -- ${words(operands.slice(1))} || ${asPaths}`];
      const isNew = has(/^(-[a-z]*[bBcC]|--(force-)?create)$/) && !has(/^--no-track$/);
      return [
        ...forced,
        `changed HEAD ${first} -- || guess ${first} || ${asPaths}`,
        ...(isNew ? [`remote ${first}`] : []),
      ];
    }
    case 'branch':
      return second && options.length === 0 ? [`remote ${second}`] : [];
    case 'restore': {
      if (has(/^(-S|--staged)$/) && !has(/^(-W|--worktree)$/)) return [];
      const named = [...operands, ...paths];
      const given = has(/^(-s|--source)$/)
        ? named.shift()
        : options.find((option) => option.startsWith('--source='))?.slice(9);
      return [`changed ${quote(given ?? 'HEAD')} -- ${words(named)}`];
    }
    case 'reset':
      return has(/^--(hard|keep|merge)$/) ? [`changed ${first ?? 'HEAD'} --`] : [];
    case 'stash': {
      const [action = 'push', ...named] = operands;
      const stash = quote(/^\d+$/.test(named[0] ?? '0') ? `stash@{${named[0] ?? 0}}` : (named[0] as string));
      const untracked = has(/^(-[a-z]*[ua]|--include-untracked|--all)/);
      if (action === 'pop' || action === 'apply')
        return [`picked ${stash}`, `git ls-tree -rz --name-only --full-tree ${stash}^3`];
      if (action !== 'push' && action !== 'save') return [];
      const limit = words(action === 'push' ? [...named, ...paths] : []);
      return [
        `changed HEAD -- ${limit}`,
        ...(untracked ? [`git ls-files -zo --exclude-standard --full-name -- ${limit || ':/'}`] : []),
      ];
    }
    case 'merge':
      return (first ? revisions : ["'@{u}'"]).map((revision) => `changed HEAD...${revision} --`);
    case 'pull': {
      const guarded = words(CONFIGURATION.flatMap((entry) => [`:(glob)**/${entry}`, `:(glob)**/${entry}/**`]));
      return ["changed 'HEAD...@{u}' --", ...(generous ? [`git ls-files -z --full-name -- ${guarded}`] : [])];
    }
    case 'rebase':
      return (first ? revisions : ["'@{u}'"]).map((revision) => `changed HEAD ${revision} --`);
    case 'cherry-pick':
    case 'revert':
      return revisions.map((revision) => `picked ${revision}`);
    case 'rm':
      return has(/^--cached$/) ? [] : [`git ls-files -z --full-name -- ${words([...operands, ...paths])}`];
    default:
      return [];
  }
}
