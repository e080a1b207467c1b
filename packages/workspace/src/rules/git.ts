import { basename } from 'node:path/posix';
import type { Argument } from './script.ts';

/** A git command, split at its subcommand. */
export interface GitCommand {
  /** The folders of its `-C` options. */
  moves: string[];
  /** Whether it has options, such as `-c`, that change what git does. */
  isConfigured: boolean;
  name: string;
  options: string[];
  /** The words that are no options, up to `--`. A computed one is left out. */
  operands: string[];
  /** The words after `--`. */
  paths: string[];
}

const ALWAYS_READ =
  /^(status|log|diff|show|blame|annotate|grep|ls-files|ls-tree|rev-parse|rev-list|describe|shortlog|cat-file|merge-base|show-ref|for-each-ref|name-rev|check-ignore|check-attr|diff-(tree|index|files)|range-diff|cherry|count-objects|version)$/;
const LISTING = /^(-l|--list|--(no-)?(contains|merged)|--points-at)$/;
const LISTING_STYLE = /^(-[arvn]+\d*|--(all|remotes|verbose|show-current|sort|format|(no-)?color)(=.*)?)$/;
/** Options whose value is the next word. */
const WITH_VALUE: Record<string, RegExp> = {
  checkout: /^(-[a-z]*[bB]|--orphan)$/,
  switch: /^(-[a-z]*[cC]|--(force-)?create|--orphan)$/,
  merge: /^-[msXF]$/,
  stash: /^(-[a-z]*m|--message)$/,
  revert: /^-m$/,
  'cherry-pick': /^-[mX]$/,
  rebase: /^-[xXs]$/,
};

export function readGit([program, ...args]: Argument[]): GitCommand | undefined {
  if (basename(program ?? '') !== 'git') return undefined;
  const git: GitCommand = { moves: [], isConfigured: false, name: '', options: [], operands: [], paths: [] };
  let at = 0;
  for (; args[at]?.startsWith('-'); at++) {
    if (args[at] === '-C') git.moves.push(args[++at] ?? '');
    else if (!/^(--no-pager|-P|--no-optional-locks|--version)$/.test(args[at] ?? '')) git.isConfigured = true;
    if (args[at] === '-c') at++;
  }
  git.name = at < args.length ? (args[at] ?? '') : 'version';
  for (at++; at < args.length && args[at] !== '--'; at++) {
    const word = args[at];
    if (word === undefined) continue;
    (/^-./.test(word) ? git.options : git.operands).push(word);
    if (Object.hasOwn(WITH_VALUE, git.name) && WITH_VALUE[git.name]?.test(word)) at++;
  }
  git.paths = args.slice(at + 1).flatMap((word) => word ?? []);
  return git;
}

/** Whether a git command changes nothing. */
export function onlyReads({ name, options, operands }: GitCommand): boolean {
  const [first] = operands;
  const lists = options.some((option) => LISTING.test(option));
  switch (name) {
    case 'branch':
    case 'tag':
      return (lists || !first) && options.every((option) => LISTING.test(option) || LISTING_STYLE.test(option));
    case 'remote':
      return !first || first === 'get-url';
    case 'stash':
    case 'worktree':
      return first === 'list' || first === 'show';
    case 'submodule':
      return !first || first === 'status';
    case 'reflog':
      return !/^(expire|delete|drop|write)$/.test(first ?? '');
    default:
      return ALWAYS_READ.test(name) && !options.some((option) => /^(--output|-O|--open-files)/.test(option));
  }
}
