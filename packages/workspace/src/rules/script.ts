import { basename } from 'node:path/posix';
import {
  type Command,
  forEachChild,
  parse,
  type Redirect,
  type Statement,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { isEnvFile } from '../boundary/sensitive.ts';
import { commandStart, isWrapper, scriptsRunBy, withoutHarmlessWrappers } from './wrappers.ts';

/** Past these a command counts as not understood, so that no input makes reading it slow. */
const MAX_SCRIPTS = 100;
const MAX_INNER_LENGTH = 200_000;
const MAX_WRAPPED_WORDS = 200;
const MAX_OPEN_SUBSTITUTIONS = 32;

/** A word of a command. Undefined if only running the shell would tell. */
export type Argument = string | undefined;

/** What a command line would do, as far as reading it tells. */
export interface Script {
  /** Each simple command as an allow rule must match it, variable prefixes included. */
  commands: Argument[][];
  /** Everything that may be run, behind prefixes and wrappers too. */
  candidates: Argument[][];
  /** The files that redirects write and read. */
  writes: Argument[];
  reads: Argument[];
  /** Whether a `cd` may be skipped, repeated or undone while later commands still run. */
  branches?: boolean;
  /** Why the lists above may be incomplete. */
  unclear?: string;
}

export function readScript(source: string): Script {
  const script: Script = { commands: [], candidates: [], writes: [], reads: [] };
  const sources = [source];
  let innerLength = 0;
  let certainMoves = 0;
  const ownTemp = !/(?<!\$|\$\{)TMPDIR/.test(source);

  function visit(node: SyntaxNode): void {
    if (node.type === 'Script' && node.errors?.length)
      script.unclear ??= `it does not parse (${node.errors[0]?.message})`;
    else if (node.type === 'Command') addCommand(node);
    else if (node.type === 'Redirect') addRedirect(node);
    else if (mayRunText(node)) script.unclear ??= 'it evaluates the content of a variable';
    // These set variables, PATH perhaps, for the commands after them.
    else if (node.type === 'For' || node.type === 'Select') {
      if (/[A-Z]/.test(node.name.value)) script.commands.push([undefined]);
    }
    forEachChild(node, visit);
  }

  function addCommand(node: Command): void {
    const prefixes = node.prefix.flatMap((part) => (part.type === 'Assignment' ? [part.text] : []));
    const rest = node.args.map((word) => (word.type === 'Word' ? literalValue(word) : word.text));
    const words = node.name ? [literalValue(node.name), ...rest] : [];
    if (prefixes.length + words.length > 0) script.commands.push([...prefixes, ...withoutHarmlessWrappers(words)]);
    if (node.name)
      addCandidates([
        runValue(node.name),
        ...node.args.map((word) => (word.type === 'Word' ? runValue(word) : word.text)),
      ]);
  }

  function addCandidates(words: Argument[]): void {
    const wraps = isWrapper(words);
    if (wraps && words.length > MAX_WRAPPED_WORDS) script.unclear ??= 'it is too long';
    // Rather than know every wrapper's options, take any later word for the start of the real command.
    const starts = wraps ? Math.min(words.length, MAX_WRAPPED_WORDS) : 1;
    // Past a known command, a computed word is only an argument.
    const lastName = commandStart(words.slice(0, MAX_WRAPPED_WORDS)) ?? starts;
    // These add arguments of their own.
    const feeder = words.findIndex((word) => /(^|\/)(xargs|parallel|find)$/.test(word ?? ''));
    for (let start = 0; start < starts; start++) {
      const candidate = start === 0 ? words : words.slice(start, MAX_WRAPPED_WORDS);
      if (feeder >= 0 && feeder < start) candidate.push(undefined);
      script.candidates.push(candidate);
      if (candidate[0] === undefined && start <= lastName) script.unclear ??= 'the name of a command is computed';
      for (const inner of scriptsRunBy(candidate)) {
        if (inner === undefined && start > lastName) continue;
        innerLength += inner?.length ?? 0;
        if (inner === undefined) script.unclear ??= 'it runs text that is not in the command';
        else if (sources.length < MAX_SCRIPTS && innerLength <= MAX_INNER_LENGTH) sources.push(inner);
        else script.unclear ??= 'it is nested too deeply';
      }
    }
  }

  function addRedirect({ operator, target }: Redirect): void {
    const path = target && certainValue(target);
    if (operator === '<' || operator === '<&' || operator === '<>') script.reads.push(path);
    if (operator === '<' || operator === '<&') return;
    if (operator === '>&' && /^(\d+-?|-)$/.test(path ?? '')) return;
    if (/^\/dev\/(null|stdout|stderr)$/.test(path ?? '')) return;
    if (ownTemp && /^"?\$(TMPDIR|\{TMPDIR\})"?(\/\w[\w.-]*)+"?$/.test(target?.text ?? '')) {
      // Not a change to the workspace, but still more than the command that a rule allows.
      script.commands.push([undefined]);
      return;
    }
    script.writes.push(path);
    if (path === undefined) script.unclear ??= 'the target of a redirect is computed';
  }

  try {
    for (const text of sources) {
      assertShallow(text);
      const tree = parse(text);
      if (text === source) certainMoves = countCertainMoves(tree.commands);
      visit(tree);
    }
  } catch {
    script.unclear ??= 'it is nested too deeply';
  }
  const branches = script.commands.filter(([name]) => name === 'cd').length > certainMoves;
  return { ...script, branches, writes: [...new Set(script.writes)] };
}

/** The parser reads the rest of a line again for each substitution that is left open. Quotes are not heeded here. */
function assertShallow(text: string): void {
  let open = 0;
  for (const [sign] of text.matchAll(/[$<>]\(|\)/g)) {
    open = Math.max(0, open + (sign === ')' ? -1 : 1));
    if (open > MAX_OPEN_SUBSTITUTIONS) throw new RangeError('Too many substitutions are open.');
  }
}

/** The `cd` commands that have run, in the shell itself, whenever a later command does. */
function countCertainMoves(statements: readonly Statement[]): number {
  return statements.flatMap(({ command, background }, index) => {
    if (background) return [];
    const chain = command.type === 'AndOr' ? command.commands : [command];
    const isAll = command.type === 'AndOr' && index === statements.length - 1 && !command.operators.includes('||');
    return chain.slice(0, isAll ? undefined : 1).filter((node) => node.type === 'Command' && node.name?.value === 'cd');
  }).length;
}

/** The `.env` files that a command names, as it names them. */
export function envFilesNamed({ candidates, reads }: Script): string[] {
  const operands = candidates.filter(([name]) => !/^(echo|printf)$/.test(basename(name ?? ''))).flat();
  return [...new Set([...operands, ...reads])].flatMap((word) => word?.replace(/^-[^=]*=/, '') ?? []).filter(isEnvFile);
}

function literalValue(word: Word): Argument {
  return !word.text.startsWith('~') && (word.parts ?? []).every(isLiteral) ? word.value : undefined;
}

/** As `literalValue`, but a word that the shell would match against file names is computed too. */
function certainValue(word: Word): Argument {
  const unquoted = word.parts?.map((part) => (part.type === 'Literal' ? part.text : '')).join('') ?? word.text;
  const signs = unquoted.replace(/\\./gs, '');
  const bracket = signs.indexOf('[');
  return /[*?]/.test(signs) || (bracket >= 0 && signs.includes(']', bracket)) ? undefined : literalValue(word);
}

/** Wherever the home folder is, a plain path in it names the same program. */
function runValue(word: Word): Argument {
  return /^~(\/[\w.@+-]+)+$/.test(word.text) ? word.text : certainValue(word);
}

function isLiteral(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every(isLiteral);
  // Bash ends such a string at a NUL.
  if (part.type === 'AnsiCQuoted') return !part.value.includes('\0');
  return part.type === 'Literal' || part.type === 'SingleQuoted';
}

/** Bash runs a `$(...)` that it finds in the value of a variable used in arithmetic, as an index, or as a prompt. */
function mayRunText(node: SyntaxNode): boolean {
  if (node.type === 'ArithmeticWord') return !/^\d+$/.test(node.value);
  if (node.type === 'TestUnary') return node.operator === '-v';
  if (node.type === 'TestBinary') {
    return /^-(eq|ne|[lg][te])$/.test(node.operator) && ![node.left, node.right].every(isNumber);
  }
  if (node.type === 'Assignment') return node.index !== undefined && !isNumber(node.index);
  if (node.type !== 'ParameterExpansion') return false;
  const { prefix, index, operation } = node;
  if (operation?.type === 'Slice') return ![operation.offset, operation.length ?? operation.offset].every(isNumber);
  return prefix === '!' || operation?.type === 'Transform' || (index !== undefined && !/^(\d+|[@*])$/.test(index.text));
}

function isNumber(word: Word): boolean {
  return /^\s*(-?\d+|\$[?#])$/.test(word.text);
}
