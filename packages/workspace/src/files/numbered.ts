import type { ToolContext } from '@bridle/core';

const NUMBER = /^ *(\d+)(?:\t|$)/;
const PAGE_NOTE =
  /^\[More follows\. Continue with offset \d+\.\]$| \[line cut: for the rest, use offset \d+ and column \d+\]$/m;
/** Files in which a first column of numbers is likely to be data. */
const MAY_BE_TABLE = /(?:^|\/)[^./]*$|\.(?:tsv|tab|csv|txt|dat|data|log|out|tbl|lst|conllu?|bed|expected|golden)$/i;

/**
 * Refuses text that is a page of read_file, numbers and all. `before` is the text that it replaces. The conversation
 * has the read that a copy came from.
 */
export function assertNotPage(text: string, before: string, name: string, ctx: Pick<ToolContext, 'messages'>): void {
  const note = PAGE_NOTE.exec(text)?.[0].trim();
  if (note && !before.includes(note) && NUMBER.test(text.slice(0, 20))) {
    throw new Error(`Nothing was changed, because "${note}" is a note from read_file. Send only the text of ${name}.`);
  }
  if (!isPage(linesOf(text), linesOf(before), name, ctx)) return;
  throw new Error(
    `Nothing was changed, because the lines start with the numbers that read_file adds. Send the text without them. ` +
      `If they are data that belongs in ${name}, repeat the call with "keep_numbers": true.`,
  );
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => line !== '');
}

function isPage(lines: string[], old: string[], name: string, ctx: Pick<ToolContext, 'messages'>): boolean {
  if (!isNumbered(lines)) return false;
  const bare = lines.map((line) => line.replace(NUMBER, ''));
  const mostlyIn = (some: string[], all: Set<string>): boolean =>
    some.filter((line) => all.has(line)).length * 2 >= some.length;
  if (mostlyIn(bare, new Set(old))) return true;
  if (old.some((line) => /^ *\d+\t/.test(line))) return false;
  const results = ctx.messages.flatMap((message) => (message.role === 'tool' ? message.content : []));
  const read = results.flatMap((part) =>
    part.type === 'tool-result' && part.toolName === 'read_file' && part.output.type === 'text'
      ? linesOf(part.output.value)
      : [],
  );
  if (mostlyIn(lines, new Set(read))) return true;
  if (/\.(?:tsv|tab)$/i.test(name)) return false;
  const columns = new Set(bare.map((line) => line.split('\t').length));
  const isTable = columns.size === 1 && bare.every((line) => /^\S/.test(line));
  // One column of text could as well be code, unless the name says otherwise.
  return !isTable || (columns.has(1) && (!MAY_BE_TABLE.test(name) || /^#!|^\[.*\]$/.test(bare[0] as string)));
}

/** A model that edits a page may add lines with no number, or leave the numbers as they were. */
function isNumbered(lines: string[]): boolean {
  if (!/^ *[1-9]\d*\t/.test(lines[0] ?? '')) return false;
  const numbers = lines.flatMap((line) => NUMBER.exec(line)?.[1] ?? []).map(Number);
  if (lines.length === 1) return numbers[0] === 1;
  const steps = numbers.filter((number, index) => number - 1 === numbers[index - 1]).length;
  return numbers.length * 4 >= lines.length * 3 && steps * 2 >= numbers.length - 1 && steps > 0;
}
