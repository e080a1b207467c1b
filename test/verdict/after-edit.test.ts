import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { BROKEN, call, fix, notesTo, project, shell, together, write } from './support.ts';

const LINT = '! grep -n BAD src/*.sh';
const logged = (name, command = 'true') => `mkdir -p build; echo ${name} >> build/log; ${command}`;

async function play(afterEdit, steps, files = {}) {
  const { ws, root, put } = project(files, { afterEdit });
  const model = scriptedModel([...steps, 'Done.']);
  const tools = { generate: tool({ inputSchema: z.object({}), execute: () => put('generated.txt', 'x') }) };
  const result = await createAgent({ model, tools, autonomy: 'act', plugins: [ws] }).run('Go.');
  const log = join(root, 'build/log');
  return { result, notes: notesTo(model), ran: existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [] };
}

describe('afterEdit', () => {
  test.each([
    ['once for a step with several writes', [together(fix, write('a', 'a'), write('b', 'b'))], 1],
    ['after each step that writes', [fix, write('a', 'a')], 2],
    ['after a write through the shell', [shell('rm src/sum.sh')], 1],
    ['after a tool that declares nothing wrote', [call('generate')], 1],
    ['not after a read', [call('read_file', { path: 'src/sum.sh' })], 0],
    ['not after a command that changed nothing', [shell('ls; touch src/sum.sh')], 0],
    ['not after a write of the same content', [write('src/sum.sh', BROKEN)], 0],
  ])('runs %s', async (_, steps, times) => {
    const { ran, notes } = await play([logged('lint')], steps);
    expect(ran).toHaveLength(times);
    expect(notes.join('')).toBe('');
  });

  test('stops at the first failure', async () => {
    const { ran, notes } = await play([logged('lint'), logged('types', 'echo TS2322; exit 2'), logged('tests')], [fix]);
    expect(ran).toEqual(['lint', 'types']);
    expect(notes).toEqual([expect.stringMatching(/exited with 2\.\nTS2322/)]);
  });

  test('tells the model only what is new', async () => {
    const { notes } = await play(
      [LINT],
      [
        write('src/a.sh', 'BAD one\n'),
        write('src/a.sh', '\n\nBAD one\n'),
        write('src/b.sh', 'BAD two\n'),
        shell('rm src/a.sh src/b.sh'),
        fix,
      ],
    );
    expect(notes[0]).toContain('BAD one');
    expect(notes[1]).toBe('');
    expect(notes[2]).toContain('BAD two');
    expect(notes[2]).not.toContain('BAD one');
    expect(notes[3]).toContain('passes now');
    expect(notes[4]).toBe('');
  });

  test('keeps a long failure short', async () => {
    const { notes } = await play(['seq 50000; exit 1'], [fix]);
    expect(notes[0].length).toBeLessThan(4_500);
    expect(notes[0]).toContain('50000\n');
  });

  test("does not take a formatter's write for the next step's edit", async () => {
    const { ran } = await play([logged('format', 'echo >> src/sum.sh')], [fix, shell('ls')]);
    expect(ran).toEqual(['format']);
  });

  test('is advice: its failure does not decide the run', async () => {
    expect((await play(['false'], [fix])).result).toMatchObject({ status: 'completed', verified: false });
  });
});

describe('result.changes', () => {
  test('has what really changed, by any means', async () => {
    const { result } = await play([], [fix, shell('mv test/zero.sh "test/zéro 0.sh"'), call('generate')]);
    expect(result.changes).toEqual([
      { path: 'generated.txt', kind: 'added' },
      { path: 'src/sum.sh', kind: 'modified' },
      { path: 'test/zero.sh', kind: 'deleted' },
      { path: 'test/zéro 0.sh', kind: 'added' },
    ]);
  });

  test.each([
    ['a write that was only claimed', []],
    ['a change that was undone', [fix, write('src/sum.sh', BROKEN), write('a', 'a'), shell('rm a')]],
    ['ignored and generated files', [write('build/out', 'x'), write('node_modules/a/index.js', 'x')]],
  ])('leaves out %s', async (_, steps) => {
    expect((await play([], steps)).result.changes).toEqual([]);
  });

  test('still has a file that the task hid in .gitignore', async () => {
    const { result } = await play([], [shell('echo src >> .gitignore; echo x > src/sum.sh')]);
    expect(result.changes.map(({ path }) => path)).toEqual(['.gitignore', 'src/sum.sh']);
  });

  test('belongs to the task', async () => {
    const { ws, put } = project();
    const model = scriptedModel([fix, 'Done.', write('a', 'a'), 'Done.']);
    const thread = createAgent({ model, autonomy: 'act', plugins: [ws] }).thread();
    await thread.run('First.');
    put('by-the-user', 'x');
    expect((await thread.run('Second.')).changes).toEqual([{ path: 'a', kind: 'added' }]);
  });
});
