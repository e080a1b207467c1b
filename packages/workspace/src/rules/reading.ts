import { onlyReads, readGit } from './git.ts';
import type { Argument, Script } from './script.ts';

export const BUILTINS = new Set(['cd', 'pwd', 'echo', 'printf', 'true', 'false', 'test', '[', ':']);

/** Programs that only read, with the options that would make one do more. */
const READERS = new Map<string, RegExp | undefined>([
  ...[
    ...BUILTINS,
    ...['cat', 'head', 'wc', 'ls', 'grep', 'egrep', 'fgrep', 'cut', 'tr', 'nl', 'tac', 'rev', 'diff', 'cmp', 'comm'],
    ...['stat', 'du', 'basename', 'dirname', 'realpath', 'readlink', 'jq', 'od', 'hexdump', 'strings', 'column'],
    ...['paste', 'fold', 'expand', 'seq', 'md5sum', 'sha1sum', 'sha256sum', 'cksum', 'zcat', 'uniq', 'xargs', 'git'],
  ].map((name) => [name, undefined] as const),
  ['tail', /^(-\w*[fF]|--follow)/],
  ['file', /^(-\w*C|--compile)/],
  ['tree', /^-\w*[oR]/],
  ['sort', /^(-\w*o|--o|--compress)/],
  ['rg', /^--(pre|hostname-bin)(=|$)/],
  ['find', /^-(delete|fprint|fls|ok)/],
  ['xxd', /^-r/],
  ['sed', /^(-\w*[if]|--(i|f))/],
  ['awk', /^-[fiEl]|system|getline|print[^;}]*[>|]/],
]);

const SED_ADDRESS = /\/(\\.|[^/\\])*\/I?/g;
const SED_SUBSTITUTION = /s([/|#,@:])(?:\\.|(?!\1)[^\\])*\1(?:\\.|(?!\1)[^\\])*\1[gpiI\d]*/g;
const MAX_WORD_LENGTH = 2000;
const MAX_WORDS = 500;

/**
 * The simple commands of a line, those that `xargs` and `find` run included, if all of them only read. It is a guess
 * that saves an approval: the sandbox holds the line to it.
 */
export function readingCommands({ commands, writes, unclear }: Script): Argument[][] | undefined {
  const words = commands.flat();
  if (words.length > MAX_WORDS || words.some((word) => (word?.length ?? 0) > MAX_WORD_LENGTH)) return undefined;
  const all = commands.flatMap(withInner);
  return !unclear && writes.length === 0 && all.length > 0 && all.every(reads) ? all : undefined;
}

function withInner(words: Argument[]): Argument[][] {
  if (words[0] === 'xargs') {
    let at = 1;
    while (words[at]?.startsWith('-')) at += /^-[nILPds]$/.test(words[at] ?? '') ? 2 : 1;
    return [words.slice(0, at), ...(at < words.length ? withInner(words.slice(at)) : [])];
  }
  const start = words[0] === 'find' ? words.findIndex((word) => /^-exec(dir)?$/.test(word ?? '')) : -1;
  if (start < 0) return [words];
  const length = words.slice(start).findIndex((word) => word === ';' || word === '+');
  const end = length < 0 ? words.length : start + length;
  return [...withInner(words.slice(start + 1, end)), ...withInner([...words.slice(0, start), ...words.slice(end + 1)])];
}

function reads(words: Argument[]): boolean {
  const [name = '', ...args] = words;
  if (!READERS.has(name) || args.some((word) => READERS.get(name)?.test(word ?? ''))) return false;
  const operands = args.filter((word) => !word?.startsWith('-'));
  if (name === 'git') {
    const git = readGit(words);
    return git !== undefined && !git.isConfigured && onlyReads(git);
  }
  if (name === 'sed') {
    const given = args.filter((_, index) => /^-\w*e$/.test(args[index - 1] ?? ''));
    return (
      !args.some((word) => word?.startsWith('--expression')) &&
      (given.length > 0 ? given : operands.slice(0, 1)).every(onlyPrints)
    );
  }
  // A second operand is where the output goes.
  return (name !== 'uniq' && name !== 'xxd') || operands.filter((word) => !/^\d+$/.test(word ?? '')).length <= 1;
}

function onlyPrints(script: Argument): boolean {
  // Addresses go first where one starts the script, since `/s/` could be taken for the start of a substitution.
  const rest = script
    ?.replace(/^\/(\\.|[^/\\])*\/(,\/(\\.|[^/\\])*\/)?/, '')
    .replace(SED_SUBSTITUTION, '')
    .replace(SED_ADDRESS, '');
  return rest !== undefined && /^[\d\s,;$!~+{}pdqn=]*$/.test(rest);
}
