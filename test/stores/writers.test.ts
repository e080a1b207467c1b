import { join } from 'node:path';
import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { postgresStore } from '@bridle/postgres';
import { sqliteStore } from '@bridle/sqlite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasPostgres, startPostgres } from '../support/postgres.ts';
import { callsOf, delivered, ledger, logOf, repeated, scratch, start } from './support.ts';

const STEERS = 40;

function sharing(connect, locate) {
  function open(location) {
    const store = connect(location);
    onTestFinished(() => store.close());
    return store;
  }

  test('two drivers and a steering writer, each a process, keep one thread whole', async () => {
    const [location, effects] = [locate(), join(scratch(onTestFinished), 'effects')];
    const thread = createAgent({ model: scriptedModel([]), store: open(location) }).thread('shared');
    await thread.enqueue('task: send until told to stop');
    const writers = ['first', 'second', 'steer'].map((role) =>
      start(new URL('writer.ts', import.meta.url), { role, location, effects, steers: STEERS }),
    );
    onTestFinished(() => Promise.all(writers.map(({ kill }) => kill())));
    await Promise.all(writers.map(({ ready }) => ready));
    for (const { child } of writers) child.send('go');
    await Promise.all(writers.map(async ({ exited }) => expect(await exited).toBe(0)));

    const log = await logOf(thread);
    const steers = Array.from({ length: STEERS }, (_, n) => `steer ${n}`);
    expect(delivered(log)).toEqual(['task: send until told to stop', ...steers, 'stop']);
    expect(callsOf(log).filter(({ results }) => results.length !== 1)).toEqual([]);
    const done = ledger(effects)
      .lines()
      .map((line) => line.split(' '));
    expect(repeated(done.map(([what]) => what))).toEqual([]);
    expect(new Set(done.map(([, pid]) => pid)).size).toBe(2);
    expect(await thread.inspect()).toMatchObject({ status: 'completed', claimed: false, runnable: false });
  });

  test('a second run is refused while the first holds the thread, which goes on unharmed', async () => {
    const location = locate();
    const [entered, gate] = [Promise.withResolvers(), Promise.withResolvers()];
    const wait = tool({ inputSchema: { type: 'object' }, execute: () => entered.resolve() ?? gate.promise });
    const model = scriptedModel([{ calls: [{ toolName: 'wait' }] }, 'First.']);
    const [a, b] = [1, 2].map(() => createAgent({ model, tools: { wait }, store: open(location) }).thread('held'));
    const run = a.run('Go.');
    await entered.promise;
    await expect(b.resume()).rejects.toMatchObject({ code: 'thread-busy' });
    gate.resolve('over');
    expect(await run).toMatchObject({ status: 'completed', text: 'First.' });
  });

  test("a handle that was opened earlier compacts with another's later turn, and erases nothing", async () => {
    const location = locate();
    const model = scriptedModel(Array(9).fill('Noted. '.repeat(400)));
    const [a, b] = [1, 2].map(() => createAgent({ model, store: open(location) }).thread('stale'));
    await a.run('From A.');
    await a.inspect();
    await b.run('From B.');
    const before = await logOf(b);
    await a.compact();
    await a.run('From A again.');
    expect((await logOf(b)).slice(0, before.length)).toEqual(before);
    expect(JSON.stringify(model.requests.at(-1).prompt)).toContain('From B.');
  });
}

describe('on SQLite', () => sharing(sqliteStore, () => join(scratch(onTestFinished), 'threads.db')));

describe.runIf(hasPostgres())('on PostgreSQL', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.stop());
  sharing(postgresStore, () => server.url);
});
