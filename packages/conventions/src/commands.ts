import { checkOptionNames } from '@bridle/core';
import { loadByName } from './files/documents.ts';
import { looseFields, prose } from './files/frontmatter.ts';
import { firstLine } from './files/text.ts';
import { type LoadOptions, warnThrough } from './files/warnings.ts';

/** A slash command: a prompt with places for arguments. */
export interface Command {
  /** Without the slash. `git/commit.md` is `git:commit`. */
  name: string;
  description: string;
  /** What to type after the name, such as `[issue] [priority]`. */
  argumentHint?: string;
  path: string;
  /** The prompt, for what was typed after the name. It only builds text, and runs nothing. */
  expand(args?: string): string;
}

// One digit, and none after it: $100 and $1.50 are prices.
const PLACEHOLDER = /(\\?)\$(?:ARGUMENTS\[(\d+)\]|ARGUMENTS\b|(\d)(?![.,]?\d))/g;
const ARGUMENT = /"([^"]*)"|“([^“”]*)”|'([^']*)'(?!\S)|\S+/g;

/** Loads the Markdown files under a folder, or several, as commands by name. The first of a name wins. */
export async function loadCommands(
  dir: string | readonly string[],
  options: LoadOptions = {},
): Promise<Record<string, Command>> {
  checkOptionNames('loadCommands', options, ['onWarning']);
  const warn = warnThrough(options);
  return loadByName(dir, warn, (source): Command => {
    const { path, body } = source;
    if (!body) throw new Error('it has no prompt.');
    // `[a] [b]` is the documented way to write a hint, though it is not YAML.
    const argumentHint = prose(source, 'argumenthint');
    source.fields.delete('argumenthint');
    for (const problem of [...source.problems, ...looseFields(source)]) warn(path, problem);
    return {
      name: source.route.join(':').replace(/\s+/g, '-'),
      description: prose(source, 'description') ?? firstLine(body),
      ...(argumentHint && { argumentHint }),
      path,
      expand: (args = ''): string => expand(body, args.trim()),
    };
  });
}

function expand(template: string, args: string): string {
  const typed = [...args.matchAll(ARGUMENT)];
  const words = typed.map((match) => match[1] ?? match[2] ?? match[3] ?? match[0]);
  const used = [...template.matchAll(PLACEHOLDER)].filter(([, escaped]) => !escaped);
  // Claude Code counts from $0, and Codex and OpenCode from $1. Only the first kind of template has a $0.
  const first = used.some((match) => match[3] === '0') ? 0 : 1;
  const text = template.replace(PLACEHOLDER, (match, escaped: string, index?: string, position?: string) => {
    if (escaped) return match.slice(1);
    if (index !== undefined) return words[Number(index)] ?? '';
    return position === undefined ? args : (words[Number(position) - first] ?? '');
  });
  // What was typed is never dropped.
  const places = used.map(([, , index, position]) =>
    index ? Number(index) : position ? Number(position) - first : 'all',
  );
  const rest = places.includes('all') ? [] : typed.filter((_, index) => !places.includes(index));
  if (rest.length === 0) return text;
  return `${text}\n\n${rest.length === typed.length ? args : rest.map(([word]) => word).join(' ')}`;
}
