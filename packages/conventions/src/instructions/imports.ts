import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { isInside, MARKDOWN } from '../files/folder.ts';

/** What an `@path` leads to: a file, or the reason that it is not loaded. */
export type Import = { typed: string } & ({ real: string } | { refused: string });

const MENTION = /(?<=^|[\s(*])@((?:\\ |[^\s*()])+)/g;
const CLOSING_MARKS = '.,;:!?"\'';

/** The files that a text imports. `@scope/package` and `@name` are prose unless such a file exists. */
export async function importsOf(text: string, file: string, boundary: string): Promise<Import[]> {
  const imports: Import[] = [];
  for (const typed of mentions(text)) {
    const pathOf = (name: string): string =>
      resolve(
        dirname(file),
        name
          .replaceAll('\\ ', ' ')
          .replaceAll('\\', '/')
          .replace(/^~(?=\/)/, homedir),
      );
    // A last # starts the name of a heading, unless it is part of the file's.
    const name = existsSync(pathOf(typed)) || MARKDOWN.test(typed) ? typed : typed.replace(/#[^#/\\]*$/, '');
    const path = pathOf(name);
    const outside = { typed, refused: `it is outside ${boundary}` };
    const meantAsFile = MARKDOWN.test(name) || /^(~|\.\.?)[/\\]/.test(typed);
    if (!isInside(boundary, path)) {
      if (meantAsFile) imports.push(outside);
      continue;
    }
    const real = await realpath(path).catch(() => undefined);
    if (!real) {
      if (meantAsFile) imports.push({ typed, refused: 'there is no such file' });
    } else if (!isInside(boundary, real)) imports.push(outside);
    else if ((await stat(real)).isFile()) imports.push({ typed, real });
  }
  return imports;
}

/** Each `@word` outside code blocks and code spans, without the punctuation that follows it. */
function mentions(text: string): Set<string> {
  const found = new Set<string>();
  let fence: string | undefined;
  for (const line of text.split('\n')) {
    const marks = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line.slice(0, 200))?.[1];
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? undefined : marks;
    if (fence) continue;
    for (const [, mention = ''] of line.replace(/`+[^`]*`*/g, ' ').matchAll(MENTION)) {
      let end = mention.length;
      while (end > 0 && CLOSING_MARKS.includes(mention.charAt(end - 1))) end--;
      if (end > 0) found.add(mention.slice(0, end));
    }
  }
  return found;
}
