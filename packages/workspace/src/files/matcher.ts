import { relative } from 'node:path/posix';
import { createContext, Script } from 'node:vm';
import picomatch from 'picomatch';

/** With more wildcards than this, or with a group, a pattern can backtrack for hours on one name. */
const SAFE_WILDCARDS = 3;
const MATCH_TIMEOUT_MS = 1000;

/**
 * Tests files under `folder` against the model's pattern, which may start there or at `root`.
 * Ripgrep is not asked, where it would override .gitignore.
 */
export function matcher(root: string, folder: string, pattern: string): (file: string) => boolean {
  // Parentheses may be a group, or part of a name as in app/(shop)/.
  const test = picomatch([pattern, pattern.replace(/(?<!\\)[()]/g, '\\$&')], {
    dot: true,
    basename: !pattern.includes('/'),
  });
  // From the root, a leading * would stand for the folder itself.
  const starts = /^!?\*\//.test(pattern) ? [folder] : [...new Set([folder, root])];
  function matches(file: string): boolean {
    if (pattern.startsWith('/')) return test(file);
    const from = (start: string): boolean => test(relative(start, file));
    return pattern.startsWith('!') ? starts.every(from) : starts.some(from);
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
