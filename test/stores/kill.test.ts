import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { createAgent } from '@bridle/core';
import { sqliteStore } from '@bridle/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { simulatedApi } from '../support/providers/index.ts';
import { callsOf, delivered, ledger, logOf, repeated, scratch, seeded, start } from './support.ts';

const KILLS = process.env.CI ? 100 : 10;

async function killRepeatedly(files) {
  const random = seeded(3);
  const launch = () => start(new URL('victim.ts', import.meta.url), files);
  // The next process loads while this one works.
  let [victim, next] = [undefined, launch()];
  onTestFinished(() => Promise.all([victim?.kill(), next.kill()]));
  for (let n = 0; n < KILLS; n++) {
    [victim, next] = [next, launch()];
    await victim.ready;
    // The signal arrives some time after the write that it answers, so it also lands inside tools and transactions.
    let writes = 1 + random(30);
    const { child } = victim;
    child.on('message', () => --writes === 0 && child.kill('SIGKILL')).send({});
    expect(await victim.exited).toBe('SIGKILL');
  }
  await next.ready;
  next.child.send({ last: true });
  expect(await next.exited).toBe(0);
}

/** A call that is killed four times with no progress in between is given up, and its child is left where it stood. */
async function gaveUpOn(parent) {
  const log = await logOf(parent);
  const { id, results } = callsOf(log).find(({ toolName }) => toolName === 'delegate');
  if (results[0].status !== 'unknown') return false;
  const count = (wanted) => log.filter(({ type, callId }) => type === wanted && callId === id).length;
  expect(count('call-start') - count('call-park')).toBeGreaterThanOrEqual(4);
  return true;
}

test(`threads on SQLite finish through ${KILLS} kills, with no effect repeated and no input lost`, async () => {
  const folder = scratch(onTestFinished);
  const files = { path: join(folder, 'db'), effects: join(folder, 'effects'), acknowledged: join(folder, 'acks') };
  await killRepeatedly(files);

  const db = new DatabaseSync(files.path);
  expect(db.prepare('PRAGMA integrity_check').get().integrity_check).toBe('ok');
  const rows = db.prepare('SELECT id, parent FROM threads').all();
  db.close();

  const store = sqliteStore(files.path);
  onTestFinished(() => store.close());
  const api = simulatedApi(() => 'Still here.');
  const agent = createAgent({ store, model: api.model('anthropic') });
  const effects = ledger(files.effects).lines();
  expect(repeated(effects)).toEqual([]);

  const [inputs, statuses] = [[], []];
  for (const row of rows) {
    const thread = agent.thread(JSON.parse(row.id));
    const log = await logOf(thread);
    if (row.parent !== null && (await gaveUpOn(agent.thread(JSON.parse(row.parent))))) continue;
    expect((await thread.inspect()).status, JSON.stringify(log)).toBe('completed');
    inputs.push(...delivered(log).map((text) => `${thread.id} ${text}`));
    for (const { toolName, input, results } of callsOf(log)) {
      expect(results).toHaveLength(1);
      const [{ status }] = results;
      statuses.push(status);
      expect(['ok', 'unknown']).toContain(status);
      if (status === 'ok' && /send|pay/.test(toolName)) expect(effects).toContain(`${thread.id} ${input.what}`);
    }
    // A process that is killed between its run's end and its release leaves a lease behind.
    if (row.parent === null) await thread.run('Are you there?', { takeover: true });
  }
  expect(api.refusals).toEqual([]);
  expect(repeated(inputs)).toEqual([]);
  expect(
    ledger(files.acknowledged)
      .lines()
      .filter((line) => !inputs.includes(line)),
  ).toEqual([]);
  // Or the kills missed what matters, as a few may by chance.
  if (!process.env.CI) return;
  expect(statuses).toContain('unknown');
  expect(rows.filter(({ parent }) => parent !== null).length).toBeGreaterThan(KILLS / 10);
}, 600_000);
