import type { Pending, Plugin } from '@bridle/core';
import { field } from '../text/calls.ts';
import { familiesOf } from './command-families.ts';

const EDITS = new Set(['edit_file', 'write_file']);

/** The names under which a call can be allowed. It needs all of them. */
function namesOf(toolName: string, input: unknown): string[] | undefined {
  // What a command is fed can be a program too.
  if (toolName === 'shell') return field(input, 'stdin') ? undefined : familiesOf(field(input, 'command') ?? '');
  // What a fetch does is all in its address, so a yes to one says nothing about the next.
  if (toolName === 'web_fetch') return undefined;
  return [EDITS.has(toolName) ? 'file edits' : toolName];
}

/** What "always" would allow for a call, unless it can cover only that exact call. */
export function allowanceFor({ toolName, input, reason }: Pending): string[] | undefined {
  return reason ? undefined : namesOf(toolName, input);
}

/** Lets what `allowed` names run unasked. A rule or a guard that asks still wins, and so does `plan`. */
export function allowances(allowed: ReadonlySet<string>): Plugin {
  return {
    name: 'allowances',
    beforeTool: ({ toolName, input }) =>
      allowed.size > 0 && namesOf(toolName, input)?.every((name) => allowed.has(name)) ? 'allow' : undefined,
  };
}
