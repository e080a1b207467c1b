import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { checklist } from '@bridle/core';
import { describe, expect, it, vi } from 'vitest';
import { assertThreshold, evaluate, reportToTable } from '../src/index.ts';
import { call, casesOf, folder, httpError, oneTrial, plain, saysYes, scripted, writing } from './support.ts';

const usage = { inputTokens: 100, outputTokens: 20, cacheReadTokens: 25 };

/** Case a always passes, b passes on its first trial only, and c never does. */
function comparison() {
  const answer = ({ case: { id }, trial }) => (id === 'a' || (id === 'b' && trial === 1) ? 'yes' : 'no');
  const checked = (setup) => {
    const items = [{ id: 'yes', description: 'Says yes', check: () => answer(setup) === 'yes' }];
    return scripted([answer(setup)], { plugins: [checklist({ items, maxAttempts: 1 })] });
  };
  const variants = { bare: (setup) => scripted([{ text: answer(setup), usage }]), checked };
  return evaluate({ cases: casesOf('a', 'b', 'c'), variants, trials: 2 });
}

describe('the report', () => {
  it('tells a false done from a failure that the agent admitted', async () => {
    const [bare, checked] = (await comparison()).variants;
    expect(bare).toMatchObject({
      trials: 6,
      passRate: { value: 0.5 },
      passHatK: [0.5, 1 / 3],
      falseDoneRate: { value: 0.5 },
      meanSteps: 1,
      meanTokens: 120,
      cacheHitRate: 0.25,
    });
    expect(checked).toMatchObject({
      passRateChange: { value: 0 },
      falseDoneRate: { value: 0 },
      statuses: { completed: 3, unverified: 3 },
    });
    expect(checked.cacheHitRate).toBeUndefined();
  });

  it('shows the variants side by side in a table', async () => {
    const table = reportToTable(await comparison());
    expect(table).toMatch(/│ +bare │ +checked │/);
    expect(table).toMatch(/False-done rate +│ +50\.0% \(\d+ to \d+\) │ +0\.0% \(0 to \d+\) │/);
    expect(table).toMatch(/pass\^2 +│ +33\.3% │/);
  });

  it('fails a threshold, naming the variant and the cases', async () => {
    const report = await comparison();
    assertThreshold(report, { minPassRate: 0.5, maxFalseDoneRate: 0, variant: 'checked' });
    expect(() => assertThreshold(report, { maxFalseDoneRate: 0.1 })).toThrow(
      /^bare: the false-done rate is 50.0%, above 10.0%.\n {2}Cases with a failed trial: b, c$/,
    );
    expect(() => assertThreshold(report, { minPassRate: 0.6 })).toThrow('checked: the pass rate is 50.0%');
    expect(() => assertThreshold(report, { minPassRate: 80 })).toThrow('from 0 to 1');
    expect(() => assertThreshold(report, { minPassRate: 0, variant: 'typo' })).toThrow('no variant "typo"');
    expect(() => assertThreshold(report, {})).toThrow('expected a rate');
  });
});

describe('a trial', () => {
  it('passes on its scorers, although the agent thinks that it failed', async () => {
    const items = [{ id: 'never', description: 'Never', check: () => false }];
    const trial = await oneTrial(scripted(['yes'], { plugins: [checklist({ items, maxAttempts: 1 })] }));
    expect(trial).toMatchObject({ status: 'unverified', passed: true });
  });

  it('gets a fresh copy of a folder, which is gone afterwards', async () => {
    const source = folder();
    writeFileSync(join(source, 'count'), '0');
    symlinkSync('count', join(source, 'link'));
    const seen = [];
    const variant = (setup) => {
      seen.push([setup.dir, readFileSync(join(setup.dir, 'count'), 'utf8')]);
      return writing({ link: '1' })(setup);
    };
    const scorers = [({ dir }) => readFileSync(join(dir, 'count'), 'utf8') === '1'];
    const cases = [{ id: 'count', input: 'Go', workspace: source, scorers }];
    const report = await evaluate({ cases, variants: { variant }, trials: 3, concurrency: 1 });
    expect(report.variants[0].passRate.value).toBe(1);
    expect(seen.map(([dir, count]) => [existsSync(dir), count])).toEqual(Array(3).fill([false, '0']));
    expect(readFileSync(join(source, 'count'), 'utf8')).toBe('0');
  });

  it('gets the data, the context and the answers to its approvals, and is cleaned up before scoring', async () => {
    const order = [];
    const pay = plain((_, { task, context }) => order.push([task.data, context]), { effects: 'write' });
    const variant = ({ onEnd }) => {
      onEnd(() => order.push('closed'));
      return scripted([call('pay'), 'yes'], { tools: { pay } });
    };
    const options = { context: 'db', onPending: () => ({ approved: true }) };
    await oneTrial(variant, { data: 7, scorers: [() => order.push('scored') > 0] }, options);
    expect(order).toEqual([[7, 'db'], 'closed', 'scored']);
  });

  it('is aborted and scored when its time is up', async () => {
    const trial = await oneTrial(scripted([() => new Promise(() => {})]), {}, { timeoutMs: 50 });
    expect(trial).toMatchObject({ status: 'aborted', reason: 'timed out after 50 ms', passed: false });
  });

  it.each([400, 500])('fails when the provider answers %i, and keeps its thread', async (status) => {
    const options = { tools: { look: plain(() => 'seen') }, limits: { retries: 0 } };
    const trial = await oneTrial(scripted([{ ...call('look'), usage }, httpError(status)], options));
    expect(trial).toMatchObject({ status: 'failed', passed: false, steps: 1, usage: { totalTokens: 120 } });
    expect(trial.reason).toContain(`HTTP ${status}`);
  });

  it.each([401, 402, 404, 429, 503])('is not scored when the provider answers %i', async (status) => {
    await expect(oneTrial(scripted([httpError(status)], { limits: { retries: 0 } }))).rejects.toThrow(`HTTP ${status}`);
  });

  it.each([
    ['ends early', [{ type: 'text-start', id: 'a' }]],
    ['reports an overload', [{ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }]],
    ['reports a rate limit', [{ type: 'error', error: { code: 429, message: 'Slow down' } }]],
    ['stalls', () => new Promise(() => {})],
  ])('is not scored when the stream %s', async (_, step) => {
    const agent = scripted([step], { limits: { retries: 0, idleMs: 200 } });
    await expect(oneTrial(agent)).rejects.toMatchObject({ code: 'model-unavailable' });
  });

  it('fails when a local server reports in its stream that it cannot parse its model', async () => {
    const step = [{ type: 'error', error: { code: 500, message: 'Failed to parse input' } }];
    expect(await oneTrial(scripted([step], { limits: { retries: 0 } }))).toMatchObject({ status: 'failed' });
  });

  it('is cleaned up in full when one clean-up throws', async () => {
    const close = vi.fn();
    const variant = ({ onEnd }) => {
      onEnd(close);
      onEnd(() => Promise.reject(new Error('Stuck')));
      return scripted(['yes']);
    };
    await expect(oneTrial(variant)).rejects.toThrow('Stuck');
    expect(close).toHaveBeenCalledOnce();
  });
});

it('runs as many trials at once as it may, and no more', async () => {
  const waiting = [];
  const hold = () => new Promise((resolve) => waiting.push(() => resolve('yes')));
  const done = evaluate({ cases: casesOf('a'), variants: { v: () => scripted([hold]) }, trials: 6, concurrency: 3 });
  for (let finished = 0; finished < 6; finished++) {
    await vi.waitFor(() => expect(waiting).toHaveLength(Math.min(6, finished + 3)), { timeout: 20_000 });
    waiting[finished]();
  }
  expect((await done).variants[0].passRate.value).toBe(1);
});

describe('an interrupted evaluation', () => {
  /** Gives the cases for which the model was called. It is aborted while the model works on `stopAt`. */
  async function attempt(outDir, { stopAt = '', cases = casesOf('a', 'b', 'c'), ...options } = {}) {
    const controller = new AbortController();
    const asked = [];
    const respond = (id) => () => {
      asked.push(id);
      if (id === stopAt) controller.abort(new Error('Stopped'));
      return 'yes';
    };
    const variants = { v: (setup) => scripted([respond(setup.case.id)], options) };
    const done = evaluate({ cases, variants, outDir, concurrency: 1, signal: controller.signal });
    await (stopAt ? expect(done).rejects.toThrow('Stopped') : done);
    return asked;
  }

  it('goes on where it stopped, and starts afresh once it has finished', async () => {
    const outDir = folder();
    expect(await attempt(outDir, { stopAt: 'b' })).toEqual(['a', 'b']);
    expect(await attempt(outDir)).toEqual(['b', 'c']);
    expect(readdirSync(outDir)).toEqual(['report.html', 'report.json']);
    expect(JSON.parse(readFileSync(join(outDir, 'report.json'), 'utf8')).trials).toHaveLength(3);
    expect(await attempt(outDir)).toEqual(['a', 'b', 'c']);
  });

  it.each([
    ['instructions', { instructions: 'Be thorough' }],
    ['context window', { contextWindow: 8000 }],
    ['compaction', { compaction: [] }],
    ['workspace', { cases: [{ ...casesOf('a')[0], workspace: { 'new.txt': '' } }] }],
    ['scorer', { cases: [{ ...casesOf('a')[0], scorers: [(ctx) => !saysYes(ctx)] }] }],
  ])('runs a trial again after a change to its %s', async (_, change) => {
    const outDir = folder();
    await attempt(outDir, { stopAt: 'b' });
    expect(await attempt(outDir, change)).toContain('a');
  });

  it('keeps its trials through a finished evaluation of other cases', async () => {
    const outDir = folder();
    await attempt(outDir, { stopAt: 'c' });
    await attempt(outDir, { cases: casesOf('b'), instructions: 'Be thorough' });
    expect(await attempt(outDir)).toEqual(['b', 'c']);
  });

  it('runs a trial that timed out again only under another time limit', async () => {
    const outDir = folder();
    const variants = {
      slow: () => scripted([() => new Promise(() => {})]),
      stop: () => Promise.reject(new Error('Stopped')),
    };
    const scorer = vi.fn(() => false);
    const cases = [{ id: 'a', input: 'Go', scorers: [scorer] }];
    const scored = [];
    for (const timeoutMs of [300, 300, 400]) {
      const done = evaluate({ cases, variants, outDir, concurrency: 1, timeoutMs });
      await expect(done).rejects.toThrow('Stopped');
      scored.push(scorer.mock.calls.length);
    }
    expect(scored).toEqual([1, 1, 2]);
  });

  it('goes on after the process is killed, shows its progress, and exits with 1 below its threshold', async () => {
    const outDir = folder();
    const script = join(import.meta.dirname, 'killed.ts');
    const run = (...args) =>
      promisify(execFile)(process.execPath, ['--conditions=bridle-source', script, outDir, ...args], {
        env: { TMPDIR: folder() },
      }).catch((error) => error);
    expect(await run('c')).toMatchObject({ signal: 'SIGKILL', stdout: 'a\nb\nc\n' });
    const second = await run();
    expect(second).toMatchObject({ code: 1, stdout: 'c\nd\n' });
    expect(second.stderr).toContain('4/4 trials, 3 passed');
    expect(second.stderr).toContain('the pass rate is 75.0%, below 100.0%');
  });
});

it.each([
  [{ cases: [] }, 'at least one case'],
  [{ cases: casesOf('a', 'a') }, 'two cases have the id "a"'],
  [{ cases: [{ id: 'a', input: 'Go', scorers: [] }] }, 'every trial would pass'],
  [{ cases: [{ ...casesOf('a')[0], workspace: '/no/such/folder' }] }, 'not a folder: /no/such/folder'],
  [{ cases: [{ ...casesOf('a')[0], workspace: { '../out.txt': '' } }] }, 'stay inside the folder'],
  [{ variants: scripted([]) }, 'agents by name'],
  [{ variants: { v: () => undefined } }, 'did not return an agent'],
  [{ trials: 0 }, 'trials'],
  [{ trials: 1e9 }, 'trials'],
  [{ trails: 3 }, 'trails'],
  [{ outDir: import.meta.filename }, 'outDir cannot be used'],
])('refuses bad options (%#) with the cause', async (bad, message) => {
  await expect(evaluate({ cases: casesOf('a'), variants: { v: scripted([]) }, ...bad })).rejects.toMatchObject({
    code: 'invalid-option',
    message: expect.stringContaining(message),
  });
});
