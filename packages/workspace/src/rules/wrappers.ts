import { basename } from 'node:path/posix';
import type { Argument } from './script.ts';

/** Programs that run the command in their arguments. */
const WRAPPERS = new Set([
  ...['builtin', 'command', 'exec', 'env', 'time', 'timeout', 'nice', 'ionice', 'nohup', 'setsid', 'stdbuf', 'sudo'],
  ...['doas', 'runuser', 'xargs', 'parallel', 'watch', 'flock', 'chroot', 'unshare', 'taskset', 'chrt', 'strace'],
  ...['busybox', 'caffeinate', 'npx', 'pnpx', 'bunx', 'uvx'],
]);
const WITH_OPERANDS = new Set(['find', 'runuser', 'parallel', 'watch', 'flock', 'chroot', 'taskset', 'chrt']);
const SHELLS = new Set(['sh', 'bash', 'dash', 'zsh', 'ksh', 'ash', 'fish']);

export function isWrapper([name, first, ...rest]: Argument[]): boolean {
  const program = basename(name ?? '');
  if (program === 'command' && /^-[vV]$/.test(first ?? '')) return false;
  if (program === 'find') return [first, ...rest].some((word) => /^-(exec|ok)(dir)?$/.test(word ?? ''));
  if (/^(npm|pnpm|yarn|bundle)$/.test(program)) return first === 'exec' || first === 'dlx';
  return WRAPPERS.has(program) || (/^(uv|poetry)$/.test(program) && first === 'run');
}

/** Where the real command starts behind its wrappers, unless their options or operands leave that in doubt. */
export function commandStart(words: Argument[]): number | undefined {
  let start = 0;
  while (isWrapper(words.slice(start))) {
    const program = basename(words[start] ?? '');
    if (WITH_OPERANDS.has(program) || words[start + 1]?.startsWith('-')) return undefined;
    // A duration or a subcommand comes first.
    start += program === 'timeout' || !WRAPPERS.has(program) ? 2 : 1;
    while (/^[^-].*=/s.test(words[start] ?? '')) start++;
    if (words[start]?.startsWith('-')) return undefined;
  }
  return start;
}

/** `timeout 60 npm test` needs no rule beyond the one for `npm test`. */
export function withoutHarmlessWrappers(words: Argument[]): Argument[] {
  let start = 0;
  for (;;) {
    const [name, first] = [words[start], words[start + 1] ?? '-'];
    if (name === 'timeout' && /^[\d.]+[smh]?$/.test(first) && start + 2 < words.length) start += 2;
    else if ((name === 'nice' || name === 'nohup') && !first.startsWith('-')) start += 1;
    else return words.slice(start);
  }
}

/** The text that a command hands to a shell. An undefined item is text that cannot be seen from here. */
export function scriptsRunBy([name, ...args]: Argument[]): Argument[] {
  const program = basename(name ?? '');
  const operands = args.filter((word) => !word?.startsWith('-'));
  const after = (flag: RegExp): Argument[] => {
    const at = args.findIndex((word) => flag.test(word ?? ''));
    return at < 0 ? [] : args.slice(at + 1).filter((word) => !word?.startsWith('-'));
  };
  const readsInput = operands.length === 0 || operands[0] === undefined || /^\/(dev|proc)\//.test(operands[0]);

  if (SHELLS.has(program)) {
    // Options after a script's name are the script's.
    if (!readsInput && /^[^-+]/.test(args[0] ?? '')) return [];
    const texts = after(/^-[a-z]*c[a-z]*$/i);
    // With `-o errexit` and the like, the script is not the first operand.
    if (texts.length > 0) return args.some((word) => /^[-+]\w*o$/i.test(word ?? '')) ? texts : texts.slice(0, 1);
    if (args[0] === '--version') return [];
    return readsInput || args.some((word) => /^[-+]\w*[so]/i.test(word ?? '')) ? [undefined] : [];
  }
  switch (program) {
    case 'eval':
      return [args.includes(undefined) ? undefined : args.slice(args[0] === '--' ? 1 : 0).join(' ')];
    case 'source':
    case '.':
      return args.length > 0 && readsInput ? [undefined] : [];
    case 'trap':
      return operands.slice(0, 1);
    case 'watch':
    case 'parallel':
      return operands;
    case 'su':
    case 'runuser':
    case 'flock':
    case 'script':
    case 'npx':
      return after(/^(-[a-z]*c|--command|--call)$/).slice(0, 1);
    case 'env':
      return args.some((word) => /^(-\w*S|--s)/.test(word ?? '')) ? [undefined] : [];
    // These give a command another name.
    case 'alias':
    case 'hash':
    case 'enable':
      return args.length > 0 ? [undefined] : [];
    // These take names of variables, and bash runs a substitution that it finds in a name's index.
    case 'printf':
    case 'test':
    case '[':
      return args.includes('-v') ? [undefined] : [];
    case 'let':
      return [undefined];
    case 'read':
    case 'declare':
    case 'typeset':
    case 'local':
    case 'unset':
      return args.some((word) => word === undefined || word.includes('[')) ? [undefined] : [];
    default:
      return [];
  }
}
