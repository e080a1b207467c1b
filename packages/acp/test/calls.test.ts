import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent, subagents, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import { call, choose, project, start } from './support.ts';

const files = { 'a.txt': 'one\ntwo\n' };
const edit = call('edit_file', { path: 'a.txt', old_string: 'two', new_string: 'three' });
const write = call('write_file', { path: 'b.txt', content: 'new\n' });
const inputSchema = { type: 'object' };
const pay = tool({ inputSchema, effects: 'write', execute: () => 'Paid.' });

describe('an approval', () => {
  it('shows the diff, and lets the call run', async () => {
    const { cwd, editor, session } = await start([edit, write, 'Done.'], { files });
    await session.prompt('Go');
    expect(editor.questions.map(({ toolCall }) => toolCall.content)).toEqual([
      [{ type: 'diff', path: join(cwd, 'a.txt'), oldText: 'one\ntwo\n', newText: 'one\nthree\n' }],
      [{ type: 'diff', path: join(cwd, 'b.txt'), oldText: null, newText: 'new\n' }],
    ]);
    expect(readFileSync(join(cwd, 'a.txt'), 'utf8')).toBe('one\nthree\n');
    expect(editor.calls()).toMatchObject([
      { title: 'edit_file a.txt', kind: 'edit', status: 'completed', locations: [{ path: join(cwd, 'a.txt') }] },
      { toolCallId: editor.questions[1].toolCall.toolCallId, status: 'completed' },
    ]);
  });

  it('shows every argument that a preview leaves out', async () => {
    const run = tool({ inputSchema, effects: 'exec', preview: ({ command }) => command, execute() {} });
    const { editor, session } = await start([call('run', { command: 'ls', user: 'root' }), 'Done.'], {
      tools: { run },
    });
    await session.prompt('Go');
    expect(editor.questions[0].toolCall).toMatchObject({ kind: 'execute', title: 'run ls' });
    expect(editor.questions[0].toolCall.content[0].content.text).toContain('"user": "root"');
  });

  it('shows a diff that was cut short as text, with the words that say so', async () => {
    const long = call('write_file', { path: 'b.txt', content: 'line\n'.repeat(100_000) });
    const { editor, session } = await start([long, 'Done.'], { permit: choose('deny'), contextWindow: 1_000_000 });
    await session.prompt('Go');
    expect(editor.questions[0].toolCall.content[0].content.text).toContain('not shown');
  });

  it.each([
    ['is denied', choose('deny')],
    ['gets an answer that was not offered', choose('maybe')],
    ['fails in the editor', () => Promise.reject(new Error('No window'))],
  ])('that %s runs nothing', async (_, permit) => {
    const { cwd, editor, session } = await start([write, 'Then not.'], { permit });
    expect((await session.prompt('Go')).stopReason).toBe('end_turn');
    expect(editor.calls()).toMatchObject([{ status: 'failed' }]);
    expect(existsSync(join(cwd, 'b.txt'))).toBe(false);
  });

  it('that is cancelled ends the turn, and the next prompt does not run the call', async () => {
    const permit = () => ({ outcome: { outcome: 'cancelled' } });
    const { cwd, session } = await start([write, 'Hello.'], { permit });
    expect((await session.prompt('Go')).stopReason).toBe('cancelled');
    expect((await session.prompt('Hi')).stopReason).toBe('end_turn');
    expect(existsSync(join(cwd, 'b.txt'))).toBe(false);
  });

  it('that is never answered does not hold up a cancel', async () => {
    const { session } = await start([write], { permit: () => new Promise(() => session.cancel()) });
    expect((await session.prompt('Go')).stopReason).toBe('cancelled');
  });

  it('for always covers the same call only', async () => {
    const script = [call('pay', { to: 'a' }), call('pay', { to: 'a' }), call('pay', { to: 'b' }), 'Done.'];
    const { editor, session } = await start(script, { tools: { pay }, permit: choose('always') });
    await session.prompt('Go');
    expect(editor.questions.map(({ toolCall }) => toolCall.rawInput.to)).toEqual(['a', 'b']);
  });

  it("of a sub-agent's call names the sub-agent, whose text is not shown as the answer", async () => {
    const agent = createAgent({ model: scriptedModel([call('pay'), 'Inner.']), tools: { pay } });
    const plugins = [subagents({ clerk: { description: 'Pays', agent } })];
    const { editor, session } = await start([call('delegate', { agent: 'clerk', task: 'Pay' }), 'Outer.'], { plugins });
    await session.prompt('Go');
    const [, inner] = editor.calls();
    expect(inner).toMatchObject({ title: 'clerk › pay', kind: 'other', status: 'completed' });
    expect(editor.questions.map(({ toolCall }) => toolCall.toolCallId)).toEqual([inner.toolCallId]);
    expect(editor.text()).toBe('Outer.');
  });
});

describe('modes', () => {
  it("begin at the agent's autonomy", async () => {
    const { session } = await start([], { autonomy: 'plan' });
    expect(session.modes.currentModeId).toBe('plan');
    expect(session.modes.availableModes.map(({ id }) => id)).toEqual(['ask', 'plan', 'act']);
    await expect(session.setMode('yolo')).rejects.toMatchObject({ code: -32602 });
  });

  it('plan refuses a write, and act then makes it without asking', async () => {
    const { editor, session } = await start([write, 'No.', write, 'Yes.']);
    await session.setMode('plan');
    await session.prompt('Go');
    await session.setMode('act');
    await session.prompt('Go');
    expect(editor.calls()).toMatchObject([{ status: 'failed' }, { status: 'completed' }]);
    expect(editor.questions).toEqual([]);
  });

  it('a change in the middle of a turn holds from the next call', async () => {
    const lower = async () => {
      await session.setMode('plan');
      return write;
    };
    const { editor, session } = await start([lower, 'No.'], { autonomy: 'act' });
    await session.prompt('Go');
    expect(editor.calls()).toMatchObject([{ status: 'failed' }]);
  });
});

describe('a finished call', () => {
  it('has the diff of the whole file, each edit of a step by itself', async () => {
    const again = { toolName: 'edit_file', input: { path: 'a.txt', old_string: 'one', new_string: 'zero' } };
    const { editor, session } = await start([{ calls: [...edit.calls, again] }, 'Done.'], { files, autonomy: 'act' });
    await session.prompt('Go');
    expect(editor.calls().map(({ content }) => content[0])).toMatchObject([
      { type: 'diff', oldText: 'one\ntwo\n', newText: 'one\nthree\n' },
      { type: 'diff', oldText: 'one\nthree\n', newText: 'zero\nthree\n' },
    ]);
    expect(editor.of('tool_call_update').map(({ status }) => status)).toEqual([
      'in_progress',
      'completed',
      'in_progress',
      'completed',
    ]);
  });

  it("has a diff for a host's own tool that names the file that it writes", async () => {
    const path = join(project(files), 'a.txt');
    const wipe = tool({
      inputSchema,
      effects: [{ kind: 'write', resource: path }],
      execute: () => writeFileSync(path, ''),
    });
    const { editor, session } = await start([call('wipe'), 'Done.'], { tools: { wipe }, autonomy: 'act' });
    await session.prompt('Go');
    expect(editor.calls()[0].kind).toBe('edit');
    expect(editor.calls()[0].content[0]).toEqual({ type: 'diff', path, oldText: 'one\ntwo\n', newText: '' });
  });
});
