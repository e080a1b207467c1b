import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { command, judge } from '../src/index.ts';
import { folder, httpError, oneTrial, scripted, writing } from './support.ts';

const scoresOf = async (scorers, variant = writing({ 'answer.txt': '42' })) =>
  (await oneTrial(variant, { scorers })).scores;

describe('a function', () => {
  it('sees the result and the log, and one failure fails the trial', async () => {
    const trial = await oneTrial(writing({ a: '' }), {
      scorers: {
        wrote: ({ entries }) => entries.some((entry) => entry.type === 'call-result' && entry.status === 'ok'),
        brief: async ({ result }) => ({ passed: result.steps < 2, detail: `${result.steps} steps` }),
        asserts: ({ result }) => expect(result.text).toBe('Other'),
      },
    });
    expect(trial.passed).toBe(false);
    expect(trial.scores).toEqual([
      { name: 'wrote', passed: true },
      { name: 'brief', passed: false, detail: '2 steps' },
      { name: 'asserts', passed: false, detail: expect.stringContaining("expected 'Done.' to be 'Other'") },
    ]);
  });

  it.each([undefined, null, 0.5, 'false', { passed: 'no' }])('may not return %j', async (outcome) => {
    await expect(scoresOf({ odd: () => outcome })).rejects.toThrow('"odd" of case "case" must return a boolean');
  });
});

describe('a command', () => {
  it("runs in the trial's folder, and keeps the exit code and the output", async () => {
    expect(await scoresOf([command('grep -q 42 answer.txt'), command('echo wrong >&2; exit 3')])).toEqual([
      { name: 'grep -q 42 answer.txt', passed: true, detail: 'Exit code 0.' },
      { name: 'echo wrong >&2; exit 3', passed: false, detail: 'Exit code 3.\nwrong' },
    ]);
  });

  it("lays its files over the agent's", async () => {
    const hidden = command('sh check.sh', { files: { 'check.sh': 'exit 1' } });
    expect(await scoresOf([hidden], writing({ 'check.sh': 'exit 0' }))).toMatchObject([{ passed: false }]);
  });

  it('writes through no link that the agent left', async () => {
    const outside = join(folder(), 'precious');
    writeFileSync(outside, 'exit 0');
    const variant = ({ dir }) => {
      symlinkSync(outside, join(dir, 'check.sh'));
      return scripted(['Done.']);
    };
    const hidden = command('sh check.sh', { files: { 'check.sh': 'exit 1' } });
    expect(await scoresOf([hidden], variant)).toMatchObject([{ passed: false, detail: 'Exit code 1.' }]);
    expect(readFileSync(outside, 'utf8')).toBe('exit 0');
  });

  it("is not handed the host's keys", async () => {
    vi.stubEnv('SOME_API_KEY', 'secret');
    onTestFinished(() => void vi.unstubAllEnvs());
    const [{ detail }] = await scoresOf([command('echo "[$SOME_API_KEY][$GIVEN]"', { env: { GIVEN: 'yes' } })]);
    expect(detail).toBe('Exit code 0.\n[][yes]');
  });

  it('is ended at its time limit, with what it started', async () => {
    const scores = await scoresOf([command('sleep 300 & sleep 300', { timeoutMs: 200 })]);
    expect(scores).toMatchObject([{ passed: false, detail: 'Timed out after 200 ms.' }]);
  });

  it('is over when it exits, whatever it left in the background', async () => {
    const scores = await scoresOf([command('sleep 300 & echo up', { timeoutMs: 20_000 })]);
    expect(scores).toMatchObject([{ passed: true, detail: 'Exit code 0.\nup' }]);
  });

  it('refuses one file as its files, which would fail every trial', () => {
    expect(() => command('true', { files: import.meta.filename })).toThrow('there is no folder');
  });

  it('keeps both ends of a long output', async () => {
    const [{ detail }] = await scoresOf([command('seq 100000')]);
    expect(detail).toMatch(/^Exit code 0.\n1\n.*characters left out.*\n100000$/s);
    expect(detail.length).toBeLessThan(4100);
  });
});

describe('a judge', () => {
  it('grades the task, the calls, the answer and files inside the folder', async () => {
    const outside = join(folder(), 'private');
    writeFileSync(outside, 'secret');
    const variant = (setup) => {
      symlinkSync(outside, join(setup.dir, 'link'));
      return writing({ 'answer.txt': '42' })(setup);
    };
    const model = scriptedModel(['{"reason": "Off by one", "passed": false}']);
    const scores = await scoresOf([judge({ model, criteria: 'It is 43', files: ['answer.txt', 'link'] })], variant);
    expect(scores).toEqual([{ name: 'judge', passed: false, detail: 'Off by one' }]);
    expect(JSON.parse(model.requests[0].prompt.find(({ role }) => role === 'user').content[0].text)).toEqual({
      criteria: 'It is 43',
      task: 'Go',
      calls: [expect.objectContaining({ tool: 'write', status: 'ok' })],
      answer: 'Done.',
      files: [
        { path: 'answer.txt', text: '42' },
        { path: 'link', text: '[There is no such file in the workspace.]' },
      ],
    });
  });

  it.each([
    [Array(10).fill('Looks fine!'), 'no grade that could be read'],
    [[httpError(401)], 'refused the credentials'],
  ])('stops the evaluation when it cannot grade (%#)', async (steps, message) => {
    await expect(scoresOf([judge({ model: scriptedModel(steps), criteria: 'Good' })])).rejects.toThrow(message);
  });
});
