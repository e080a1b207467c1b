import type { Entry, ToolContext } from '@bridle/core';

/** Bytes of a file's text, as UTF-8 with no BOM: from the first up to, but without, the second. */
export type Range = [number, number];

/** What the model knows of one file. */
export interface Sight {
  /** The content as the model last read or wrote it. */
  version: string;
  /** What it has been shown of that. Absent means all. */
  parts?: Range[];
  /** How many commands the thread had started by then. */
  commands: number;
}

/** What the model knows of the files, by real path. */
export interface Seen {
  files: Readonly<Record<string, Sight>>;
  /** This step's reads. The model wrote the step's other calls without them, so they count from the next step on. */
  arriving: readonly [string, Sight][];
  commands: number;
  /** Whether the thread has started a command that may change files at any later time. */
  background: boolean;
}

export type FileContext = ToolContext<unknown, { seen: Seen }>;

/** The stored form. The first release wrote only `v` and `seen`. */
type Stored = { v?: number; seen?: Record<string, string>; parts?: Range[]; read?: boolean };

export const nothingSeen: Seen = { files: {}, arriving: [], commands: 0, background: false };

export function reduceSeen(seen: Seen, entry: Entry): Seen {
  if (entry.type === 'plugin') return withStored(seen, (entry.data ?? {}) as Stored);
  if (entry.type === 'rewind') return { ...seen, files: {}, arriving: [] };
  // A sub-agent or a tool that declares nothing may change files as a command does.
  const runs =
    (entry.type === 'call-start' && (entry.effects?.some(({ kind }) => kind === 'exec') ?? true)) ||
    (entry.type === 'call-result' && entry.children?.length);
  if (runs) return { ...seen, commands: seen.commands + 1 };
  if (entry.type !== 'step') return seen;

  const background = entry.content.some((part) => part.type === 'call' && Object(part.input).background);
  if (!background && seen.arriving.length === 0) return seen;
  const files = { ...seen.files };
  for (const [real, sight] of seen.arriving) files[real] = merge(files[real], sight);
  return { ...seen, files, arriving: [], background: seen.background || background };
}

function withStored(seen: Seen, { v, seen: versions, parts, read }: Stored): Seen {
  if (v !== 1 || !versions) return seen;
  const sights = Object.entries(versions).map(([real, version]): [string, Sight] => [
    real,
    { version, commands: seen.commands, ...(parts && { parts }) },
  ]);
  if (read) return { ...seen, arriving: [...seen.arriving, ...sights] };
  const arriving = seen.arriving.filter(([real]) => !Object.hasOwn(versions, real));
  return { ...seen, files: { ...seen.files, ...Object.fromEntries(sights) }, arriving };
}

function merge(before: Sight | undefined, sight: Sight): Sight {
  if (before?.version !== sight.version || !sight.parts) return sight;
  if (!before.parts) return { ...before, commands: sight.commands };
  const parts: Range[] = [];
  for (const [start, end] of [...before.parts, ...sight.parts].sort((a, b) => a[0] - b[0])) {
    const last = parts.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else parts.push([start, end]);
  }
  return { ...sight, parts };
}

export function recordRead(ctx: FileContext, real: string, version: string, parts?: Range[]): void {
  ctx.record({ v: 1, seen: { [real]: version }, read: true, ...(parts && { parts }) });
}

export function recordWritten(ctx: FileContext, real: string, version: string, parts?: Range[]): void {
  ctx.record({ v: 1, seen: { [real]: version }, ...(parts && { parts }) });
}

/** What the model knows of a file, with what this step has read. */
export function latestSight({ files, arriving }: Seen, real: string): Sight | undefined {
  return arriving.reduce((known, [path, sight]) => (path === real ? merge(known, sight) : known), files[real]);
}

/** What `parts` leave out of a text of this size. */
export function gaps(parts: readonly Range[], size: number): Range[] {
  const starts = [0, ...parts.map(([, end]) => end)];
  return starts.map((start, index): Range => [start, parts[index]?.[0] ?? size]).filter(([start, end]) => start < end);
}

/** Where the seen parts of `before` lie in `after`. The changed stretch counts as seen if all that it replaced was. */
export function partsAfter(parts: readonly Range[], before: Buffer, after: Buffer): Range[] {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const [changedEnd, growth] = [before.length - tail, after.length - before.length];
  const moved = gaps(parts, before.length).map(([start, end]): Range => {
    if (end <= head) return [start, end];
    return [start >= changedEnd ? start + growth : Math.min(start, head), Math.max(end, changedEnd) + growth];
  });
  return gaps(moved, after.length);
}
