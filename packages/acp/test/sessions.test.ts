import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { serveAcp } from '@bridle/acp';
import { checklist, createAgent, memoryStore } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { png } from '../../../test/support/providers/png.ts';
import { connect as connectMcp, logged, named, unruly } from '../../mcp/test/support.ts';
import { call, connect, project, serve, start } from './support.ts';

describe('loading a thread', () => {
  it('shows its conversation, calls, plan, mode and unverified end, and the model still knows it', async () => {
    const plugins = [checklist({ maxAttempts: 2, items: [{ id: 't', description: 'It works', check: () => false }] })];
    const write = call('write_file', { path: 'b.txt', content: 'new\n' });
    const script = [{ ...write, reasoning: 'Hm.' }, call('read_file', { path: 'no' }), 'Done.', 'Yes.', 'A.', 'B.'];
    const { cwd, agent, model, session } = await start(script, { plugins });
    const image = { type: 'image', mimeType: 'image/png', data: Buffer.from(png(2, 2)).toString('base64') };
    await session.setMode('act');
    await session.prompt([{ type: 'text', text: 'Write b' }, image]);

    const later = await serve(agent);
    const { modes } = await later.request('session/load', { sessionId: session.sessionId, cwd, mcpServers: [] });
    expect(modes.currentModeId).toBe('act');
    expect(later.of('user_message_chunk').map(({ content }) => content)).toEqual([
      { type: 'text', text: 'Write b' },
      image,
    ]);
    expect(later.text('agent_thought_chunk')).toBe('Hm.');
    expect(later.text()).toMatch(/^Done\.\n\nYes\.\n\n\*\*Unverified/);
    expect(later.calls()).toMatchObject([{ status: 'completed' }, { status: 'failed' }]);
    expect(later.calls()[0].content[0]).toMatchObject({ type: 'diff', path: join(cwd, 'b.txt'), newText: 'new\n' });
    expect(later.of('plan')).toMatchObject([{ entries: [{ content: 'It works (failed)' }] }]);

    await later.session(session.sessionId).prompt('And now?');
    expect(JSON.stringify(model.requests.at(-1).prompt)).toContain('Write b');

    const last = await serve(agent);
    await last.request('session/load', { sessionId: session.sessionId, cwd, mcpServers: [] });
    expect(last.text().match(/Yes\.|A\.|Unverified/g)).toEqual(['Yes.', 'Unverified', 'A.', 'Unverified']);
  });

  it('in another folder is refused, since its mode was chosen for its own', async () => {
    const { cwd, editor, session } = await start(['Done.']);
    await session.prompt('Hi');
    const load = editor.request('session/load', { sessionId: session.sessionId, cwd: join(cwd, '..'), mcpServers: [] });
    await expect(load).rejects.toMatchObject({ code: -32602, message: expect.stringContaining(`belongs to ${cwd}`) });
  });

  it('that does not exist fails with the code that makes a client start afresh', async () => {
    const { cwd, editor } = await start([]);
    const load = editor.request('session/load', { sessionId: 'none', cwd, mcpServers: [] });
    await expect(load).rejects.toMatchObject({ code: -32002 });
    await expect(editor.session('none').prompt('Hi')).rejects.toMatchObject({ code: -32002 });
  });
});

it("makes one agent for each folder, and lists that folder's threads", async () => {
  const [first, second, store, made] = [project(), project(), memoryStore(), []];
  const editor = await serve(async ({ cwd }) => {
    made.push(cwd);
    return createAgent({ model: scriptedModel(['Hi.']), store });
  });
  const [one, other] = [await editor.open(first), await editor.open(second), await editor.open(first)];
  await Promise.all([one.prompt('Fix the login'), other.prompt('Elsewhere')]);
  expect(made).toEqual([first, second]);
  expect((await editor.request('session/list', { cwd: first })).sessions).toMatchObject([
    { sessionId: one.sessionId, cwd: first, title: 'Fix the login' },
  ]);
  expect((await editor.request('session/list', {})).sessions).toHaveLength(2);
});

it('says why an agent could not be made, and tries again for the next session', async () => {
  const errors = [new Error('Set ANTHROPIC_API_KEY.')];
  const editor = await serve(() =>
    errors[0] ? Promise.reject(errors.pop()) : createAgent({ model: scriptedModel([]) }),
  );
  const cwd = project();
  await expect(editor.open(cwd)).rejects.toThrow('Set ANTHROPIC_API_KEY.');
  expect((await editor.open(cwd)).modes.currentModeId).toBe('ask');
  await expect(editor.open('relative')).rejects.toThrow("cwd must be a folder's absolute path");
});

it("runs the editor's MCP servers beside the agent's, through the gate, until the session closes", async () => {
  const log = join(project(), 'log');
  const mcpServers = [
    { name: 'docs', ...unruly(named('find'), { log }), env: [] },
    { name: 'own', command: 'never-started', args: [], env: [] },
  ];
  const plugins = [await connectMcp({ own: unruly(named('get')) })];
  const { editor, session } = await start([call('docs__find'), call('own__get'), 'Done.'], { plugins, mcpServers });
  await session.prompt('Go');
  expect(editor.questions).toHaveLength(2);
  expect(editor.calls()).toMatchObject([{ status: 'completed' }, { status: 'completed' }]);
  expect(editor.text()).toBe('Done.');
  await editor.request('session/close', { sessionId: session.sessionId });
  expect(() => process.kill(logged(log)[0].pid, 0)).toThrow('ESRCH');
});

it('on stdio, keeps logs out of the protocol, exits with the editor, and leaves a thread for the next process', async () => {
  const cwd = project();
  async function launch() {
    const child = spawn(process.execPath, ['--conditions=bridle-source', join(import.meta.dirname, 'stdio-agent.ts')]);
    onTestFinished(() => child.kill());
    return { child, editor: await connect(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)) };
  }
  const first = await launch();
  const session = await first.editor.open(cwd);
  await session.prompt('Log');
  first.child.stdin.end();
  const [stderr, [code]] = await Promise.all([text(first.child.stderr), once(first.child, 'exit')]);
  expect([code, stderr]).toEqual([0, expect.stringContaining('Chatter')]);

  const { editor } = await launch();
  await editor.request('session/load', { sessionId: session.sessionId, cwd, mcpServers: [] });
  expect([editor.text('user_message_chunk'), editor.text()]).toEqual(['Log', 'Logged.']);
});

it.each([
  [{}, 'serveAcp needs agent'],
  [{ agent() {}, input: Readable.from([]), output: new WritableStream() }, 'must be web streams'],
])('%$: bad options are refused', async (options, message) => {
  await expect(serveAcp(options)).rejects.toThrow(message);
});
