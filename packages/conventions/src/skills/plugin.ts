import { resolve } from 'node:path';
import { checkOptionNames, type Metadata, type Plugin } from '@bridle/core';
import { type Command, defineCommand } from '../commands/load.ts';
import { type Folder, resolveFolder } from '../files/folder.ts';
import { causeOf, type LoadOptions, type Warn, warnInto, warnOnce, warnThrough } from '../files/warnings.ts';
import { listState, oncePerRun } from '../thread-state.ts';
import { nothingShown, reduceShown, type Shown } from './cleared.ts';
import { discoverSkills, type FoundSkill, type Skill } from './discover.ts';
import { renderList } from './list.ts';
import { loadSkillTool, renderSkill } from './load-skill.ts';

/** What `skills` takes. */
export interface SkillsOptions {
  /** What `dirs` are relative to. Default: the process's working folder. */
  root?: Folder;
  /** Folders of skill folders. The first skill of a name wins. Default `['.agents/skills', '.claude/skills']`. */
  dirs?: readonly string[];
  /** Follow no link out of `root`. `dirs` that lie elsewhere are still read. Default: true if `root` is a function. */
  confine?: boolean;
}

/** The plugin that `skills` gives. */
export interface SkillsPlugin extends Plugin {
  /** The skills on disk now, by name. `metadata` is for a `root` that is a function. */
  list(options?: LoadOptions & { metadata?: Metadata }): Promise<Skill[]>;
  /** The same skills as slash commands, by name, apart from those with `user-invocable: false`. */
  commands(options?: LoadOptions & { metadata?: Metadata }): Promise<Record<string, Command>>;
}

const DIRS = ['.agents/skills', '.claude/skills'];
/** How much of the loaded skills is carried over a summary. */
const PINNED_BYTES = 40_000;

/**
 * Lists Agent Skills (`SKILL.md` folders) in the system prompt, and adds `load_skill` to read one when it is needed.
 *
 * @example
 * ```ts
 * import { skills } from '@bridle/conventions';
 *
 * const plugin = skills({ dirs: ['.claude/skills'] });
 * for (const { name, description } of await plugin.list()) console.log(name, description);
 * ```
 */
export function skills(options: SkillsOptions = {}): SkillsPlugin {
  checkOptionNames('skills', options, ['root', 'dirs', 'confine']);
  const { root = '.', dirs = DIRS, confine = typeof root === 'function' } = options;
  function discover(metadata: Metadata, warn: Warn): Promise<FoundSkill[]> {
    const base = resolveFolder(root, metadata, 'skills: root');
    return discoverSkills(
      [dirs].flat().map((dir) => resolve(base, dir)),
      warn,
      confine ? base : undefined,
    );
  }
  const scan = oncePerRun(async ({ metadata }) => {
    const warnings: string[] = [];
    const offered = (await discover(metadata, warnInto(warnings))).filter(({ manual }) => !manual);
    return { offered, list: renderList(offered, warnInto(warnings)), warnings };
  });

  const lists = listState('warned', 'loaded');
  const plugin: Plugin<typeof lists.initial & { shown: Shown }> = {
    name: 'skills',
    state: {
      initial: { ...lists.initial, shown: nothingShown },
      reduce: (state, entry) => ({ ...lists.reduce(state, entry), shown: reduceShown(state.shown, entry) }),
    },
    async instructions(ctx) {
      const { offered, list } = await scan(ctx);
      return offered.length > 0 ? { skills: list } : undefined;
    },
    async tools(ctx) {
      const { offered } = await scan(ctx);
      return offered.length > 0 ? { load_skill: loadSkillTool(offered) } : undefined;
    },
    async beforeStep(ctx) {
      const { offered, warnings } = await scan(ctx);
      const result = warnOnce(ctx, warnings);
      const { loaded, shown } = ctx.state;
      const cleared = offered.filter(({ name }) => loaded.includes(name) && shown.cleared.includes(name.toLowerCase()));
      if (cleared.length === 0) return result;
      // A skill still applies when the result that held it is old, and a note is never cleared.
      const note = { type: 'note', text: await renderLoaded(cleared) } as const;
      return { entries: [...(result?.entries ?? []), note, { type: 'plugin', data: { v: 1, restored: true } }] };
    },
    async pinned(ctx) {
      const { offered } = await scan(ctx);
      const loaded = ctx.state.loaded.flatMap((name) => offered.filter((skill) => skill.name === name));
      return (await renderLoaded(loaded)) || undefined;
    },
  };
  return {
    ...(plugin as Plugin),
    async list({ metadata = {}, onWarning } = {}) {
      const found = await discover(metadata, warnThrough({ onWarning }));
      return found.map(({ name, description, path, folder }) => ({ name, description, path, folder }));
    },
    async commands({ metadata = {}, onWarning } = {}) {
      const warn = warnThrough({ onWarning });
      const commands: Record<string, Command> = Object.create(null);
      for (const skill of (await discover(metadata, warn)).filter(({ invocable }) => invocable)) {
        try {
          // Most skills take no arguments, and the $1 in their scripts is the shell's.
          const numbered = skill.argumentHint !== undefined;
          const command = defineCommand(skill, await renderSkill(skill), { numbered });
          commands[command.name] ??= command;
        } catch (error) {
          warn(skill.path, `It is no command: ${causeOf(error)}`);
        }
      }
      return commands;
    },
  };
}

/** The most recently loaded skills whole, and the others by name. */
async function renderLoaded(loaded: FoundSkill[]): Promise<string> {
  const parts: string[] = [];
  let room = PINNED_BYTES;
  for (const skill of loaded.toReversed()) {
    const text = await renderSkill(skill);
    const fits = Buffer.byteLength(text) <= room;
    if (fits) room -= Buffer.byteLength(text);
    parts.unshift(fits ? text : `You had loaded the skill "${skill.name}". Load it again if you still need it.`);
  }
  return parts.join('\n\n');
}
