import { basename } from 'node:path/posix';
import { BridleError } from '@bridle/core';
import { parse } from 'unbash';
import type { CommandRules } from '../options.ts';
import type { Argument, Script } from './script.ts';

interface Pattern {
  text: string;
  words: string[];
}

export type Ruling = { decision: 'allow' | 'ask' | 'deny'; reason?: string };

/** What the workspace knows about a call, beside its text. */
export interface Circumstances {
  /** Every `cd` leads to a folder in the roots. */
  staysInside?: boolean;
  /** The OS sandbox holds it, and the autonomy is `act`. */
  isFree?: boolean;
}

export type Rules = (script: Script, circumstances?: Circumstances) => Ruling | undefined;

/** Turns the host's patterns into a function that rules on a script, or leaves it to the autonomy. */
export function compileRules(rules: CommandRules = {}): Rules {
  const [allow, ask, deny] = [patterns(rules.allow), patterns(rules.ask), patterns(rules.deny)];
  const restrictive = [...deny, ...ask];
  return ({ commands: all, candidates, writes, unclear }, { staysInside, isFree } = {}) => {
    const find = (list: Pattern[], guess: boolean): Pattern | undefined =>
      list.find((pattern) => candidates.some((words) => catches(pattern.words, words, guess)));

    const denied = find(deny, false);
    if (denied) {
      return { decision: 'deny', reason: `The rule "${denied.text}" forbids this command. Do not work around it.` };
    }
    const asked = find(ask, false) ?? find(restrictive, true);
    if (asked) return { decision: 'ask', reason: `The rule "${asked.text}" may cover this command.` };
    // With no rule to hide from, being unclear gains a command nothing.
    if (unclear && isFree && restrictive.length === 0) return undefined;
    if (unclear) return { decision: 'ask', reason: `What this command does cannot be read from it: ${unclear}.` };
    const commands = staysInside ? all.filter(([name]) => name !== 'cd') : all;
    const allowed = commands.every((words) => allow.some((pattern) => permits(pattern.words, words)));
    return allowed && commands.length > 0 && writes.length === 0 ? { decision: 'allow' } : undefined;
  };
}

function patterns(texts: readonly string[] = []): Pattern[] {
  return texts.map((text) => {
    const { commands, errors } = parse(text);
    const command = commands[0]?.command;
    if (
      errors?.length ||
      commands.length !== 1 ||
      command?.type !== 'Command' ||
      !command.name ||
      command.redirects[0]
    ) {
      throw new BridleError(
        'invalid-option',
        `workspace: the rule "${text}" must be one command, such as "npm run *".`,
      );
    }
    if (text.endsWith(':*') && !/\srun\s/.test(text)) {
      throw new BridleError('invalid-option', `workspace: write the rule "${text}" as "${text.slice(0, -2)} *".`);
    }
    const words = [...command.prefix, command.name, ...command.args];
    return { text, words: words.map((word) => (word.type === 'Word' ? word.value : 'text' in word ? word.text : '')) };
  });
}

/** An allow rule is strict: word for word, and only a final `*` stands for more words or for computed ones. */
function permits(pattern: string[], words: Argument[]): boolean {
  const open = pattern.at(-1) === '*';
  const fixed = open ? pattern.slice(0, -1) : pattern;
  if (!open && words.length !== fixed.length) return false;
  return fixed.every((part, index) => {
    const word = words[index];
    return word !== undefined && fits(part, word);
  });
}

/**
 * A deny or ask rule is broad: the program under any path, with more arguments, and with options in any order or in
 * between. With `guess`, a computed word is taken to be whatever would match.
 */
function catches(pattern: string[], [name, ...args]: Argument[], guess: boolean): boolean {
  const [program = '', ...parts] = pattern.slice(pattern.findIndex((part) => !/^\w+=/.test(part)));
  if (name === undefined || !fits(basename(program), basename(name))) return false;
  const computed = guess && args.includes(undefined);
  const hasOption = (option: string): boolean =>
    args.some((word) => word !== undefined && (fits(option, word) || word.startsWith(`${option}=`))) ||
    (/^-[a-z]+$/i.test(option) &&
      [...option.slice(1)].every((letter) => args.some((word) => /^-\w+$/.test(word ?? '') && word?.includes(letter))));
  if (!computed && !parts.filter((part) => part.startsWith('-')).every(hasOption)) return false;

  const operands = parts.filter((part) => !part.startsWith('-'));
  let next = 0;
  let skipping = false;
  for (const [index, word] of args.entries()) {
    for (; operands[next] === '*'; next++) skipping = true;
    const wanted = operands[next];
    if (wanted === undefined || (word === undefined && guess)) return true;
    if (word !== undefined && fits(wanted, word)) {
      // Once the subcommand has matched, later operands may come anywhere.
      next++;
      skipping = true;
    } else if (!skipping && !/^[-+]/.test(word ?? '') && !args[index - 1]?.startsWith('-')) return false;
  }
  return operands.slice(next).every((part) => part === '*');
}

/** `*` stands for any characters. No regular expression, which could backtrack for long on a hostile word. */
function fits(part: string, word: string): boolean {
  const [first = '', ...pieces] = part.split('*');
  const last = pieces.pop();
  if (last === undefined) return part === word;
  if (!word.startsWith(first)) return false;
  let at = first.length;
  for (const piece of pieces) {
    at = word.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return word.length - last.length >= at && word.endsWith(last);
}
