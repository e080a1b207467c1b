import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { BridleError, type Call, checkOptionNames, type Plugin, type PluginContext } from '@bridle/core';
import { type Folder, isInside, resolveFolder, routeTo } from '../files/folder.ts';
import { warnInto, warnOnce } from '../files/warnings.ts';
import { listState, oncePerRun } from '../thread-state.ts';
import { filesIn, foldersDownTo, projectOf } from './locate.ts';
import { type Rule, readRules, ruleFolders } from './rules.ts';
import { type Places, readSections } from './sections.ts';

/** What `instructionFiles` takes. */
export interface InstructionFilesOptions {
  /** The working folder. Files load from the root of its repository down to it. Default: the process's. */
  root?: Folder;
  /** The top of the project, such as the first of `projectFolders(root)`. Default: the root of the repository. */
  project?: string;
  /** Read nothing above `root`, and follow no link out of it. Default: true if `root` is a function. */
  confine?: boolean;
  /** More files, such as the user's own, loaded before the project's. One that does not exist is skipped. */
  files?: readonly string[];
  /**
   * Folders of rule files, such as `['.claude/rules', '.cursor/rules']`. A relative one is looked for in each folder
   * of the project. A rule with `paths` or `globs` arrives once the agent works on a file that matches. Default: none.
   */
  rules?: readonly string[];
  /** The size of all files together. Default 131,072. */
  maxBytes?: number;
}

/** Relative to the project: the `folders` with instructions that the agent has worked in, and the `rules` that it met. */
type State = Record<'warned' | 'folders' | 'rules', string[]>;

const MAX_BYTES = 128 * 1024;

/**
 * Puts soul.md, AGENTS.md and CLAUDE.md in the system prompt. A subfolder's file arrives when the agent works there.
 *
 * @example
 * ```ts
 * import { instructionFiles } from '@bridle/conventions';
 *
 * const plugin = instructionFiles({ root: './services/billing', rules: ['.claude/rules', '.cursor/rules'] });
 * ```
 */
export function instructionFiles(options: InstructionFilesOptions = {}): Plugin {
  checkOptionNames('instructionFiles', options, ['root', 'project', 'confine', 'files', 'rules', 'maxBytes']);
  const { root = '.', confine = typeof root === 'function', files = [], maxBytes = MAX_BYTES } = options;
  if (!(maxBytes > 0)) throw new BridleError('invalid-option', 'instructionFiles: maxBytes must be above 0.');

  const ruleNames = [options.rules ?? []].flat();
  const ruleCache = oncePerRun(() => ({ byFolder: new Map<string, Promise<Rule[]>>(), warnings: [] as string[] }));

  async function rulesIn(places: Omit<Places, 'rules'>, ctx: PluginContext): Promise<Rule[]> {
    const { byFolder, warnings } = ruleCache(ctx);
    const reads = ruleFolders(ruleNames, places).map((folder) => {
      const rules = byFolder.get(folder.dir) ?? readRules(folder, warnInto(warnings));
      byFolder.set(folder.dir, rules);
      return rules;
    });
    return (await Promise.all(reads)).flat();
  }

  async function placesOf(ctx: PluginContext<State>): Promise<Places> {
    const { metadata, state } = ctx;
    const given = resolveFolder(root, metadata, 'instructionFiles: root');
    const working = await realpath(given).catch(() => given);
    const top = options.project ? await realpath(options.project) : await projectOf(working);
    const project = confine || !isInside(top, working) ? working : top;
    const own = [];
    for (const path of files.map((file) => resolve(working, file))) {
      own.push(join(await realpath(dirname(path)).catch(() => dirname(path)), basename(path)));
    }
    const visited = state.folders.map((route) => resolve(project, route));
    const folders = [...new Set([...foldersDownTo(project, working), ...visited])];
    const places = { project, working, confine, own, folders };
    const applies = ({ paths, path }: Rule): boolean => !paths || state.rules.includes(routeTo(project, path));
    return { ...places, rules: (await rulesIn(places, ctx)).filter(applies) };
  }

  const plugin: Plugin<State> = {
    name: 'instruction-files',
    state: listState('warned', 'folders', 'rules'),
    // A nested file is one more section, so the kernel announces it in a note and keeps it through a compaction.
    instructions: async (ctx) => readSections(await placesOf(ctx), maxBytes, () => {}),
    async beforeStep(ctx) {
      const warnings: string[] = [];
      await readSections(await placesOf(ctx), maxBytes, warnInto(warnings));
      return warnOnce(ctx, [...ruleCache(ctx).warnings, ...warnings]);
    },
    async afterStep({ calls }, ctx) {
      const paths = pathsTouched(calls);
      if (paths.length === 0) return;
      const places = await placesOf(ctx);
      const { project, folders: known } = places;
      const folders: string[] = [];
      for (const folder of new Set(paths.flatMap((path) => foldersDownTo(project, path)))) {
        const route = routeTo(project, folder);
        if (known.includes(folder) || route.split('/').includes('node_modules')) continue;
        const hasRules = ruleNames.some((name) => !isAbsolute(name) && existsSync(join(folder, name)));
        if (hasRules || (await filesIn(folder, () => {})).length > 0) folders.push(route);
      }
      const reached = [...known, ...folders.map((route) => resolve(project, route))];
      const rules = (await rulesIn({ ...places, folders: reached }, ctx))
        .filter((rule) => rule.paths && paths.some(rule.paths.covers))
        .map(({ path }) => routeTo(project, path))
        .filter((route) => !ctx.state.rules.includes(route));
      if (folders.length + rules.length === 0) return;
      return { entries: [{ type: 'plugin', data: { v: 1, folders, ...(rules.length > 0 && { rules }) } }] };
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
