import { resolve } from 'node:path';
import { checkOptionNames, type Metadata, type Plugin } from '@bridle/core';
import { type Folder, resolveFolder } from '../files/folder.ts';
import { type LoadOptions, type Warn, warnInto, warnOnce, warnThrough } from '../files/warnings.ts';
import { listState, oncePerRun } from '../thread-state.ts';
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
}

const DIRS = ['.agents/skills', '.claude/skills'];
/** How much of the loaded skills is carried over a summary. */
const PINNED_BYTES = 40_000;

/** Lists Agent Skills (`SKILL.md` folders) in the system prompt, and adds `load_skill` to read one when it is needed. */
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

  const plugin: Plugin<Record<'warned' | 'loaded', string[]>> = {
    name: 'skills',
    state: listState('warned', 'loaded'),
    async instructions(ctx) {
      const { offered, list } = await scan(ctx);
      return offered.length > 0 ? { skills: list } : undefined;
    },
    async tools(ctx) {
      const { offered } = await scan(ctx);
      return offered.length > 0 ? { load_skill: loadSkillTool(offered) } : undefined;
    },
    beforeStep: async (ctx) => warnOnce(ctx, (await scan(ctx)).warnings),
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
      return found.map(({ name, description, path }) => ({ name, description, path }));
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
