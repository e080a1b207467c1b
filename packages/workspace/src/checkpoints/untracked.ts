/** Made by package managers, interpreters and test runners, whether or not a .gitignore names them. */
export const GENERATED_NAMES = [
  ...['node_modules', '__pycache__', '.pytest_cache'],
  ...['.venv', '.tox', '.nox', '.mypy_cache', '.ruff_cache', '.gradle', '.pnpm-store'],
];

/** Each matches the start of a path, up to the end of a folder that a tool has made. */
const GENERATED = [
  new RegExp(`^(.*?/)??(${GENERATED_NAMES.join('|').replaceAll('.', '\\.')})(?=/)`, 's'),
  /^.+(?=\/(pyvenv\.cfg|CACHEDIR\.TAG|conda-meta\/history)$)/s,
  /^(.*?\/)??target(?=\/(debug|release|classes|test-classes|maven-status|surefire-reports)\/)/s,
];

/** `target` and `venv` can be names of source, but a task that makes this many files in a new one has run a tool. */
const BULK = { name: /^(.*?\/)??(target|venv)(?=\/)/s, files: 200 };

/**
 * Among these paths, the folders of build output and installed packages, and the SQLite databases that are open.
 * With `known`, the folders that held tracked files when the task began, only new folders count.
 */
export function untrackedAmong(paths: readonly string[], known?: { has(folder: string): boolean }): Set<string> {
  const found = new Set<string>();
  const counts = new Map<string, number>();
  for (const path of paths) {
    for (const pattern of GENERATED) {
      const folder = pattern.exec(path)?.[0];
      if (folder && !known?.has(folder)) found.add(folder);
    }
    const bulk = known && BULK.name.exec(path)?.[0];
    if (bulk && !known.has(bulk)) {
      counts.set(bulk, (counts.get(bulk) ?? 0) + 1);
      if (counts.get(bulk) === BULK.files) found.add(bulk);
    }
    // An open database, such as the agent's own store, changes by itself. Reading it also drops this process's locks.
    if (path.endsWith('-shm')) for (const end of ['', '-shm', '-wal']) found.add(path.replace(/-shm$/, end));
  }
  return found;
}
