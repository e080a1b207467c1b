import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isInside, routeTo } from '../files/folder.ts';
import { parseDocument } from '../files/frontmatter.ts';
import { checkConfined, followLink, oneLine, readText } from '../files/text.ts';
import { causeOf, type Warn } from '../files/warnings.ts';
import { importsOf } from './imports.ts';
import { filesIn } from './locate.ts';
import type { Rule } from './rules.ts';

/** Where to read instructions. */
export interface Places {
  project: string;
  working: string;
  /** No link may leave the project. */
  confine: boolean;
  /** The user's own files. */
  own: string[];
  /** In the project, outermost first. */
  folders: string[];
  /** The rules that apply now, and those that the model may ask for. */
  rules: Rule[];
}

interface Origin {
  path: string;
  persona: boolean;
  /** Its imports stay in this folder. */
  boundary: string;
  /** So do its links. */
  confine?: boolean;
  /** The folder that it governs, if that is not the whole of the work. */
  scope?: string;
  /** A rule file has a header, which is not for the model. */
  rule?: Rule;
}

interface Loaded extends Origin {
  text: string;
}

const MAX_IMPORT_DEPTH = 5;
const MAX_FILES = 200;
const MAX_DESCRIPTION_BYTES = 300;

/** One section of the system prompt for each file. What is left out is told to both the model and the host. */
export async function readSections(places: Places, maxBytes: number, warn: Warn): Promise<Record<string, string>> {
  const show = (path: string): string => (isInside(places.project, path) ? routeTo(places.working, path) : path);
  const leftOut: string[] = [];
  const leaveOut: Warn = (path, problem) => {
    warn(path, problem);
    leftOut.push(`- ${show(path)}: ${problem}`);
  };
  const families = await readAll(await originsOf(places, warn), warn, leaveOut);
  const files = families.flat();

  // The persona is served first, and then the files nearest to the work, each ahead of its imports.
  let room = maxBytes;
  const kept = new Set<Loaded>();
  for (const file of [
    ...files.filter(({ persona }) => persona),
    ...families
      .toReversed()
      .flat()
      .filter(({ persona }) => !persona),
  ]) {
    const bytes = Buffer.byteLength(file.text);
    if (bytes > room) {
      leaveOut(file.path, `Skipped: its ${bytes} bytes would take the instructions past maxBytes (${maxBytes}).`);
      continue;
    }
    kept.add(file);
    room -= bytes;
  }

  const sections: Record<string, string> = {};
  for (const { path, persona, scope, rule, text } of files.filter((file) => kept.has(file))) {
    const matching = rule?.paths ? ` for files that match ${rule.paths.patterns.join(', ')}` : '';
    const lead = persona ? 'Your persona' : `Instructions${scope ? ` for work in ${show(scope)}/` : ''}${matching}`;
    sections[`file ${show(path)}`] = `${lead}, from ${show(path)}:\n\n${text}`;
  }
  const offered = places.rules
    .filter((rule) => isOnRequest(rule, places.working))
    .slice(0, MAX_FILES)
    .map(({ path, description = '' }) => `- ${show(path)}: ${oneLine(description, MAX_DESCRIPTION_BYTES)}`);
  if (offered.length > 0) sections['rules on request'] = `Rules to read when one fits the task:\n${offered.join('\n')}`;
  if (leftOut.length > 0) sections['files left out'] = `Instructions that were not loaded:\n${leftOut.join('\n')}`;
  return sections;
}

/** The model's file tools end at the working folder, so a rule that lies elsewhere is loaded whole. */
function isOnRequest({ description, path }: Rule, working: string): boolean {
  return description !== undefined && isInside(working, path);
}

async function originsOf({ project, working, confine, own, folders, rules }: Places, warn: Warn): Promise<Origin[]> {
  const origins: Origin[] = own
    .filter((path) => existsSync(path))
    .map((path) => ({ path, persona: basename(path).toLowerCase() === 'soul.md', boundary: dirname(path) }));
  for (const folder of folders) {
    const scope = isInside(folder, working) ? undefined : folder;
    for (const file of await filesIn(folder, warn)) {
      // Looking into another agent's folder must not change who this one is.
      if (!(scope && file.persona)) origins.push({ ...file, boundary: project, confine, scope });
    }
  }
  for (const rule of rules.filter((rule) => !isOnRequest(rule, working))) {
    const scope = isInside(rule.base, working) ? undefined : rule.base;
    origins.push({ path: rule.path, persona: false, boundary: rule.boundary, confine: rule.confine, scope, rule });
  }
  return origins.sort((a, b) => Number(b.persona) - Number(a.persona));
}

/** For each origin, its file followed by what that imports. A file that is linked, imported or copied twice comes once. */
async function readAll(origins: Origin[], warn: Warn, leaveOut: Warn): Promise<Loaded[][]> {
  const files: Loaded[] = [];
  const seen = new Set<string>();
  async function read(origin: Origin, depth: number): Promise<void> {
    const { path, boundary } = origin;
    try {
      const real = await followLink(path, boundary);
      if (origin.confine) await checkConfined(real, boundary);
      if (seen.has(real)) return;
      if (depth > MAX_IMPORT_DEPTH) throw new Error(`imports nest more than ${MAX_IMPORT_DEPTH} deep.`);
      if (seen.size >= MAX_FILES) throw new Error(`there are more than ${MAX_FILES} instruction files.`);
      seen.add(real);
      const whole = await readText(path, warn);
      const text = origin.rule?.path === path ? parseDocument(whole).body : whole.trim();
      if (!text || files.some((file) => file.text === text && dirname(file.path) === dirname(path))) return;
      files.push({ ...origin, text });
      const found = await importsOf(text, isInside(boundary, real) ? real : path, boundary);
      for (const target of found) {
        if ('real' in target) await read({ ...origin, path: target.real }, depth + 1);
        else leaveOut(path, `@${target.typed} was not imported: ${target.refused}.`);
      }
    } catch (error) {
      leaveOut(path, `Skipped: ${causeOf(error)}`);
    }
  }
  const families: Loaded[][] = [];
  for (const origin of origins) {
    const start = files.length;
    await read(origin, 0);
    families.push(files.slice(start));
  }
  return families;
}
