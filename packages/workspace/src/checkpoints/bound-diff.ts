const MAX_CHARS = 60_000;
const MAX_FILES = 100;
const LOCK_FILE_CHARS = 600;
const NAMED_CHARS = 6_000;

/**
 * Fits a diff into a judge's prompt, and begins it with the names of what was cut. Each file gets an equal share, and
 * what a short one leaves goes to the longer, so bulk cannot push a small edit out of view.
 */
export function boundDiff(diff: string): string {
  const isNew = (part: string): number => Number(/^.*\nnew file/.test(part));
  // If there are too many files, those that existed before are the likelier to be the code under test.
  const parts = diff.split(/^(?=diff --git )/m).sort((a, b) => isNew(a) - isNew(b));
  const shown = parts.splice(0, MAX_FILES).sort((a, b) => a.length - b.length);
  const shortened: string[] = [];
  let room = MAX_CHARS;
  const kept = shown.map((part, index) => {
    const isLockFile = /([-.]lock(\.json|\.yaml)?|go\.sum)$/.test(nameOf(part));
    const share = Math.min(isLockFile ? LOCK_FILE_CHARS : room, Math.floor(room / (shown.length - index)));
    room -= Math.min(share, part.length);
    if (part.length <= share) return part;
    shortened.push(nameOf(part));
    const half = Math.floor(share / 2);
    return `${part.slice(0, half)}\n[${part.length - 2 * half} characters left out]\n${part.slice(-half)}`.toWellFormed();
  });
  return [notice('shortened', shortened), notice('left out', parts.map(nameOf)), ...kept].join('');
}

function nameOf(part: string): string {
  return /^diff --git .*? "?b\/(.*?)"?$/m.exec(part)?.[1] ?? '';
}

function notice(what: string, names: string[]): string {
  if (names.length === 0) return '';
  const list = names.join(', ');
  return `[Files ${what} (${names.length}): ${list.slice(0, NAMED_CHARS)}${list.length > NAMED_CHARS ? '...' : ''}]\n`;
}
