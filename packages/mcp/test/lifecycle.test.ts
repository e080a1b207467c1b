import { execFile, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { mcp } from '@bridle/mcp';
import { describe, expect, it, vi } from 'vitest';
import { connect, logged, named, scratch, unruly, use } from './support.ts';

const failure = (pattern) => ({ status: 'error', text: expect.stringMatching(pattern) });
const pidsIn = (log) => logged(log).flatMap(({ pid }) => pid ?? []);
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

describe('a server that fails', () => {
  it('costs only itself, and the warning says why', async () => {
    const plugin = await connect({
      missing: { command: 'no-such-server --stdio' },
      exits: unruly([], { needs: join(scratch(), 'db') }),
      nothing: {},
      good: unruly(named('a')),
    });
    const { results, warnings } = await use(plugin, [['good__a']]);
    expect(results[0].status).toBe('ok');
    expect(warnings).toEqual([
      expect.stringMatching(/"missing": .*was not found\. Put its arguments in "args"/),
      expect.stringMatching(/"exits": it exited with code 2\. .*The database is missing/),
      expect.stringMatching(/"nothing": it needs "command" or "url"/),
    ]);
  });

  it('to answer the handshake is given up on', async () => {
    const plugin = await connect({ s: unruly([], { mute: true }) }, { connectTimeoutMs: 100 });
    expect(plugin.status()).toEqual([
      { name: 's', state: 'failed', tools: [], error: 'it did not start within 100 ms.' },
    ]);
  });

  it('during a call fails it at once, is started again for the next, and never gets the call twice', async () => {
    const log = join(scratch(), 'log');
    const plugin = await connect({ s: unruly(named('crash', 'a'), { log }) });
    const { results } = await use(plugin, [['s__crash'], ['s__a']]);
    expect(results).toEqual([
      failure(/code 3.*Out of cheese\n.*may have had its effect/),
      { status: 'ok', text: 'a {}' },
    ]);
    expect(logged(log).flatMap(({ name }) => name ?? [])).toEqual(['crash', 'a']);
  });

  it('again and again is left down, until the host reconnects', async () => {
    const log = join(scratch(), 'log');
    const plugin = await connect({ s: unruly(named('crash'), { log }) });
    const { results } = await use(
      plugin,
      [1, 2, 3, 4, 5].map((n) => ['s__crash', { n }]),
    );
    expect(results.at(-1)).toEqual(failure(/is not available/));
    expect(pidsIn(log)).toHaveLength(4);
    await plugin.reconnect('s');
    expect(plugin.status()).toMatchObject([{ state: 'connected' }]);
  });

  it('to finish a call is given up at maxCallMs, however much progress it reports', async () => {
    const plugin = await connect({ s: unruly(named('dawdle')) }, { maxCallMs: 300 });
    expect((await use(plugin, [['s__dawdle']])).results).toEqual([failure(/did not finish within 300 ms/)]);
  });

  it('to answer a call times out', async () => {
    const plugin = await connect({ s: unruly(named('hang')) }, { callTimeoutMs: 50 });
    expect((await use(plugin, [['s__hang']])).results).toEqual([failure(/did not answer within 50 ms/)]);
  });
});

it('a server that floods stderr and logs to stdout still works', async () => {
  const { results } = await use(await connect({ s: unruly(named('a'), { noisy: true }) }), [['s__a']]);
  expect(results).toEqual([{ status: 'ok', text: 'a {}' }]);
});

it('aborting the run cancels the call at the server', async () => {
  const log = join(scratch(), 'log');
  const plugin = await connect({ s: unruly(named('hang'), { log }) });
  const controller = new AbortController();
  const model = scriptedModel([{ calls: [{ toolName: 's__hang' }] }]);
  const { status } = await createAgent({ model, plugins: [plugin], autonomy: 'act' })
    .run('Go', { signal: controller.signal })
    .on('tool-progress', () => controller.abort());
  expect(status).toBe('aborted');
  await eventually(() => expect(logged(log)).toContainEqual({ method: 'notifications/cancelled' }));
});

describe('no process is left', () => {
  // A container's first process may never collect an orphan that has died.
  const alive = (pid) => /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim());

  function wrapped(behaviour) {
    const log = join(scratch(), 'log');
    const { command, args } = unruly(named('a'), { log, stubborn: true, ...behaviour });
    return { log, server: { command: 'sh', args: ['-c', '"$@"; exit', 'sh', command, ...args] } };
  }

  it('by close(), of a server behind a script that ignores both its input closing and SIGTERM', async () => {
    const { log, server } = wrapped();
    const plugin = await connect({ s: server });
    expect(pidsIn(log).map(alive)).toEqual([true]);
    await plugin.close();
    expect(pidsIn(log).map(alive)).toEqual([false]);
    expect((await use(plugin, [['s__a']])).results).toEqual([failure(/it was closed/)]);
    expect(pidsIn(log)).toHaveLength(1);
  });

  it('by a failed start, with no close()', async () => {
    const { log, server } = wrapped({ pages: ['not a list'] });
    expect((await connect({ s: server })).status()).toMatchObject([{ state: 'failed' }]);
    await eventually(() => expect(pidsIn(log).map(alive)).toEqual([false]));
  });

  it('by a host that exits with no close()', async () => {
    const { log, server } = wrapped();
    const host = `await (await import('@bridle/mcp')).mcp({ servers: { s: ${JSON.stringify(server)} } }); process.exit()`;
    await promisify(execFile)(process.execPath, ['--conditions=bridle-source', '--input-type=module', '-e', host], {
      cwd: import.meta.dirname,
    });
    await eventually(() => expect(pidsIn(log).map(alive)).toEqual([false]));
  });
});

it("a server gets the variables that its entry names, and none of the host's secrets", async () => {
  const dir = scratch();
  writeFileSync(join(dir, 'show.sh'), 'echo "$1 $GIVEN [$HOST_SECRET]" >&2');
  vi.stubEnv('HOST_SECRET', 'hidden');
  const reference = (text) => `\${${text}}`;
  const server = {
    command: reference('RUNNER'),
    args: ['show.sh', reference('UNSET:-default')],
    env: { GIVEN: reference('A') },
    cwd: dir,
  };
  const plugin = await connect({ s: server }, { env: { RUNNER: 'sh', A: 'given' } });
  vi.unstubAllEnvs();
  expect(plugin.status()[0].error).toContain('default given []');
});

it.each([
  [{ servers: Promise.resolve({}) }, 'mcp needs servers'],
  [{ servers: {}, callTimeoutMs: -1 }, 'callTimeoutMs must'],
  [{ servers: {}, deferAbove: 'many' }, 'deferAbove must'],
])('%o is refused', async (options, message) => {
  await expect(mcp(options)).rejects.toThrow(message);
});
