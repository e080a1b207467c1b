import type { CallStatus, Json } from '@bridle/core';
import { Markdown, truncateToWidth, visibleWidth, wrapTextWithAnsi } from '@earendil-works/pi-tui';
import { structuredPatch } from 'diff';
import { CALL_MARKS, callTitle, diffLines, field } from '../text/calls.ts';
import { count, oneLine, plain } from '../text/plain.ts';
import { bold, cyan, dim, green, italic, red } from '../text/style.ts';
import { MARKDOWN_THEME } from './theme.ts';

/** One item of the transcript: its lines at a width, none wider. `expanded` asks for what it would leave out. */
export type Block = (width: number, expanded: boolean) => readonly string[];

const SHOWN = { input: 20, output: 4, diff: 12, reasoning: 3, expanded: 500 };
const EMPHASIS = /(?<![\w*~])[*_~]{1,3}[^\s*_~]/g;
/** In one paragraph. Parsing takes time by the square of those that are never closed. */
const MAX_EMPHASES = 300;
/** Tools whose result is worth a line count and no more. */
const QUIET = new Set(['read_file', 'list_dir', 'glob', 'grep', 'web_fetch', 'load_skill', 'read_output']);

export function clip(line: string, width: number): string {
  return truncateToWidth(line.replaceAll('\t', '    '), width, '…');
}

/** The UI library throws on a line wider than the terminal, and its own layouts, such as deep lists, can make one. */
export function fit(lines: readonly string[], width: number): string[] {
  return lines.map((line) => (visibleWidth(line) > width ? clip(line, width) : line));
}

export function wrap(lines: string[], width: number, gutter = ''): string[] {
  const room = Math.max(2, width - gutter.length);
  return lines.flatMap((line) => wrapTextWithAnsi(line.replaceAll('\t', '    '), room).map((row) => dim(gutter) + row));
}

function shorten(lines: string[], limit: number, keep: 'head' | 'tail'): string[] {
  if (lines.length <= limit + 1) return lines;
  const more = dim(`… ${count(lines.length - limit, 'more line')}`);
  return keep === 'head' ? [...lines.slice(0, limit), more] : [more, ...lines.slice(-limit)];
}

/** Styled lines, shown whole after a blank one. */
export function paragraph(lines: string[]): Block {
  return (width) => ['', ...wrap(lines, width)];
}

/** Styled lines, shown whole behind a bar that marks them as quoted. */
export function quoted(title: string, lines: string[]): Block {
  return (width) => ['', clip(title, width), ...wrap(lines, width, '  │ ')];
}

/** Names, and beside each a text that wraps in its own column. */
export function table(title: string, rows: [string, string][]): Block {
  return (width) => {
    const column = Math.min(Math.floor(width * 0.4), Math.max(...rows.map(([name]) => visibleWidth(name))));
    const lines = rows.flatMap(([name, text]) => {
      const label = clip(oneLine(name), column);
      return wrap([oneLine(text)], width - column - 4).map((line, row) => {
        const left = row === 0 ? label : '';
        return `  ${left}${' '.repeat(column - visibleWidth(left))}  ${dim(line)}`;
      });
    });
    return ['', ...wrap([bold(title)], width), ...lines];
  };
}

export function userInput(text: string): Block {
  return (width, expanded) => {
    const lines = shorten(plain(text).split('\n'), expanded ? SHOWN.expanded : SHOWN.input, 'head');
    return ['', ...wrap(lines, width - 2).map((line, index) => (index === 0 ? cyan('> ') : '  ') + bold(line))];
  };
}

/** Markdown, or plain text where a model that repeats itself has written more than the parser can take. */
export function answer(text: string): Block {
  return (width) => {
    const source = plain(text).trim();
    const tangled = source.split('\n\n').some((part) => (part.match(EMPHASIS)?.length ?? 0) > MAX_EMPHASES);
    try {
      if (!tangled) return ['', ...new Markdown(source, 0, 0, MARKDOWN_THEME).render(width)];
    } catch (error) {
      // Quotes or lists nested thousands deep overflow the stack.
      if (!(error instanceof RangeError)) throw error;
    }
    return ['', ...wrap(source.split('\n'), width)];
  };
}

export function reasoning(text: string): Block {
  return (width, expanded) => {
    const shown = expanded ? text : text.slice(-width * SHOWN.reasoning * 2);
    const lines = wrap(plain(shown).split('\n').filter(Boolean), width - 2);
    return ['', ...(expanded ? lines : lines.slice(-SHOWN.reasoning)).map((line) => dim(`┆ ${italic(line)}`))];
  };
}

export interface ShownCall {
  toolName: string;
  input?: Json;
  path: string[];
  /** Live output while it runs, and then its result. */
  output: string;
  status?: CallStatus;
  /** An approval has shown its diff already. */
  previewed?: boolean;
}

export function toolCall(call: ShownCall): Block {
  return (width, expanded) => {
    const output = outputLines(call);
    const title = `${call.status ? CALL_MARKS[call.status] : cyan('●')} ${callTitle(call)}`;
    if (!expanded && call.status === 'ok' && QUIET.has(call.toolName)) {
      return [clip(title + dim(` (${count(output.length, 'line')})`), width)];
    }
    const change = call.status === 'ok' && !call.previewed ? changeLines(call) : undefined;
    const limit = expanded ? SHOWN.expanded : change ? SHOWN.diff : SHOWN.output;
    const keep = call.toolName === 'shell' || !call.status ? 'tail' : 'head';
    const body = change ? shorten(change, limit, 'head') : shorten(output, limit, keep).map(dim);
    const rows = expanded ? wrap(body, width, '  ') : body.map((line) => clip(`  ${line}`, width));
    return [clip(title, width), ...rows];
  };
}

function outputLines({ toolName, output }: ShownCall): string[] {
  // The mark before the title says as much.
  const text = toolName === 'shell' ? output.replace(/\[exit code 0\]$/, '') : output;
  return text.trim() ? plain(text).trimEnd().replace(/^\n+/, '').split('\n') : [];
}

/** What a file tool changed, as far as its arguments tell. */
function changeLines({ toolName, input }: ShownCall): string[] | undefined {
  if (toolName === 'write_file') return side(input, 'content', '+', green);
  if (toolName !== 'edit_file') return undefined;
  const { edits } = (input ?? {}) as { edits?: unknown };
  return (Array.isArray(edits) ? edits : [input]).flatMap(editLines);
}

function editLines(edit: unknown): string[] {
  const [before, after] = [`${field(edit, 'old_string')}\n`, `${field(edit, 'new_string')}\n`];
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 1, maxEditLength: 500 }) ?? {};
  if (!hunks) return [...side(edit, 'old_string', '-', red), ...side(edit, 'new_string', '+', green)];
  return diffLines(hunks.flatMap((hunk) => hunk.lines).join('\n'));
}

function side(input: unknown, key: string, sign: string, colour: (text: string) => string): string[] {
  return plain(field(input, key) ?? '')
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => colour(sign + line));
}

/** The user asked to see this, so all that was kept of it is shown. */
export function ownOutput(command: string, output: string, ok: boolean): Block {
  return quoted(
    `${CALL_MARKS[ok ? 'ok' : 'error']} ${callTitle({ toolName: '!', input: { command } })}`,
    plain(output).split('\n'),
  );
}
