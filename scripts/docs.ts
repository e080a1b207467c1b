// `npm run check:docs`: type-checks each ts or tsx block of the Markdown and of the doc comments as a module,
// and follows local links.
import { existsSync, globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { execaSync } from 'execa';
import { root } from './packages.ts';

const FENCE = /^( *)(`{3,})(\w*).*\n([\s\S]*?)^\1\2$/gm;

/** A block can import whatever test/package.json and the root list. Each problem names its page and line. */
export function typeProblems(pages: string[]): string[] {
  const cache = join(root, 'test', 'node_modules', '.cache');
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, 'docs-'));
  const origins = new Map<string, string>();
  for (const page of pages) {
    const stored = readFileSync(resolve(root, page), 'utf8');
    const text = page.endsWith('.ts') ? stored.replace(/^(?: *\* ?(.*)|.*)$/gm, '$1') : stored;
    for (const { 3: language, 4: code, index } of text.matchAll(FENCE)) {
      if (language !== 'ts' && language !== 'tsx') continue;
      const file = `block-${origins.size}.${language}`;
      origins.set(file, page);
      // Blank lines keep the page's line numbers.
      writeFileSync(join(folder, file), '\n'.repeat(text.slice(0, index).split('\n').length) + code);
    }
  }
  if (origins.size === 0) writeFileSync(join(folder, 'none.ts'), '');
  const config = { extends: join(root, 'tsconfig.json'), include: ['*'] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const { failed, stdout, message } = execaSync('tsc', ['--pretty', 'false'], {
    cwd: folder,
    preferLocal: true,
    reject: false,
  });
  rmSync(folder, { recursive: true });
  if (!failed) return [];
  return `${stdout || message}`.replace(/^block-\d+\.tsx?/gm, (file) => origins.get(file) ?? file).split(/\n(?! )/);
}

/** Links to a file or a heading that does not exist. */
export function linkProblems(page: string): string[] {
  const path = resolve(root, page);
  return [...prose(path).matchAll(/\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)/g)].flatMap(([link, file, anchor]) => {
    const target = file ? join(dirname(path), file) : path;
    const found = existsSync(target) && (!anchor || !target.endsWith('.md') || anchors(target).includes(anchor));
    return found ? [] : `${page}: the link ${link.slice(1)} leads nowhere`;
  });
}

function prose(path: string): string {
  return readFileSync(path, 'utf8').replace(FENCE, '');
}

function anchors(path: string): string[] {
  return [...prose(path).matchAll(/^#+ (.+)/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

if (import.meta.main) {
  const named = process.argv.slice(2).map((path) => relative(root, resolve(process.env.INIT_CWD ?? '.', path)));
  const all = ['*.md', 'docs/**/*.md', '{packages,examples}/*/README.md'];
  const pages = named.length > 0 ? named : globSync(all, { cwd: root }).sort();
  const sources = named.length > 0 ? [] : globSync('packages/*/src/**/*.ts', { cwd: root });
  const problems = [...typeProblems([...pages, ...sources]), ...pages.flatMap(linkProblems)];
  console.log(problems.join('\n') || `The code and links of ${pages.length} pages are sound.`);
  process.exitCode = problems.length > 0 ? 1 : 0;
}
