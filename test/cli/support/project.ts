import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { simulatedApi } from '../../support/providers/index.ts';

export const BIN = join(import.meta.dirname, '../../../packages/cli/dist/bin.js');
export const MODEL = 'anthropic/claude-sonnet-4-5';

export const call = (toolName, input) => ({ calls: [{ toolName, input }] });
export const shell = (command) => call('shell', { command });
export const write = (path, content) => call('write_file', { path, content });

/**
 * A project folder and a home, whose configuration points at a loopback provider that answers with `script`.
 * Outside a test, `onEnd` takes what cleans up.
 */
export async function project(
  script = [],
  { files = {}, config = {}, env: variables, onEnd = onTestFinished, ...apiOptions } = {},
) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-cli-')));
  const [root, home] = [join(folder, 'project'), join(folder, 'home')];
  const api = simulatedApi(script, apiOptions);
  const server = await api.listen();
  const children = [];
  onEnd(async () => {
    for (const child of children) child.kill('SIGKILL');
    await server.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    expect(api.refusals).toEqual([]);
  });

  const url = `${server.url}/v1`;
  const env = {
    PATH: process.env.PATH,
    NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
    HOME: home,
    BRIDLE_HOME: home,
    LANG: 'C.UTF-8',
    ANTHROPIC_API_KEY: 'test-key',
    ...variables,
  };
  function save(path, content) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    const raw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(root, path), raw ? content : JSON.stringify(content));
  }
  mkdirSync(root);
  save('../home/config.json', { model: MODEL, baseUrl: url, sandbox: 'off', ...config });
  for (const [path, content] of Object.entries(files)) save(path, content);

  /** Starts the built binary. Its stdin stays open. */
  function start(args, more = {}) {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: root, env: { ...env, ...more } });
    children.push(child);
    const output = { stdout: '', stderr: '' };
    child.stdin.on('error', () => {});
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    return { child, output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
  }

  return {
    folder,
    root,
    url,
    env,
    api,
    onEnd,
    save,
    start,
    read: (path) => readFileSync(join(root, path), 'utf8'),
    has: (path) => existsSync(join(root, path)),
    run(args, { input = '', env = {} } = {}) {
      const { child, ended } = start(args, env);
      child.stdin.end(input);
      return ended;
    },
  };
}

/** A reply that the provider holds back: `asked` resolves once the request has come, and `release` sends it. */
export function held(reply) {
  const [asked, released] = [Promise.withResolvers(), Promise.withResolvers()];
  return {
    asked: asked.promise,
    release: released.resolve,
    async step() {
      asked.resolve();
      await released.promise;
      return reply;
    },
  };
}
