import { isUtf8 } from 'node:buffer';
import { type Effect, type ToolSet, tool } from '@bridle/core';
import { type Boundary, shown } from '../boundary/paths.ts';
import type { WorkspaceOptions } from '../options.ts';
import { append, type Changed, edit, replace } from './changes.ts';
import { type Loaded, load, MAX_LOADED_BYTES, versionOf } from './load.ts';
import { find, findDeclared, missing } from './lookalike.ts';
import { assertParses, isNotebook, jsonError } from './notebook.ts';
import { assertNotPage } from './numbered.ts';
import { assertNoPlaceholder } from './placeholder.ts';
import { fragmentDiff, unifiedDiff } from './preview.ts';
import { type FileContext, latestSight, partsAfter, type Range, recordWritten } from './seen.ts';
import { decode, isBinary, isUtf16 } from './text.ts';
import { keepCopy, unseenIn } from './unseen.ts';
import { editInput, editsOf, writeInput } from './write-input.ts';

/** The file that a call writes, as it is now. */
interface Target {
  real: string;
  name: string;
  file: Loaded | undefined;
}

/** By real path, the last write in line. The scheduler orders one run's calls; this orders those of different threads. */
const queues = new Map<string, Promise<unknown>>();

export function writeTools(boundary: Boundary, { readBeforeWrite, afterEdit = [] }: WorkspaceOptions): ToolSet {
  const open = async (real: string): Promise<Target> => ({
    real,
    name: shown(boundary, real),
    file: await load(boundary, real),
  });

  async function withTarget(
    path: string,
    ctx: FileContext,
    work: (target: Target) => Promise<string>,
  ): Promise<string> {
    const real = await findDeclared(boundary, path, ctx);
    return inTurn(real, async () => work(await open(real)));
  }

  /** `known` is how much of the new content the model knows. With `stale`, it has yet to see someone else's change. */
  async function save(
    target: Target,
    { bytes, report }: Changed,
    known: Range[] | 'all' | 'stale',
    ctx: FileContext,
  ): Promise<string> {
    const { real, name, file } = target;
    ctx.abortSignal.throwIfAborted();
    await boundary.machine.write(real, bytes);
    const large = bytes.length > MAX_LOADED_BYTES ? await load(boundary, real) : undefined;
    if (known !== 'stale')
      recordWritten(ctx, real, large?.version ?? versionOf(bytes), known === 'all' ? undefined : known);
    const broken = name.endsWith('.json') && file?.bytes && !jsonError(file.bytes) && jsonError(bytes);
    return broken ? `${report} It is no longer valid JSON: ${broken}` : report;
  }

  async function replaceAll(target: Target, content: string, ctx: FileContext): Promise<string> {
    const { real, name, file } = target;
    const changed = replace(file, name, content);
    if (!file || file.bytes?.equals(changed.bytes)) return save(target, changed, 'all', ctx);
    const sight = ctx.state.seen.files[real];
    if (sight && sight.version !== file.version) throw stale(name);
    const unseen = unseenIn(file, sight);
    if (unseen && readBeforeWrite) {
      throw new Error(
        `${name} has ${unseen.amount} that you have not read, so it was not replaced. ${unseen.advice}, then write it in a later step. To change a part, use edit_file.`,
      );
    }
    if (content.includes('\uFFFD') && file.bytes && !isUtf8(file.bytes) && !isUtf16(file.bytes)) {
      throw new Error(
        `${name} is not UTF-8, and each \uFFFD would replace a real character. Convert it first, with iconv.`,
      );
    }
    assertWhole(target, changed);
    const copy = unseen ? ` ${await keepCopy(boundary, real, file, unseen)}` : '';
    return save(target, { ...changed, report: changed.report + copy }, 'all', ctx);
  }

  function changePart(target: Target, changed: Changed, ctx: FileContext): Promise<string> {
    assertWhole(target, changed);
    const { real, file } = target;
    const sight = latestSight(ctx.state.seen, real);
    if (!file?.bytes) return save(target, changed, 'all', ctx);
    if (sight && sight.version !== file.version) {
      const report = `${changed.report} It has other changes since you last read it, which were kept.`;
      return save(target, { ...changed, report }, 'stale', ctx);
    }
    if (sight && !sight.parts) return save(target, changed, 'all', ctx);
    const [before, after] = [Buffer.from(decode(file.bytes)), Buffer.from(decode(changed.bytes))];
    return save(target, changed, partsAfter(sight?.parts ?? [], before, after), ctx);
  }

  /** An edit may follow a change that the thread's own commands can have made. Anyone else's has to be read first. */
  function assertEditable({ real, name, file }: Target, { state: { seen } }: FileContext): void {
    const sight = latestSight(seen, real);
    if (!sight || sight.version === file?.version) return;
    if (sight.commands === seen.commands && !seen.background && afterEdit.length === 0) throw stale(name);
  }

  async function writing(path: string): Promise<Effect[]> {
    if (path.endsWith('/')) throw new Error(`${path} names a folder. Give a file: missing folders are made for it.`);
    return [{ kind: 'write', resource: await find(boundary, path) }];
  }

  return {
    write_file: tool({
      description: 'Create a file, with any missing folders, or replace all of one. To change a part, use edit_file.',
      inputSchema: writeInput,
      effects: ({ path }) => writing(path),
      async preview({ path, content, append: appends }): Promise<string> {
        const { name, file } = await open(await find(boundary, path));
        return unifiedDiff(name, file, (appends ? append : replace)(file, name, content).bytes);
      },
      execute: ({ path, content, append: appends, keep_numbers }, ctx: FileContext) =>
        withTarget(path, ctx, (target) => {
          const { name, file } = target;
          if (!keep_numbers) assertNotPage(content, textOf(file), name, ctx);
          return appends ? changePart(target, append(file, name, content), ctx) : replaceAll(target, content, ctx);
        }),
    }),
    edit_file: tool({
      description:
        'Replace text in a file. Copy old_string from the file, without line numbers, and include enough to match one place only.',
      inputSchema: editInput,
      effects: ({ path }) => writing(path),
      async preview(input): Promise<string> {
        try {
          const { name, file } = await open(await find(boundary, input.path));
          if (file) return unifiedDiff(name, file, edit(file, name, editsOf(input)).bytes);
        } catch {
          // The call itself says why it does not fit.
        }
        return fragmentDiff(input.path, input.old_string, input.new_string);
      },
      execute: (input, ctx: FileContext) =>
        withTarget(input.path, ctx, async (target) => {
          const { real, name, file } = target;
          if (!file) throw await missing(boundary, real, 'To create it, use write_file.');
          assertEditable(target, ctx);
          const edits = editsOf(input);
          const changed = edit(file, name, edits);
          for (const { newText } of input.keep_numbers ? [] : edits) assertNotPage(newText, textOf(file), name, ctx);
          return changePart(target, changed, ctx);
        }),
    }),
  };
}

/** Refuses new content that would lose text or break a notebook by mistake. */
function assertWhole({ name, file }: Target, { bytes }: Changed): void {
  if (!file?.bytes) return;
  if (isNotebook(name, file.bytes)) assertParses(bytes, name);
  assertNoPlaceholder(textOf(file), decode(bytes), name);
}

function textOf(file: Loaded | undefined): string {
  return file?.bytes && !isBinary(file.bytes) ? decode(file.bytes) : '';
}

function stale(name: string): Error {
  return new Error(`${name} has changed since you last read it. Read it again, then redo your change.`);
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
