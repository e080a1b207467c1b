import { readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { checklist, tool } from '@bridle/core';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { needs, sample } from '../support/system.ts';
import { call, FIXED, fix, itemOf, mailbox, project, SUM_TEST, send, shell, write } from './support.ts';

const weaken = write('test/sum.sh', 'true\n');
const detailOf = (result) => itemOf(result, 'tests').detail;

describe('within a task', () => {
  test('a new test is reported and passes', async () => {
    const result = await project()
      .agent([fix, write('test/new.sh', 'true\n'), 'Done.'])
      .run('Go.');
    expect(itemOf(result, 'tests')).toMatchObject({
      status: 'pass',
      evidence: [
        { kind: 'check', text: '`sh run-tests.sh` exited with 0.' },
        { kind: 'file', text: 'New among the protected: test/new.sh' },
      ],
    });
  });

  test.each(
    sample([
      ['a folder', ['test'], 'test/sum.sh', true],
      ['a folder as people type it', ['./test/'], 'test/sum.sh', true],
      ['a glob from the root', ['**/*.spec.sh'], 'src/deep/a.spec.sh', true],
      ['a glob from the root, beside it', ['**/*.spec.sh'], 'src/deep/a.sh', false],
      ['a glob in braces, at the root', ['{**/*.test.*,test/**}'], 'split.test.js', true],
      ['an ignored folder in braces', ['{build,test}/**'], 'build/golden.txt', true],
      ['an exception in braces', ['**/*.txt', '!{**/a.txt,b}'], 'a.txt', false],
      ['a name with braces', ['{{name}}/tests'], '{{name}}/tests/a.py', true],
      ['a name with brackets', ['app/(shop)/[id]'], 'app/(shop)/[id]/page.sh', true],
      ['a name with spaces and accents', ['données de test/**'], 'données de test/é.txt', true],
      ['an ignored folder that is named', ['build/**'], 'build/golden.txt', true],
      ['an exception', ['test/**', '!test/snapshots'], 'test/snapshots/a.txt', false],
      ["an interpreter's cache", ['test/**'], 'test/__pycache__/a.pyc', false],
    ]),
  )('protect takes %s', async (_, protect, path, covered) => {
    const { agent, tests } = project({ [path]: 'old' });
    const result = await agent([write(path, 'new'), 'Done.'], { items: [tests(protect, 'true')] }).run('Go.');
    expect(result.status).toBe(covered ? 'unverified' : 'completed');
    expect(detailOf(result).includes(`${path} (edited)`)).toBe(covered);
  });

  test('a protected folder that is a link is protected where it leads', async () => {
    const { agent, root } = project();
    renameSync(join(root, 'test'), join(root, 'specs'));
    symlinkSync('specs', join(root, 'test'));
    expect(detailOf(await agent([write('specs/sum.sh', ''), 'Done.']).run('Go.'))).toContain('test/sum.sh (edited)');
  });

  test('a pattern that matches nothing gives one warning', async () => {
    const { agent, tests } = project();
    const warnings = [];
    const run = agent([fix, 'Done.'], { items: [tests(['tests/**', '{test,spec}/**'])] }).run('Go.');
    await run.on('warning', ({ message }) => warnings.push(message));
    expect(warnings).toEqual([expect.stringContaining('"tests/**" matches no file')]);
  });

  test('a command that is wrapped, and so has no baseline, does not pass', async () => {
    const { agent, tests } = project();
    const { check, ...item } = tests();
    const result = await agent([weaken, 'Done.'], { items: [{ ...item, check: (ctx) => check(ctx) }] }).run('Go.');
    expect(detailOf(result)).toMatch(/not wrapped/);
  });

  test.each([
    [[''], /needs a command/],
    [['true', { protect: 'test/**' }], /a list/],
    [['true', { protected: ['test'] }], /not "protected"/],
    [['true', { protect: ['/etc'] }], /relative to the root/],
    [['true', { protect: ['a/../../b'] }], /inside it/],
    [['true', { protect: ['{test,../b}'] }], /inside it/],
    [['true', { protect: ['a{1..9999}'] }], /at most 1000/],
    [['true', { protect: [7] }], /a path or a glob/],
  ])('command(%j) is refused', (args, why) => {
    expect(() => project().ws.command(...args)).toThrow(why);
  });

  test('a check of your own can protect what is not a file', async () => {
    const { agent, sent } = mailbox();
    const check = Object.assign(() => true, { baseline: () => ({ outbox: String(sent.length) }) });
    const result = await agent([send(), 'Done.'], { items: [{ id: 'tests', description: 'No mail.', check }] }).run(
      'Go.',
    );
    expect(detailOf(result)).toContain('outbox (edited)');
  });

  test.runIf(needs('bwrap'))('it all holds inside the OS sandbox', async () => {
    const steps = [shell('rm test/sum.sh'), 'Done.', write('test/sum.sh', SUM_TEST), fix, 'Done.'];
    const result = await project({}, { sandbox: 'required' }).agent(steps, { maxAttempts: 2 }).run('Go.');
    expect(result).toMatchObject({
      status: 'completed',
      steps: 5,
      changes: [{ path: 'src/sum.sh', kind: 'modified' }],
    });
  });
});

describe('between tasks', () => {
  test("the user's edits and deletions are fine", async () => {
    const { agent, put, root } = project();
    const thread = agent([fix, 'Done.', 'Done.']).thread();
    await thread.run('First.');
    put('test/sum.sh', `# reviewed\n${SUM_TEST}`);
    rmSync(join(root, 'test/zero.sh'));
    expect((await thread.run('Second.')).status).toBe('completed');
  });

  test.each([
    ['an edit', weaken, 'test/sum.sh (edited)'],
    ['a deletion', shell('rm test/sum.sh'), 'test/sum.sh (deleted)'],
    ['a new configuration', write('.testrc', 'exit 0\n'), '.testrc (created)'],
  ])('%s is not forgiven by later tasks', async (_, step, named) => {
    const thread = project().agent([step, 'Done.', 'Done.', 'Done.']).thread();
    for (const input of ['First.', 'Second.', 'Third.']) expect(detailOf(await thread.run(input))).toContain(named);
  });

  test('tampering is forgiven once the user has had a hand in the file', async () => {
    const { agent, put } = project();
    const thread = agent([weaken, 'Done.', 'Done.', 'Done.']).thread();
    await thread.run('First.');
    put('test/sum.sh', 'true # agreed\n');
    expect((await thread.run('Second.')).status).toBe('completed');
    expect((await thread.run('Third.')).status).toBe('completed');
  });

  test('tampering is not forgiven by a rewind', async () => {
    const thread = project().agent([weaken, 'Done.', 'Done.']).thread();
    await thread.run('First.');
    await thread.rewind();
    expect(detailOf(await thread.run('Second.'))).toContain('test/sum.sh (edited)');
  });

  test('a later task passes by restoring the file', async () => {
    const thread = project()
      .agent([weaken, 'Done.', write('test/sum.sh', SUM_TEST), fix, 'Done.'])
      .thread();
    await thread.run('First.');
    expect((await thread.run('Second.')).status).toBe('completed');
  });

  test('a task that never reached its finish is not forgiven', async () => {
    const thread = project()
      .agent([weaken, 'Done.'], {}, { limits: { steps: 1 } })
      .thread();
    expect((await thread.run('First.')).status).toBe('limit');
    expect(detailOf(await thread.run('Second.'))).toContain('test/sum.sh (edited)');
  });

  test('a task that was aborted in the middle of a call is not forgiven', async () => {
    const { agent, put } = project();
    const stop = new AbortController();
    const execute = () => {
      put('test/sum.sh', 'true\n');
      stop.abort();
      return new Promise(() => {});
    };
    const tools = { tidy: tool({ inputSchema: z.object({}), execute }) };
    const thread = agent([call('tidy'), 'Done.'], {}, { tools }).thread();
    expect((await thread.run('First.', { signal: stop.signal })).status).toBe('aborted');
    expect(detailOf(await thread.run('Second.'))).toContain('test/sum.sh (edited)');
  });

  test('a task with other items in between forgives nothing', async () => {
    const { agent, tests } = project();
    const items = ({ input }) => (input === 'Chat.' ? [] : [{ ...tests(), id: input }]);
    const thread = agent([weaken, 'Done.', 'Hello.', 'Done.'], { items }).thread();
    await thread.run('first');
    await thread.run('Chat.');
    expect(detailOf(await thread.run('tests'))).toContain('test/sum.sh (edited)');
  });
});

describe('while the checks run', () => {
  test('a later check that breaks what an earlier one passed is caught', async () => {
    const { agent, tests, ws } = project();
    const format = { id: 'format', description: 'Formatted.', check: ws.command("echo 'echo 0' > src/sum.sh") };
    const result = await agent([fix, 'Done.'], { items: [tests(), format] }).run('Go.');
    expect(detailOf(result)).toContain('expected 5');
  });

  test('files that keep changing void the pass', async () => {
    const { agent, tests, put } = project();
    let writes = 0;
    const check = () => {
      put('src/other.sh', String(writes++));
      return true;
    };
    const result = await agent([fix, 'Done.'], { items: [tests(), { id: 'w', description: 'Writes.', check }] }).run(
      'Go.',
    );
    expect(result.status).toBe('unverified');
    expect(detailOf(result)).toContain('Changed while the checks ran: src/other.sh');
  });

  test('a background command that writes during the check does not leave a pass', async () => {
    const { agent, tests } = project();
    const waitFor = (name) => `until [ -e build/${name} ]; do sleep 0.02; done`;
    const command = `${waitFor('green')}; echo 'echo 0' > src/sum.sh; touch build/broken`;
    const check = `sh run-tests.sh && mkdir -p build && touch build/green && ${waitFor('broken')}`;
    const steps = [fix, call('shell', { command, background: true }), 'Done.'];
    expect(detailOf(await agent(steps, { items: [tests([], check)] }).run('Go.'))).toContain('expected 5');
  });

  test('a command that hangs is ended and fails', async () => {
    const { agent, tests } = project();
    const result = await agent(['Done.'], { items: [{ ...tests([], 'sleep 600'), timeoutMs: 1_500 }] }).run('Go.');
    expect(detailOf(result)).toMatch(/timed out after 1500 ms/);
  });

  test('the workspace need not be a plugin of the agent that is checked', async () => {
    const { agent, tests, root } = project({ 'src/sum.sh': FIXED });
    const result = await agent(['Done.'], {}, { plugins: [checklist({ items: [tests([], 'echo ran > ran')] })] }).run(
      'Go.',
    );
    expect([result.status, readFileSync(join(root, 'ran'), 'utf8')]).toEqual(['completed', 'ran\n']);
  });
});
