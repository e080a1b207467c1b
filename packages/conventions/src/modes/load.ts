import { checkOptionNames } from '@bridle/core';
import { loadByName, type Source } from '../files/documents.ts';
import { flag, looseFields, prose, word } from '../files/frontmatter.ts';
import { firstLine } from '../files/text.ts';
import { causeOf, type LoadOptions, type Warn, warnThrough } from '../files/warnings.ts';
import type { Mode } from './mode.ts';
import { readRestrictions } from './restrictions.ts';

/**
 * Loads the Markdown files under a folder, or several, as modes by name. The first of a name wins.
 * It reads `.claude/agents` and `.opencode/agents` too. A mode whose restrictions are in doubt gets no tools.
 *
 * @example
 * ```ts
 * import { loadModes } from '@bridle/conventions';
 *
 * const modes = await loadModes('.claude/agents');
 * console.log(Object.keys(modes));
 * ```
 */
export async function loadModes(
  dir: string | readonly string[],
  options: LoadOptions = {},
): Promise<Record<string, Mode>> {
  checkOptionNames('loadModes', options, ['onWarning']);
  const warn = warnThrough(options);
  return loadByName(dir, warn, (source) => defineMode(source, warn));
}

function defineMode(source: Source, warn: Warn): Mode | undefined {
  const { path, body } = source;
  if (!body && source.fields.size === 0) throw new Error('it is empty.');
  if (flag(source, 'disable') || flag(source, 'disabled')) return undefined;
  const model = word(source, 'model');
  const mode: Mode = {
    name: word(source, 'name') ?? source.route.at(-1) ?? '',
    description: prose(source, 'description') ?? firstLine(body),
    instructions: body,
    ...(model && model.toLowerCase() !== 'inherit' && { model }),
    path,
  };
  try {
    const restrictions = readRestrictions(source, (problem) => warn(path, problem));
    for (const problem of looseFields(source)) warn(path, problem);
    return { ...mode, ...restrictions };
  } catch (error) {
    // It keeps its name, or a freer mode of that name from a later folder would take its place.
    warn(path, `${causeOf(error)} Until that is fixed the mode has no tools.`);
    return { ...mode, tools: [], autonomy: 'plan' };
  }
}
