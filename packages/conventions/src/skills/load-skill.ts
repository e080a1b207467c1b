import { realpath } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { type Tool, tool } from '@bridle/core';
import { z } from 'zod';
import { isInside, routeTo, walk } from '../files/folder.ts';
import { followLink, readText } from '../files/text.ts';
import { causeOf } from '../files/warnings.ts';
import type { FoundSkill } from './discover.ts';

const MAX_LISTED_FILES = 50;

export function loadSkillTool(skills: FoundSkill[]): Tool<{ name: string; file?: string }, string> {
  function find(name: string): FoundSkill {
    const skill =
      skills.find((skill) => skill.name === name) ??
      skills.find((skill) => skill.name.toLowerCase() === name.toLowerCase());
    if (!skill) throw new Error(`There is no skill named "${name}". Use a name from the list of skills.`);
    return skill;
  }
  return tool({
    description: "Load a skill's instructions, or one of the other files in its folder.",
    inputSchema: z.object({
      name: z.string(),
      file: z.string().optional().describe("A path in the skill's folder. Leave it out for the instructions."),
    }),
    // A rule about a file has to see that file, under its real path.
    async effects({ name, file }) {
      const path = resolve(find(name).folder, file ?? '');
      return [{ kind: 'read', resource: await realpath(path).catch(() => path) }];
    },
    async execute({ name, file }, ctx) {
      const skill = find(name);
      if (file) return readBundled(skill, file);
      ctx.record({ v: 1, loaded: [skill.name] });
      return renderSkill(skill);
    },
  });
}

/** A skill's instructions, and the names of its other files. */
export async function renderSkill({ name, folder, body, path }: FoundSkill): Promise<string> {
  const files: string[] = [];
  await walk(
    folder,
    () => {},
    async (children) => {
      for (const child of children.filter(({ isFolder }) => !isFolder)) {
        const real = await realpath(child.path).catch(() => undefined);
        if (real && isInside(folder, real)) files.push(routeTo(folder, child.path));
      }
      return files.length <= MAX_LISTED_FILES;
    },
  );
  const others = files.filter((file) => file !== basename(path));
  const names = others.slice(0, MAX_LISTED_FILES).join(', ') + (others.length > MAX_LISTED_FILES ? ', and more' : '');
  const text = `Skill "${name}", in ${folder}:\n\n${body.replace(/\$\{CLAUDE_SKILL_DIR\}/g, () => folder)}`;
  return others.length > 0 ? `${text}\n\nIts other files, which load_skill reads with "file": ${names}` : text;
}

async function readBundled({ name, folder }: FoundSkill, file: string): Promise<string> {
  const path = resolve(folder, file);
  const real = isInside(folder, path) ? await realpath(path).catch(() => undefined) : path;
  if (!real) throw new Error(`The skill "${name}" has no file ${file}. Load it without "file" to list its files.`);
  if (!isInside(folder, real)) throw new Error(`${file} is outside the folder of the skill "${name}".`);
  try {
    return await readText(await followLink(real, folder), () => {});
  } catch (error) {
    throw new Error(`Cannot read ${file}: ${causeOf(error)}`);
  }
}
