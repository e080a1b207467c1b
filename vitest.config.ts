import { globSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

// These build every package and use the package registry, or run a browser or many processes for long, so
// `npm test` leaves them to `npm run test:release`.
const RELEASE = [
  'test/release/**/*.test.ts',
  'test/install/**/*.test.ts',
  'test/verdict/runners/*.test.ts',
  'test/upgrade/**/*.test.ts',
  'test/web-chat/*.test.ts',
  'test/fleet/fleet.test.ts',
  'test/cli/{editor,habits,headless,moving-in,setup,terminal}.test.ts',
];

const TESTS = ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'];
const NOT_TESTS = ['**/node_modules/**', 'test/bench/**'];

// Test files share processes, which saves loading the same libraries for each. Those that replace a module or a
// variable, or register a global tracer, get one of their own, since the code under test may remember what it first saw.
const ISOLATED = globSync(TESTS, { cwd: import.meta.dirname, exclude: [...NOT_TESTS, ...RELEASE] }).filter((path) =>
  /\bvi\.(mock|doMock|stubEnv)\(|\.register\(\)/.test(readFileSync(join(import.meta.dirname, path), 'utf8')),
);
const setupFiles = ['test/support/each-file.ts'];

export default defineConfig({
  ssr: { resolve: { conditions: ['bridle-source'] } },
  test: {
    // Many tests wait for a process or a server, so two cores are worth three workers.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // The processes that tests start would each strip and compile the same sources.
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules/.cache/node') },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: TESTS,
          exclude: [...NOT_TESTS, ...RELEASE, ...ISOLATED],
          setupFiles,
          isolate: false,
        },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED, setupFiles } },
      { extends: true, test: { name: 'release', include: RELEASE, testTimeout: 600_000, hookTimeout: 600_000 } },
    ],
  },
});
