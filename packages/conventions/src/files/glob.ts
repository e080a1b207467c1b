import { Minimatch } from 'minimatch';

const MAX_PATTERN_LENGTH = 500;
/** Minimatch looks for the end of each one anew. */
const MAX_BRACKETS = 16;
const MAX_ALTERNATIVES = 100;

/**
 * Tests relative paths with forward slashes. A pattern covers what it matches and all that is under that. Minimatch
 * does not backtrack without bound, so a pattern from a cloned project cannot stall the host.
 */
export function globMatcher(pattern: string): (route: string) => boolean {
  if (pattern.length > MAX_PATTERN_LENGTH) throw new Error(`a path pattern has over ${MAX_PATTERN_LENGTH} characters.`);
  if (pattern.split('[').length - 1 > MAX_BRACKETS)
    throw new Error(`a path pattern has over ${MAX_BRACKETS} brackets.`);
  const stem = pattern.replace(/^\.\//, '').replace(/\/(\*\*)?$/, '') || '**';
  const options = { dot: true, noext: true, nonegate: true, nocomment: true, braceExpandMax: MAX_ALTERNATIVES };
  const globs = [stem, `${stem}/**`].map((text) => new Minimatch(text, options));
  // `app/[id]` is a folder's name more often than a set of letters.
  return (route) => `${route}/`.startsWith(`${stem}/`) || globs.some((glob) => glob.match(route));
}

/** Whether `text` fits a pattern in which `*` stands for any characters. */
export function fitsWildcards(pattern: string, text: string): boolean {
  const [head = '', ...parts] = pattern.split('*');
  const tail = parts.pop();
  if (tail === undefined) return text === head;
  let at = head.length;
  for (const part of parts) {
    const found = text.indexOf(part, at);
    if (found === -1) return false;
    at = found + part.length;
  }
  return text.startsWith(head) && text.slice(at).endsWith(tail);
}
