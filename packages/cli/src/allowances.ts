import type { Pending, Plugin } from '@bridle/core';

const EDITS = new Set(['edit_file', 'write_file']);
/** What these do is all in their arguments, so a yes to one call says nothing about the next. */
const OPEN_ENDED = new Set(['shell', 'web_fetch']);

function nameOf(toolName: string): string {
  return EDITS.has(toolName) ? 'file edits' : toolName;
}

/** What "always" would allow for a call, unless it can cover only that exact call. */
export function allowanceFor({ toolName, reason }: Pending): string | undefined {
  return reason || OPEN_ENDED.has(toolName) ? undefined : nameOf(toolName);
}

/** Lets the tools in `allowed` run unasked. A rule or a guard that asks still wins, and so does `plan`. */
export function allowances(allowed: ReadonlySet<string>): Plugin {
  return { name: 'allowances', beforeTool: ({ toolName }) => (allowed.has(nameOf(toolName)) ? 'allow' : undefined) };
}
