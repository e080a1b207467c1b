import { dirname, isAbsolute, join } from 'node:path';
import { markdownFiles } from '../files/documents.ts';
import { isInside, routeTo } from '../files/folder.ts';
import { type Document, flag, parseDocument, prose } from '../files/frontmatter.ts';
import { globMatcher } from '../files/glob.ts';
import { checkConfined, followLink, readText } from '../files/text.ts';
import { causeOf, type Warn } from '../files/warnings.ts';

/** A folder of rule files. */
export interface RuleFolder {
  dir: string;
  /** The folder that its path patterns start at. */
  base: string;
  /** Its imports stay in this folder. */
  boundary: string;
  /** So do its links. */
  confine: boolean;
}

/** One file of `.claude/rules` or `.cursor/rules`. With neither `paths` nor `description`, it always applies. */
export interface Rule extends RuleFolder {
  path: string;
  paths?: { patterns: string[]; covers(path: string): boolean };
  /** It is for the model to read when this fits the task. */
  description?: string;
}

const MAX_PATTERNS = 100;
/** A comma inside braces separates alternatives, not patterns. */
const PATTERN = /(?:\{[^{}\n]*\}|[^,\n])+/g;

/** Each relative name in each of `folders`, after the absolute ones, which are the user's own. */
export function ruleFolders(
  names: readonly string[],
  { project, folders, confine }: { project: string; folders: string[]; confine: boolean },
): RuleFolder[] {
  const relative = names.filter((name) => !isAbsolute(name));
  return [
    ...names.filter(isAbsolute).map((dir) => ({ dir, base: project, boundary: dirname(dir), confine: false })),
    ...folders.flatMap((base) => relative.map((name) => ({ dir: join(base, name), base, boundary: project, confine }))),
  ];
}

export async function readRules(folder: RuleFolder, warn: Warn): Promise<Rule[]> {
  const rules: Rule[] = [];
  for (const path of await markdownFiles(folder.dir, warn)) {
    try {
      const real = await followLink(path, folder.boundary);
      if (folder.confine) await checkConfined(real, folder.boundary);
      const document = parseDocument(await readText(path, warn));
      for (const problem of document.problems) warn(path, problem);
      const scope = scopeOf(document, path, folder.base);
      if (scope) rules.push({ ...folder, path, ...scope });
    } catch (error) {
      warn(path, `Skipped: ${causeOf(error)}`);
    }
  }
  return rules;
}

/** Gives nothing for a Cursor rule that applies only when the user names it. */
function scopeOf(document: Document, path: string, base: string): Pick<Rule, 'paths' | 'description'> | undefined {
  if (flag(document, 'alwaysapply')) return {};
  const patterns = ['paths', 'globs'].flatMap((key) => patternsOf(document, key));
  if (patterns.length > MAX_PATTERNS) throw new Error(`it has more than ${MAX_PATTERNS} path patterns.`);
  if (patterns.length > 0) return { paths: { patterns, covers: coverage(patterns, base) } };
  const isCursors = document.fields.has('alwaysapply') || (/\.mdc$/i.test(path) && document.fields.size > 0);
  if (!isCursors) return {};
  const description = prose(document, 'description');
  return description ? { description } : undefined;
}

/** Cursor writes `globs: *.ts, *.tsx`, which is not YAML, and people write lists of such patterns without quotes. */
function patternsOf({ fields }: Document, key: string): string[] {
  const { value, raw = '' } = fields.get(key) ?? {};
  const parsed = [value].flat();
  const items = parsed.every((item) => typeof item === 'string') ? parsed : [raw.trim().replace(/^\[(.*)\]$/s, '$1')];
  return items
    .flatMap((item) => item.match(PATTERN) ?? [])
    .map((item) => (item.split(/\s#/)[0] ?? '').trim().replace(/^-\s+/, ''))
    .map((item) => item.replace(/^["'“‘]|["'”’]$/g, '').replaceAll('\\', '/'))
    .filter((item) => item && item !== 'null');
}

function coverage(patterns: string[], base: string): (path: string) => boolean {
  const compile = (pattern: string): ((route: string) => boolean) =>
    globMatcher(pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`);
  const included = patterns.filter((pattern) => !pattern.startsWith('!')).map(compile);
  const excluded = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => compile(pattern.slice(1)));
  return (path) => {
    const matches = (test: (route: string) => boolean): boolean => test(routeTo(base, path));
    return isInside(base, path) && (included.length === 0 || included.some(matches)) && !excluded.some(matches);
  };
}
