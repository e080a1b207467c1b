import { relative } from 'node:path/posix';
import { createContext, Script } from 'node:vm';
import picomatch from 'picomatch';

/** With more wildcards than this, or with a group, a pattern can backtrack for hours on one name. */
const SAFE_WILDCARDS = 3;
const MATCH_TIMEOUT_MS = 1000;
/** Up to this many pairs of brackets are each tried both ways. */
const MAX_GROUPS = 5;

/**
 * Tests files under `folder` against the model's pattern, which may start there or at `root`.
 * Ripgrep is not asked, where it would override .gitignore.
 */
export function matcher(root: string, folder: string, pattern: string): (file: string) => boolean {
  const negated = /^!(?!\()/.test(pattern);
  const positive = pattern.slice(negated ? 1 : 0).replace(/\/$/, '/**');
  const test = picomatch(readings(positive), { dot: true, basename: !positive.includes('/') });
  // From the root, a leading * would stand for the folder itself.
  const starts = positive.startsWith('*/') ? [folder] : [...new Set([folder, root])];
  function matches(file: string): boolean {
    return negated !== (positive.startsWith('/') ? test(file) : starts.some((start) => test(relative(start, file))));
  }
  if (!pattern.includes('(') && (pattern.match(/\*+|[{+]/g)?.length ?? 0) <= SAFE_WILDCARDS) return matches;

  // Only a script's timeout can interrupt a regular expression.
  const [script, scope] = [new Script('matches(file)'), createContext({ matches })];
  return (file) => {
    scope.file = file;
    try {
      return script.runInContext(scope, { timeout: MATCH_TIMEOUT_MS });
    } catch (error) {
      throw new Error('The pattern takes too long to match. Use fewer wildcards.', { cause: error });
    }
  };
}

/** Brackets and parentheses may be a class or a group, or part of a name as in app/(shop)/[...slug]/. */
function readings(pattern: string): string[] {
  const literal = (text: string): string => text.replace(/(?<!\\)[()[\]]/g, '\\$&');
  const pieces = pattern.split(/((?<!\\)(?:\[+[^[\]/]*\]+|\([^()/]*\)))/);
  if (pieces.length > 2 * MAX_GROUPS + 1) return [pattern, literal(pattern)];
  const all = pieces.reduce(
    (starts, piece, index) =>
      starts.flatMap((start) => (index % 2 ? [start + piece, start + literal(piece)] : [start + piece])),
    [''],
  );
  return [...new Set([...all, literal(pattern)])];
}
