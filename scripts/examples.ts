import { globSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { root } from './packages.ts';

/** The folder of the example that a user named. For a wrong name it prints `usage` and the choices, and exits. */
export function findExample(name: string | undefined, usage: string): string {
  const names = globSync('examples/*/main.ts', { cwd: root }).map((path) => basename(dirname(path)));
  // A shell completes the name to `examples/hello/`.
  const wanted = basename(name ?? '');
  if (names.includes(wanted)) return join(root, 'examples', wanted);
  console.error(`${name ? `There is no example "${name}".` : `Usage: ${usage}`}\nExamples: ${names.sort().join(', ')}`);
  process.exit(2);
}
