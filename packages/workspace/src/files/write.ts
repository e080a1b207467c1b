import { type Effect, type ToolSet, tool } from '@bridle/core';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { z } from 'zod';
import { locateDeclared } from '../boundary/declared.ts';
import { type Boundary, locate, shown } from '../boundary/paths.ts';
import { isBinary, utf16Encoding } from './read.ts';
import { type FileContext, type Loaded, load, MAX_LOADED_BYTES, recordSeen, versionOf } from './seen.ts';
import { listLines, splice } from './splice.ts';

const DIFF_TIMEOUT_MS = 1000;
const MAX_PREVIEW_LENGTH = 200_000;

/** Gives a file's new content, and what to tell the model. */
type Change = (file: Loaded | undefined, name: string) => { bytes: Buffer; report: string };

/** By real path, the last write in line. The scheduler orders one run's calls; this orders those of different threads. */
const queues = new Map<string, Promise<unknown>>();

export function writeTools(boundary: Boundary): ToolSet {
  async function apply(path: string, change: Change, ctx: FileContext): Promise<string> {
    const real = await locateDeclared(boundary, path, ctx);
    const name = shown(boundary, real);
    return inTurn(real, async () => {
      const file = await load(boundary, real);
      const seen = ctx.state.seen[real];
      if (file && seen !== undefined && seen !== file.version) {
        throw new Error(`${name} has changed since you last read it. Read it again, then redo your change.`);
      }
      const { bytes, report } = change(file, name);
      ctx.abortSignal.throwIfAborted();
      await boundary.machine.write(real, bytes);
      const large = bytes.length > MAX_LOADED_BYTES ? await load(boundary, real) : undefined;
      recordSeen(ctx, real, large?.version ?? versionOf(bytes));
      return report;
    });
  }

  async function preview(path: string, change: Change): Promise<string> {
    const real = await locate(boundary, path);
    const [name, file] = [shown(boundary, real), await load(boundary, real)];
    return unifiedDiff(name, file, change(file, name).bytes);
  }

  async function writing(path: string): Promise<Effect[]> {
    if (path.endsWith('/')) throw new Error(`${path} names a folder. Give a file: missing folders are made for it.`);
    return [{ kind: 'write', resource: await locate(boundary, path) }];
  }

  return {
    write_file: tool({
      description: 'Create a file, with any missing folders, or replace all of one. To change a part, use edit_file.',
      inputSchema: z.object({ path: z.string().min(1), content: z.string() }),
      effects: ({ path }) => writing(path),
      preview: ({ path, content }) => preview(path, replacing(content)),
      execute: ({ path, content }, ctx: FileContext) => apply(path, replacing(content), ctx),
    }),
    edit_file: tool({
      description:
        'Replace text in a file. Copy old_string from the file, without line numbers, and include enough to match one place only.',
      inputSchema: z.object({
        path: z.string().min(1),
        old_string: z.string(),
        new_string: z.string(),
        replace_all: z.boolean().optional().describe('Replace every match'),
      }),
      effects: ({ path }) => writing(path),
      preview: (input) => preview(input.path, editing(input)).catch(() => fragmentDiff(input)),
      execute: (input, ctx: FileContext) => apply(input.path, editing(input), ctx),
    }),
  };
}

/** The model is shown neither a BOM nor carriage returns, so a file that it rewrites keeps them. */
function replacing(content: string): Change {
  return (file, name) => {
    const before = file?.bytes && !isBinary(file.bytes) ? file.bytes.toString() : '';
    const crlf = before.includes('\r\n') && !/(?<!\r)\n/.test(before) && !content.includes('\r');
    const bom = before.startsWith('\uFEFF') && !content.startsWith('\uFEFF') ? '\uFEFF' : '';
    const bytes = Buffer.from(bom + (crlf ? content.replaceAll('\n', '\r\n') : content));
    if (file?.bytes?.equals(bytes)) return { bytes, report: `${name} already has this content, so nothing changed.` };
    const kept = crlf ? ', keeping its CRLF line endings' : '';
    return { bytes, report: `${file ? 'Replaced' : 'Created'} ${name} (${bytes.length} bytes${kept}).` };
  };
}

function editing(input: { old_string: string; new_string: string; replace_all?: boolean }): Change {
  return (file, name) => {
    if (!file) throw new Error(`${name} does not exist. To create it, use write_file.`);
    if (!file.bytes) throw new Error(`${name} is over ${MAX_LOADED_BYTES} bytes, too large to edit. Use the shell.`);
    if (utf16Encoding(file.bytes)) throw new Error(`${name} is UTF-16. Convert it to UTF-8 first, with iconv.`);
    if (isBinary(file.bytes)) throw new Error(`${name} is a binary file and cannot be edited.`);
    const edit = { oldText: input.old_string, newText: input.new_string, all: input.replace_all ?? false };
    const { bytes, lines } = splice(file.bytes, edit, name);
    return {
      bytes,
      report: `Edited ${name} at ${listLines(lines)}${lines.length > 1 ? ` (${lines.length} places)` : ''}.`,
    };
  };
}

/** An edit that does not fit the file yet may fit after an earlier call of its step, so it is never approved unseen. */
function fragmentDiff({ path, old_string, new_string }: Record<'path' | 'old_string' | 'new_string', string>): string {
  const before = Buffer.from(`${old_string}\n`);
  const diff = unifiedDiff(path, { size: before.length, bytes: before }, Buffer.from(`${new_string}\n`));
  return `This edit does not fit the file as it is now, so it is shown by itself.\n${diff}`;
}

function unifiedDiff(name: string, file: Omit<Loaded, 'version'> | undefined, bytes: Buffer): string {
  const summary = `Replaces ${name} (${file?.size} bytes) with ${bytes.length} bytes. No diff can be shown.`;
  if (file && (!file.bytes || isBinary(file.bytes))) return summary;
  const label = name.replace(/^\//, '');
  const diff = createTwoFilesPatch(
    file ? `a/${label}` : '/dev/null',
    `b/${label}`,
    file?.bytes?.toString() ?? '',
    bytes.toString(),
    undefined,
    undefined,
    { context: 3, timeout: DIFF_TIMEOUT_MS, headerOptions: FILE_HEADERS_ONLY },
  );
  if (diff === undefined) return summary;
  const rest = diff.length - MAX_PREVIEW_LENGTH;
  return rest > 0 ? `${diff.slice(0, MAX_PREVIEW_LENGTH)}\n[${rest} more characters of this diff are not shown]` : diff;
}

async function inTurn<T>(real: string, work: () => Promise<T>): Promise<T> {
  const turn = (queues.get(real) ?? Promise.resolve()).then(work, work);
  queues.set(real, turn);
  try {
    return await turn;
  } finally {
    if (queues.get(real) === turn) queues.delete(real);
  }
}
