// `npm run check:imports`: holds every package's source to the rules on who may import whom.
// The linter checks the rest: core's layers (layers.json), and circles.
import { globSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { findPackages, root } from './packages.ts';

const CORE = 'packages/core/src/';
/** These live in core, and prove that the plugin contract is enough. */
const BUILT_IN_PLUGINS = ['compaction', 'verdict', 'subagents'].map((folder) => `${CORE}${folder}/`);
/** Static, dynamic and type imports, and re-exports, as the formatter writes them. */
const SPECIFIER = /(?:^(?:import|export) (?:[^;'=]*? from )?|\bimport\(\s*)'([^']+)'/gm;

/** What is wrong with the imports of the source file at `path`, which is relative to the checkout. */
export function importProblems(path: string, source: string): string[] {
  return [...source.matchAll(SPECIFIER)].flatMap(([, specifier = '']) => {
    const broken = brokenRule(path, specifier);
    return broken ? `${path} imports ${specifier}, but ${broken}.` : [];
  });
}

function brokenRule(path: string, specifier: string): string | undefined {
  if (specifier.startsWith('.')) {
    const target = posix.join(posix.dirname(path), specifier);
    const home = path.split('/').slice(0, 2).join('/');
    if (!target.startsWith(`${home}/`)) return 'other packages are imported by name';
    const plugin = BUILT_IN_PLUGINS.find((folder) => path.startsWith(folder));
    if (plugin && !target.startsWith(plugin) && target !== `${CORE}contracts/index.ts`) {
      return 'a built-in plugin uses only contracts/index.ts, which is public API';
    }
  } else if (path.startsWith(CORE)) {
    if (isBuiltin(specifier)) return 'core runs without Node';
    if (specifier.startsWith('@bridle/')) return 'core knows no adapter';
  } else if (/^@bridle\/[^/]+\/(?!testing$)/.test(specifier)) return 'only entry points are public';
  return undefined;
}

if (import.meta.main) {
  const files = globSync(['packages/*/src/**/*.ts', 'internal/src/*.ts', 'examples/*/**/*.{ts,tsx}'], {
    cwd: root,
    exclude: ['**/node_modules/**'],
  }).map((path) => path.replaceAll('\\', '/'));
  const problems = files.flatMap((path) => importProblems(path, readFileSync(`${root}/${path}`, 'utf8')));
  for (const { name, dependencies, peerDependencies } of findPackages()) {
    if (name === '@bridle/core' || (peerDependencies?.['@bridle/core'] && !dependencies?.['@bridle/core'])) continue;
    problems.push(`${name} must list @bridle/core as a peer, so that an application has one copy of it.`);
  }
  console.log(problems.join('\n') || `The imports of ${files.length} files keep the rules.`);
  process.exitCode = problems.length > 0 ? 1 : 0;
}
