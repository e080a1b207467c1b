import { oneLine } from '../files/text.ts';
import type { Warn } from '../files/warnings.ts';
import type { Skill } from './discover.ts';

/** The list shares this many tokens, but a line always gets `MIN_LINE_TOKENS`. */
const LIST_TOKENS = 10_000;
const MIN_LINE_TOKENS = 50;
/** The format allows a name of 64 characters and a description of 1,024. */
const MAX_LINE_BYTES = 1100;
/** About one token. Bytes are no guide: file endings and flags cost twice as much as prose. */
const TOKEN = /[A-Za-z][a-z]{0,6}|\d{1,3}|[\p{sc=Cyrillic}\p{sc=Greek}]{1,3}|\S/gu;

/** Every skill's name and description, as the system prompt has them. */
export function renderList(skills: readonly Skill[], warn: Warn): string {
  const full = skills.map(({ name, description }) => `- ${name}: ${description}`);
  let lines = full.map((line) => oneLine(line, MAX_LINE_BYTES));
  if ((lines.join('\n').match(TOKEN)?.length ?? 0) > LIST_TOKENS) {
    const share = Math.max(MIN_LINE_TOKENS, Math.floor(LIST_TOKENS / skills.length));
    lines = lines.map((line, index) => shorten(line, share, `- ${skills[index]?.name}:`.length));
  }
  const [first, ...rest] = skills.filter((_, index) => lines[index] !== full[index]);
  if (first) {
    const others = rest.length > 0 ? `, as are ${rest.length} others` : '';
    warn(first.path, `Its description is shortened in the list of skills${others}. Put what matters first.`);
  }
  return `Skills. When a task fits one, call load_skill before you start, and follow what it says.\n${lines.join('\n')}`;
}

/** Never cuts the first `kept` characters: the model needs the whole name. */
function shorten(line: string, tokens: number, kept: number): string {
  const end = [...line.matchAll(TOKEN)][tokens]?.index;
  return end === undefined ? line : `${line.slice(0, Math.max(end, kept)).trimEnd()}…`;
}
