import { join } from 'node:path';
import { BridleError, checkOptionNames, type Json, type Metadata, type Plugin } from '@bridle/core';
import { type Folder, resolveFolder } from '../files/folder.ts';
import { oneLine } from '../files/text.ts';
import { type LoadOptions, warnInto, warnOnce, warnThrough } from '../files/warnings.ts';
import { listState, oncePerRun } from '../thread-state.ts';
import { type Memory, readMemories, scopeFolder } from './shelf.ts';
import { memoryTools } from './tools.ts';

/** What `memory` takes. */
export interface MemoryOptions {
  /** The folder of Markdown files. It is created by the first save. */
  dir: Folder;
  /** Gives each string or number, such as a user's id, a subfolder of its own. Any other value fails the run. */
  scope?(thread: { metadata: Metadata }): Json | undefined;
  /** In `ask`, ask before each change to memory. Default false. `plan` refuses changes either way. */
  ask?: boolean;
}

/** A memory, as a host lists it. */
export interface SavedMemory {
  /** Its file's name, without `.md`. */
  name: string;
  /** Its line in the index that the model sees. */
  description: string;
  /** Its file, which a person may edit or delete. */
  path: string;
}

/** The plugin that `memory` returns. */
export interface MemoryPlugin extends Plugin {
  /** The memories on disk now, newest first. `metadata` is for a `scope`, or a `dir` that is a function. */
  list(options?: LoadOptions & { metadata?: Metadata }): Promise<SavedMemory[]>;
}

const INDEX_BYTES = 8000;
const LINE_BYTES = 240;
const WRITERS = ['memory_save', 'memory_update', 'memory_forget'];

/**
 * Memory across threads, as Markdown files: an index in the system prompt, and tools to search and change it.
 *
 * @example
 * ```ts
 * import { memory } from '@bridle/conventions';
 *
 * const plugin = memory({ dir: './memory', scope: ({ metadata }) => metadata.userId });
 * ```
 */
export function memory(options: MemoryOptions): MemoryPlugin {
  checkOptionNames('memory', options, ['dir', 'scope', 'ask']);
  const { dir, scope, ask = false } = options;
  if (!dir) throw new BridleError('invalid-option', 'memory needs dir, the folder to keep its files in.');
  function folderOf(metadata: Metadata): string {
    const folder = resolveFolder(dir, metadata, 'memory: dir');
    return scope ? join(folder, scopeFolder(scope({ metadata }))) : folder;
  }
  // Within a run the model knows what it has saved, so a fresh index at each step would only repeat it.
  const scan = oncePerRun(async ({ metadata }) => {
    const warnings: string[] = [];
    return { index: renderIndex(await readMemories(folderOf(metadata), warnInto(warnings))), warnings };
  });

  const plugin: Plugin<{ warned: string[] }> = {
    name: 'memory',
    state: listState('warned'),
    instructions: async (ctx) => ({ memory: (await scan(ctx)).index }),
    tools: ({ metadata }) => memoryTools(folderOf(metadata)),
    beforeStep: async (ctx) => warnOnce(ctx, (await scan(ctx)).warnings),
    beforeTool({ toolName, effects }, { metadata }) {
      // A child's tool of the same name may write somewhere else.
      const own = WRITERS.includes(toolName) && effects?.every(({ resource }) => resource === folderOf(metadata));
      return own && !ask ? 'allow' : undefined;
    },
  };
  return {
    ...(plugin as Plugin),
    async list({ metadata = {}, onWarning } = {}) {
      const memories = await readMemories(folderOf(metadata), warnThrough({ onWarning }));
      return memories.map(({ name, description, path }) => ({ name, description, path }));
    },
  };
}

/** The newest memories that fit, in the order of their names, which an edit does not change. */
function renderIndex(memories: Memory[]): string {
  if (memories.length === 0) return 'Your long-term memory is empty.';
  const lines: string[] = [];
  let room = INDEX_BYTES;
  for (const { name, description } of memories) {
    const line = oneLine(`- ${name}: ${description}`, LINE_BYTES);
    room -= Buffer.byteLength(line) + 1;
    if (room < 0) break;
    lines.push(line);
  }
  const older = memories.length - lines.length;
  return [
    'Your long-term memory: notes from earlier conversations, which may be out of date. memory_search reads them.',
    ...lines.sort(),
    ...(older > 0 ? [`${older} older memories are not listed. Search finds them too.`] : []),
  ].join('\n');
}
