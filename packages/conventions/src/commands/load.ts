import { checkOptionNames } from '@bridle/core';
import { loadByName } from '../files/documents.ts';
import { looseFields, prose } from '../files/frontmatter.ts';
import { firstLine } from '../files/text.ts';
import { type LoadOptions, warnThrough } from '../files/warnings.ts';
import { type RunShellLine, template } from './template.ts';

/** A slash command: a prompt with places for arguments. */
export interface Command {
  /** Without the slash. `git/commit.md` is `git:commit`. */
  name: string;
  /** One line for a list of commands: the header's `description`, or else the prompt's first line. */
  description: string;
  /** What to type after the name, such as `[issue] [priority]`. */
  argumentHint?: string;
  /** The file that defines it. */
  path: string;
  /** Returns the prompt for what was typed after the name. It only builds text, and runs nothing. */
  expand(args?: string): string;
  /** The commands that the prompt marks with `!` and backticks, as its author wrote them. Absent if it has none. */
  shellLines?: readonly string[];
  /**
   * Like `expand`, but calls `run` for each shell line in turn and puts the result in its place. Your `run` decides
   * whether and where the line runs. An argument never adds a line. Absent if the prompt has none.
   */
  render?(args: string, run: RunShellLine): Promise<string>;
}

/**
 * Loads the Markdown files under a folder, or several, as commands by name. The first of a name wins.
 *
 * @example
 * ```ts
 * import { loadCommands } from '@bridle/conventions';
 *
 * const commands = await loadCommands('.claude/commands');
 * console.log(commands.fix?.expand('123 "very high"'));
 * ```
 */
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
    const description = prose(source, 'description') ?? firstLine(body);
    return defineCommand({ name: source.route.join(':'), description, argumentHint, path }, body);
  });
}

export function defineCommand(
  { name, description, argumentHint, path }: Pick<Command, 'name' | 'description' | 'argumentHint' | 'path'>,
  body: string,
  { numbered = true } = {},
): Command {
  const hinted = argumentHint?.match(/[[<]/g)?.length;
  const { expand, render, shellLines } = template(body, { hinted, numbered });
  return {
    name: name.replace(/\s+/g, '-'),
    description,
    ...(argumentHint && { argumentHint }),
    path,
    expand,
    ...(shellLines.length > 0 && { shellLines, render }),
  };
}
