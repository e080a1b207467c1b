import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { parse } from 'unbash';
import { isInside, routeTo } from '../files/folder.ts';
import { fitsWildcards, globMatcher } from '../files/glob.ts';
import { matcher } from '../modes/tool-names.ts';

/** One permission rule in Claude Code's syntax, with the place that gives its paths their meaning. */
export interface PermissionRule {
  /** What happens to a call that it covers. Deny beats ask, and ask beats allow. */
  decision: 'allow' | 'ask' | 'deny';
  /** Such as `Bash(git push *)`, `Read(./secrets/**)`, `WebFetch(domain:example.com)` or `mcp__github`. */
  text: string;
  /** The folder that its relative paths start at. */
  base: string;
}

/** What a rule looks at in a call. */
export interface Subject {
  toolName: string;
  input: Record<string, unknown>;
  reads: string[];
  writes: string[];
  /** The words of a command, as paths. */
  named: string[];
}

export interface CompiledRule extends PermissionRule {
  covers(subject: Subject): boolean;
  /** The same rule for the workspace, which understands a command line better than a pattern can. */
  commands?: string[];
  /** What a `Read` rule covers. `start` is the deepest folder or file that holds all of it. */
  reading?: Paths;
}

export interface Paths {
  start: string;
  covers(path: string): boolean;
}

const MAX_RULE_LENGTH = 10_000;
const RULE = /^([\w*][\w.*-]*) ?(?:\((.*)\))?$/s;
const READERS = ['read_file', 'list_dir', 'glob', 'grep'];
const WRITERS = ['edit_file', 'write_file'];
const FAMILIES = new Map([
  ['read', READERS],
  ['edit', WRITERS],
]);

/** Throws, with the cause, for a rule that cannot be honoured. One that narrows is never read as less than it says. */
export function compileRule(rule: PermissionRule): CompiledRule {
  if (rule.text.length > MAX_RULE_LENGTH) throw new Error(`it has over ${MAX_RULE_LENGTH} characters`);
  // Text pasted from a page brings no-break and zero-width spaces.
  const typed = rule.text.replace(/\p{Zs}/gu, ' ').replace(/[\u200b\u2060\ufeff]/g, '');
  const [, name, inner = ''] = RULE.exec(typed.trim()) ?? [];
  if (!name) throw new Error('write it as Tool or Tool(pattern)');
  const [tool, pattern, widens] = [name.toLowerCase(), inner.trim(), rule.decision === 'allow'];
  const named = matcher(name);
  const isTool = ({ toolName }: Subject): boolean => FAMILIES.get(tool)?.includes(toolName) ?? named(toolName);
  const only = (test: (subject: Subject) => boolean): CompiledRule => ({
    ...rule,
    covers: (subject) => isTool(subject) && test(subject),
  });

  if (['', '*', ':*'].includes(pattern)) return only(() => true);
  switch (tool) {
    case 'bash':
      return { ...rule, ...commandRule(pattern, widens) };
    case 'read':
    case 'grep':
    case 'glob': {
      const paths = pathsOf(pattern, rule.base, widens);
      if (widens) return only(({ reads }) => reads.length > 0 && reads.every(paths.covers));
      // An edit's preview and errors show the file too.
      const covers = ({ toolName, reads, writes, named }: Subject): boolean =>
        [...reads, ...named, ...(WRITERS.includes(toolName) ? writes : [])].some(paths.covers);
      return { ...rule, covers, reading: paths };
    }
    case 'edit':
    case 'multiedit':
    case 'write': {
      const { covers } = pathsOf(pattern, rule.base, widens);
      if (widens) return only(({ writes }) => writes.length > 0 && writes.every(covers));
      return { ...rule, covers: ({ writes }) => writes.some(covers) };
    }
    case 'webfetch': {
      const domain = /^domain:\s*(\S+)$/i.exec(pattern)?.[1]?.toLowerCase() ?? URL.parse(pattern)?.hostname;
      if (!domain || (widens && !/^domain:/i.test(pattern))) break;
      const fits = (host: unknown): boolean => fitsWildcards(domain, String(host).toLowerCase().replace(/\.$/, ''));
      const fetches = only(({ input }) => fits(URL.parse(String(input.url))?.hostname)).covers;
      const asksFor = ({ toolName, input }: Subject): boolean =>
        toolName === 'shell' && [input.hosts ?? []].flat().some(fits);
      return { ...rule, covers: (subject) => fetches(subject) || (!widens && asksFor(subject)) };
    }
    case 'agent':
    case 'task':
    case 'skill': {
      const wanted = pattern.toLowerCase().replace(/[ :]\*$/, '');
      return only(({ input }) => fitsWildcards(wanted, String(input.agent ?? input.name).toLowerCase()));
    }
  }
  if (widens) throw new Error('Bridle cannot allow that part of the tool');
  return only(() => true);
}

function commandRule(pattern: string, widens: boolean): Pick<CompiledRule, 'covers' | 'commands'> {
  const spaced = pattern.replace(/:\*$/, ' *');
  const commands = [
    // In Claude Code a last * also covers further words.
    /\S\*$/.test(spaced) ? `${spaced} *` : spaced,
    ...(!widens && spaced !== pattern ? [`${pattern} *`] : []),
  ].filter(isOneCommand);
  const lineOf = ({ toolName, input }: Subject): string => (toolName === 'shell' ? String(input.command).trim() : '');
  if (widens) {
    if (commands.length > 0) return { commands, covers: () => false };
    if (pattern.includes('*')) throw new Error('a pattern that allows must be one command');
    return { covers: (subject) => lineOf(subject) === pattern };
  }
  // There a * spans words too, as in `*--force*` or `curl * | sh`.
  const squeeze = (text: string): string => text.replace(/\s+/g, ' ').replace(/ ?([|&;<>]) ?/g, '$1');
  const wanted = squeeze(spaced);
  return {
    commands,
    covers(subject) {
      const line = squeeze(lineOf(subject));
      const pieces = line ? [line, ...line.split(/&&|\|\||;/)] : [];
      return pieces.some((piece) => fitsWildcards(wanted, piece) || fitsWildcards(wanted, `${piece} `));
    },
  };
}

function isOneCommand(pattern: string): boolean {
  const { commands, errors } = parse(pattern);
  const command = commands[0]?.command;
  return (
    !errors?.length && commands.length === 1 && command?.type === 'Command' && !!command.name && !command.redirects[0]
  );
}

/** As in .gitignore, with `//` for the root of the file system and `~/` for the home folder. */
function pathsOf(typed: string, base: string, widens: boolean): Paths {
  const pattern = typed.replace(/\\(?=[\w.*])/g, '/');
  const [, anchor = '', rest = ''] = /^(\/\/|~\/|\.?\/)?(.*)$/s.exec(pattern) ?? [];
  const from = anchor === '//' ? '/' : anchor === '~/' ? homedir() : base;
  const names = (anchor || /\/./.test(rest) ? rest : `**/${rest}`).split('/');
  const wild = names.findIndex((name) => /[*?[{]/.test(name));
  const written = resolve(from, ...(wild < 0 ? names : names.slice(0, wild)));
  // Tools declare real paths. A link must not widen what a rule allows, though.
  const start = !widens && existsSync(written) ? realpathSync(written) : written;
  // A file system may ignore case and the form of an accent, so a rule that narrows does too.
  const fold = (path: string): string => (widens ? path : path.normalize().toLowerCase());
  const test = globMatcher(wild < 0 ? '**' : fold(names.slice(wild).join('/')));
  const whole = wild < 0 || /^\*\*\/?$/.test(names.slice(wild).join('/'));
  const covers = (path: string): boolean => {
    if (!isInside(fold(start), fold(path))) return false;
    const route = routeTo(fold(start), fold(path));
    return whole || (route !== '' && test(route));
  };
  if (anchor !== '/' || widens || !isInside(base, resolve(pattern))) return { start, covers };
  // One slash starts at the project, but whoever spells out the project's own path means an absolute one.
  return pathsOf(`/${pattern}`, base, widens);
}
