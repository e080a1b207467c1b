import { realpath } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { isInside, walk } from '../files/folder.ts';
import { flag, looseFields, parseDocument, prose, word } from '../files/frontmatter.ts';
import { checkConfined, firstLine, followLink, oneLine, readText } from '../files/text.ts';
import { causeOf, type Warn } from '../files/warnings.ts';

/** A skill, as a host lists it. */
export interface Skill {
  /** The header's `name`, or else its folder's. */
  name: string;
  /** When to use it. The model chooses by this. */
  description: string;
  /** Its SKILL.md. */
  path: string;
  /** The real folder of its other files. List it in the workspace's `allowRead`, so that its scripts can run. */
  folder?: string;
}

/** A skill with what the plugin needs to load it. */
export interface FoundSkill extends Skill {
  body: string;
  folder: string;
  /** Its author keeps it from the model. */
  manual: boolean;
  /** A user may call it as a command. */
  invocable: boolean;
  argumentHint?: string;
}

const SKILL_FILE = /^skill\.md$/i;
/** Collections keep skills in dot folders, such as `.curated` and `.system`, but not in these. */
const NOT_SKILLS = ['node_modules', '.git', '.venv', '.trash', '.Trash'];
const MAX_NAME_BYTES = 64;

/** The skills under the folders, sorted by name. The first of a name wins. No link may leave `confinedTo`. */
export async function discoverSkills(dirs: readonly string[], warn: Warn, confinedTo?: string): Promise<FoundSkill[]> {
  const skills = new Map<string, FoundSkill>();
  const seen = new Set<string>();
  for (const dir of dirs) {
    for (const path of await skillFiles(dir, warn)) {
      try {
        const real = await followLink(path, dir);
        if (confinedTo && isInside(confinedTo, dir)) {
          for (const part of [real, await realpath(dirname(path))]) await checkConfined(part, confinedTo);
        }
        if (seen.has(real)) continue;
        seen.add(real);
        const skill = await readSkill(path, real, warn);
        const first = skills.get(skill.name);
        if (!first) skills.set(skill.name, skill);
        // Installers copy one skill into each product's folder.
        else if (first.body !== skill.body) warn(path, `Skipped: ${first.path} already has the name "${skill.name}".`);
      } catch (error) {
        warn(path, `Skipped: ${causeOf(error)}`);
      }
    }
  }
  return [...skills.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function skillFiles(dir: string, warn: Warn): Promise<string[]> {
  const paths: string[] = [];
  await walk(
    dir,
    warn,
    (children) => {
      const file = children.find(({ name }) => SKILL_FILE.test(name));
      if (file) paths.push(file.path);
      const misnamed = children.find(({ name }) => /^skills?\.(md\.\w+|txt|markdown)$|^skills\.md$/i.test(name));
      if (!file && misnamed) warn(misnamed.path, 'Skipped: a skill is defined by a file named SKILL.md.');
      // A stray SKILL.md at the top must not hide the skills beside it.
      return !file || dirname(file.path) === dir;
    },
    (name) => !NOT_SKILLS.includes(name),
  );
  return paths;
}

async function readSkill(path: string, real: string, warn: Warn): Promise<FoundSkill> {
  const document = parseDocument(await readText(path, warn));
  const { body } = document;
  const description = prose(document, 'description');
  if (!body && !description) throw new Error('it is empty.');
  for (const problem of [...document.problems, ...looseFields(document)]) warn(path, problem);
  if (!description) warn(path, 'It has no description in a header at its top, so its first line is used.');
  return {
    name: oneLine(word(document, 'name') ?? basename(dirname(path)), MAX_NAME_BYTES),
    description: description ?? firstLine(body),
    path,
    body,
    // A SKILL.md that links to another one brings that skill's files.
    folder: SKILL_FILE.test(basename(real)) ? dirname(real) : await realpath(dirname(path)),
    manual: flag(document, 'disablemodelinvocation'),
    invocable: !/^(false|no|off)$/i.test(word(document, 'userinvocable') ?? ''),
    argumentHint: prose(document, 'argumenthint'),
  };
}
