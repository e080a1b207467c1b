import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { BridleError, type Call, checkOptionNames, type Plugin, type PluginContext } from '@bridle/core';
import { type Folder, resolveFolder, routeTo } from '../files/folder.ts';
import { warnInto, warnOnce } from '../files/warnings.ts';
import { listState } from '../thread-state.ts';
import { filesIn, foldersDownTo, projectOf } from './locate.ts';
import { type Places, readSections } from './sections.ts';

/** What `instructionFiles` takes. */
export interface InstructionFilesOptions {
  /** The working folder. Files load from the root of its repository down to it. Default: the process's. */
  root?: Folder;
  /** Read nothing above `root`, and follow no link out of it. Default: true if `root` is a function. */
  confine?: boolean;
  /** More files, such as the user's own, loaded before the project's. One that does not exist is skipped. */
  files?: readonly string[];
  /** The size of all files together. Default 131,072. */
  maxBytes?: number;
}

/** `folders`, relative to the project, are those with instructions that the agent has worked in. */
type State = Record<'warned' | 'folders', string[]>;

const MAX_BYTES = 128 * 1024;

/** Puts soul.md, AGENTS.md and CLAUDE.md in the system prompt. A subfolder's file arrives when the agent works there. */
export function instructionFiles(options: InstructionFilesOptions = {}): Plugin {
  checkOptionNames('instructionFiles', options, ['root', 'confine', 'files', 'maxBytes']);
  const { root = '.', confine = typeof root === 'function', files = [], maxBytes = MAX_BYTES } = options;
  if (!(maxBytes > 0)) throw new BridleError('invalid-option', 'instructionFiles: maxBytes must be above 0.');

  async function placesOf({ metadata, state }: PluginContext<State>): Promise<Places> {
    const given = resolveFolder(root, metadata, 'instructionFiles: root');
    const working = await realpath(given).catch(() => given);
    const project = confine ? working : await projectOf(working);
    const own = [];
    for (const path of files.map((file) => resolve(working, file))) {
      own.push(join(await realpath(dirname(path)).catch(() => dirname(path)), basename(path)));
    }
    const visited = state.folders.map((route) => resolve(project, route));
    const folders = [...new Set([...foldersDownTo(project, working), ...visited])];
    return { project, working, confine, own, folders };
  }

  const plugin: Plugin<State> = {
    name: 'instruction-files',
    state: listState('warned', 'folders'),
    // A nested file is one more section, so the kernel announces it in a note and keeps it through a compaction.
    instructions: async (ctx) => readSections(await placesOf(ctx), maxBytes, () => {}),
    async beforeStep(ctx) {
      const warnings: string[] = [];
      await readSections(await placesOf(ctx), maxBytes, warnInto(warnings));
      return warnOnce(ctx, warnings);
    },
    async afterStep({ calls }, ctx) {
      const paths = pathsTouched(calls);
      if (paths.length === 0) return;
      const { project, folders: known } = await placesOf(ctx);
      const folders: string[] = [];
      for (const folder of new Set(paths.flatMap((path) => foldersDownTo(project, path)))) {
        const route = routeTo(project, folder);
        if (known.includes(folder) || route.split('/').includes('node_modules')) continue;
        if ((await filesIn(folder, () => {})).length > 0) folders.push(route);
      }
      return folders.length > 0 ? { entries: [{ type: 'plugin', data: { v: 1, folders } }] } : undefined;
    },
  };
  return plugin as Plugin;
}

function pathsTouched(calls: readonly Call[]): string[] {
  return calls
    .filter(({ toolName }) => toolName !== 'load_skill')
    .flatMap(({ effects = [] }) => effects)
    .flatMap(({ resource }) => (resource && isAbsolute(resource) ? [resolve(resource)] : []));
}
