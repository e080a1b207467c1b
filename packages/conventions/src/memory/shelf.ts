import { createHash } from 'node:crypto';
import { mkdir, realpath, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { BridleError } from '@bridle/core';
import lockfile from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import { stringify } from 'yaml';
import { type Child, childrenOf } from '../files/folder.ts';
import { parseDocument, prose, word } from '../files/frontmatter.ts';
import { firstLine, followLink, MAX_FILE_BYTES, readText } from '../files/text.ts';
import { causeOf, codeOf, type Warn } from '../files/warnings.ts';

/** One memory: one Markdown file. No index is stored, so there is none to fall out of step or to fight over. */
export interface Memory {
  name: string;
  description: string;
  body: string;
  /** The whole file. */
  text: string;
  path: string;
  modifiedMs: number;
  /** What was not understood in its header, which a change leaves as it is. */
  problems: string[];
}

/** The version of the files that this release writes. A file with no `format` is read as 1. */
const FORMAT = 1;

/** A folder name for a scope: distinct for distinct scopes, also where the file system ignores case. */
export function scopeFolder(scope: unknown): string {
  if (!(typeof scope === 'number' || (typeof scope === 'string' && scope !== ''))) {
    const fix = 'Give the thread the metadata that it reads, as in agent.thread(id, { metadata: { userId } }).';
    throw new BridleError('invalid-option', `memory: scope must return a string or a number. ${fix}`);
  }
  const text = String(scope);
  if (/^[a-z0-9][a-z0-9_-]{0,63}$/.test(text)) return text;
  const readable = text.replace(/[^a-zA-Z0-9]+/g, '-').slice(0, 30);
  return `${readable}~${createHash('sha256').update(JSON.stringify(text)).digest('hex').slice(0, 32)}`;
}

/** A name as it is compared and as a new file takes it: `Travel plans.md` is `travel-plans`. */
export function slug(name: string): string {
  const words = name
    .normalize()
    .toLowerCase()
    .replace(/\.md$/, '')
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('-') ?? '';
}

/** Every memory in a folder, newest first. */
export async function readMemories(folder: string, warn: Warn): Promise<Memory[]> {
  const memories: Memory[] = [];
  for (const file of await filesOf(folder, warn)) {
    try {
      const memory = await readMemory(folder, file, warn);
      for (const problem of memory.problems) warn(file.path, problem);
      memories.push(memory);
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') warn(file.path, `Skipped: ${causeOf(error)}`);
    }
  }
  return memories.sort((a, b) => b.modifiedMs - a.modifiedMs);
}

/**
 * Replaces a memory's text with what `change` makes of the present one, or deletes it if that is `undefined`.
 * The folder is locked meanwhile, across processes, so that no change is based on stale text.
 */
export async function changeMemory(
  folder: string,
  name: string,
  change: (present: Memory | undefined) => string | undefined,
): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // A lock folder with a heartbeat works on every platform and network disk, and is what earlier releases respect.
  let lost: Error | undefined;
  const release = await lockfile.lock(folder, {
    lockfilePath: join(await realpath(folder), '.lock'),
    // Long enough to outwait a lock left by a crash, which goes stale after 10 s.
    retries: { retries: 400, minTimeout: 5, maxTimeout: 75, randomize: true },
    onCompromised(error: Error): void {
      lost = error;
    },
  });
  try {
    const files = await filesOf(folder, () => {});
    const file = files.find((file) => nameOf(file) === name) ?? files.find((file) => slug(file.name) === slug(name));
    const present = file && (await readForChange(folder, file));
    const text = change(present);
    const path = present?.path ?? join(folder, `${slug(name)}.md`);
    if (lost) throw lost;
    if (text === undefined) await rm(path, { force: true });
    else if (Buffer.byteLength(text) > MAX_FILE_BYTES) throw new Error('That is too long for one memory. Split it.');
    else await writeFileAtomic(path, text);
  } finally {
    if (!lost) await release();
  }
}

export function renderMemory(description: string, body: string): string {
  return `---\n${stringify({ description, format: FORMAT }, { lineWidth: 0 })}---\n\n${body.trim()}\n`;
}

async function filesOf(folder: string, warn: Warn): Promise<Child[]> {
  const children = await childrenOf(folder, warn, (name) => /^[^.].*\.md$/i.test(name));
  return children.filter(({ isFolder }) => !isFolder);
}

function nameOf({ name }: Child): string {
  return name.slice(0, -'.md'.length);
}

/** Text that was read with a loss is never written back. */
async function readForChange(folder: string, file: Child): Promise<Memory> {
  return readMemory(folder, file, (_, problem) => {
    throw new Error(problem);
  }).catch((error: unknown) => {
    throw new Error(`${file.path} was left as it is: ${causeOf(error)}`);
  });
}

async function readMemory(folder: string, file: Child, warn: Warn): Promise<Memory> {
  const { path } = file;
  const text = await readText(await followLink(path, folder), warn);
  const document = parseDocument(text);
  if (Number(word(document, 'format')) > FORMAT) throw new Error('a newer release of Bridle wrote it.');
  const description = prose(document, 'description') ?? firstLine(document.body);
  const { body, problems } = document;
  return { name: nameOf(file), description, body, text, path, problems, modifiedMs: (await stat(path)).mtimeMs };
}
