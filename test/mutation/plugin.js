// Stryker's own runner for Vitest loads every module again for each mutant, which takes far longer than core's tests
// do. This one starts Vitest once, and sends each mutant to serve.js in its worker.
import { once } from 'node:events';
import { globSync } from 'node:fs';
import { resolve } from 'node:path';
import { declareClassPlugin, PluginKind } from '@stryker-mutator/api/plugin';
import { startVitest } from 'vitest/node';

// Quick tests that reach these layers in their own process. A child process would not see the mutant.
const TESTS = [
  'packages/core/test/**/*.test.ts',
  'test/stores/{memory,products}.test.ts',
  'test/providers/{recovery,tool-output}.test.ts',
  'test/verdict/checklist.test.ts',
];
const SWEEPS = ['**/{crashes,simulation,types}.test.ts'];
// The first reads the text of the source, which Stryker has rewritten. The others repeat the memory store's tests.
const testNamePattern = /^(?!has every type of entry|on SQLite|on PostgreSQL)/;

class WarmVitest {
  #channel = new BroadcastChannel('mutants');

  capabilities() {
    return { reloadEnvironment: false };
  }

  async init() {
    const ready = once(this.#channel, 'message');
    // Through node_modules, these names would lead out of Stryker's copy of the project.
    const alias = {
      '@bridle/core/testing': resolve('packages/core/src/testing/index.ts'),
      '@bridle/core': resolve('packages/core/src/index.ts'),
    };
    const options = { config: false, watch: false, pool: 'threads', reporters: [], disableConsoleIntercept: true };
    const files = globSync(TESTS, { exclude: SWEEPS }).sort();
    // It ends only if its worker fails.
    void startVitest(
      [],
      { ...options, testNamePattern, include: files.slice(0, 1), runner: 'test/mutation/serve.js', provide: { files } },
      { resolve: { alias }, ssr: { resolve: { conditions: ['bridle-source'] } } },
    ).finally(() => process.exit(1));
    await ready;
  }

  dryRun() {
    return this.#ask({});
  }

  mutantRun({ activeMutant, testFilter, hitLimit }) {
    return this.#ask({ mutant: activeMutant.id, source: activeMutant.fileName, ids: testFilter, hitLimit });
  }

  async #ask(request) {
    this.#channel.postMessage(request);
    const [{ data }] = await once(this.#channel, 'message');
    // Stryker then starts a new process, and tries the mutant again.
    if (data.spoilt) throw new Error(data.spoilt);
    return data;
  }
}

export const strykerPlugins = [declareClassPlugin(PluginKind.TestRunner, 'warm-vitest', WarmVitest)];
