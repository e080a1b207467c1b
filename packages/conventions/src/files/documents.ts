import { resolve } from 'node:path';
import { MARKDOWN, routeTo, walk } from './folder.ts';
import { type Document, parseDocument } from './frontmatter.ts';
import { followLink, readText } from './text.ts';
import { causeOf, type Warn } from './warnings.ts';

/** A Markdown file that defines one thing. */
export interface Source extends Document {
  path: string;
  /** The folders that lead to it, then its name without the ending. */
  route: string[];
}

/** Reads every Markdown file under the folders, and keys what `define` makes of them by name. The first name wins. */
export async function loadByName<Item extends { name: string; path?: string }>(
  dirs: string | readonly string[],
  warn: Warn,
  define: (source: Source) => Item | undefined,
): Promise<Record<string, Item>> {
  // With no prototype, a name that a user types, such as "constructor", finds nothing.
  const items: Record<string, Item> = Object.create(null);
  const seen = new Set<string>();
  for (const dir of [dirs].flat().map((path) => resolve(path))) {
    for (const path of await markdownFiles(dir, warn)) {
      try {
        const real = await followLink(path, dir);
        if (seen.has(real)) continue;
        seen.add(real);
        const route = routeTo(dir, path).replace(MARKDOWN, '').split('/');
        const item = define({ ...parseDocument(await readText(path, warn)), path, route });
        if (!item) continue;
        const first = items[item.name];
        if (first) warn(path, `Skipped: ${first.path} already has the name "${item.name}".`);
        else items[item.name] = item;
      } catch (error) {
        warn(path, `Skipped: ${causeOf(error)}`);
      }
    }
  }
  return items;
}

export async function markdownFiles(dir: string, warn: Warn): Promise<string[]> {
  const paths: string[] = [];
  await walk(dir, warn, (children) => {
    for (const { name, path, isFolder } of children) {
      if (!isFolder && MARKDOWN.test(name) && name !== 'README.md') paths.push(path);
    }
    return true;
  });
  return paths;
}
