import { stripVTControlCharacters } from 'node:util';
import type { PluginContext } from '@bridle/core';
import type { CommandResult, Environment } from '../environment.ts';

const NOTE_CHARS = 4_000;

/** The failure that the model was last told of, with its lines in the form in which they are compared. */
export interface Failure {
  command: string;
  lines: string[];
}

/** Runs the commands up to the first that fails. `note` is what the model does not yet know. */
export async function runAfterEdit(
  ctx: PluginContext,
  environment: Environment,
  commands: readonly string[],
  told: Failure | null,
): Promise<{ failure: Failure | null; note?: string }> {
  const news: string[] = [];
  for (const command of commands) {
    const result = await ctx.trace(`afterEdit ${command}`, () =>
      environment.run(command, { abortSignal: ctx.abortSignal }),
    );
    const again = told?.command === command;
    if (result.exitCode === 0 && !result.timedOut) {
      if (again) news.push(`\`${command}\` passes now.`);
      continue;
    }
    const lines = stripVTControlCharacters(result.output)
      .split(/\r?\n/)
      .filter((line) => line.trim());
    const fresh = again ? unseen(lines, told.lines) : lines;
    if (!again) news.push(`After your edit, ${describe(command, result)}`, excerpt(fresh.join('\n')));
    else if (fresh.length > 0) news.push(`\`${command}\` still fails. New in its output:`, excerpt(fresh.join('\n')));
    // Output that was cut from the note was never told, so it is new again once it fits.
    const shown = new Set(excerpt(fresh.join('\n')).split('\n'));
    const untold = new Set(fresh.filter((line) => !shown.has(line)));
    const failure = { command, lines: lines.filter((line) => !untold.has(line)).map(comparable) };
    return { failure, note: news.join('\n').trim() || undefined };
  }
  return { failure: null, note: news[0] };
}

export function describe(command: string, { exitCode, timedOut }: CommandResult): string {
  return `\`${command}\` ${timedOut ? 'timed out' : `exited with ${exitCode}`}.`;
}

/** Times and positions change from one run to the next while the problem stays the same. */
function comparable(line: string): string {
  return line
    .slice(0, 500)
    .replace(/\b\d[\d.]* ?(ms|s|secs?|seconds?)\b|duration_ms:? [\d.]+|\d+(:\d+)+|:\d+\b|\(\d+,\d+\)|line \d+/g, '#')
    .trim()
    .toWellFormed();
}

/** A line that comes more often than it did is new. */
function unseen(lines: string[], known: string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of known) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const key = comparable(line);
    const count = counts.get(key) ?? 0;
    counts.set(key, count - 1);
    return count <= 0;
  });
}

function excerpt(text: string): string {
  if (text.length <= NOTE_CHARS) return text;
  const half = NOTE_CHARS / 2;
  return `${text.slice(0, half)}\n[${text.length - NOTE_CHARS} characters left out]\n${text.slice(-half)}`.toWellFormed();
}
