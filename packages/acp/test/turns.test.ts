import { pathToFileURL } from 'node:url';
import { checklist, tool } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { png } from '../../../test/support/providers/png.ts';
import { call, start } from './support.ts';

const inputSchema = { type: 'object' };
const checked = (check) => [checklist({ maxAttempts: 2, items: [{ id: 't', description: 'The tests pass', check }] })];

it('streams reasoning and text, and says how full the window is', async () => {
  const { editor, session } = await start([{ reasoning: 'Easy.', text: 'Hello there.' }], { contextWindow: 50_000 });
  expect(await session.prompt('Hi')).toMatchObject({ stopReason: 'end_turn' });
  expect([editor.text('agent_thought_chunk'), editor.text()]).toEqual(['Easy.', 'Hello there.']);
  expect(editor.of('usage_update')).toMatchObject([{ size: 50_000 }]);
});

it('keeps commentary apart from the answer, and lists the sources after it', async () => {
  const text = (id, delta, phase) => [
    { type: 'text-start', id, providerMetadata: { openai: { phase } } },
    { type: 'text-delta', id, delta },
    { type: 'text-end', id },
  ];
  const source = { type: 'source', sourceType: 'url', id: 's', url: 'https://example.com/a', title: 'Oslo [wiki]' };
  const finish = { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } };
  const { editor, session } = await start([
    [...text('a', 'Looking.', 'commentary'), source, ...text('b', 'Oslo.', 'final_answer'), finish],
  ]);
  await session.prompt('Where?');
  expect(editor.text()).toBe('Looking.\n\nOslo.\n\nSources:\n- [Oslo \\[wiki\\]](<https://example.com/a>)');
});

it('gives the model mentions, embedded files and images', async () => {
  const { cwd, model, session } = await start(['Fine.']);
  await session.prompt([
    { type: 'text', text: 'Compare' },
    { type: 'resource_link', name: 'a b.ts', uri: pathToFileURL(`${cwd}/a b.ts`).href },
    { type: 'text', text: ' with ' },
    { type: 'resource', resource: { uri: `${pathToFileURL(`${cwd}/c.ts`)}#L1:2`, text: 'let c;' } },
    { type: 'text', text: '.' },
    { type: 'image', mimeType: 'image/png', data: Buffer.from(png(2, 2)).toString('base64') },
  ]);
  expect(model.requests[0].prompt.find(({ role }) => role === 'user').content.slice(0, 3)).toMatchObject([
    { text: `Compare ${cwd}/a b.ts with ${cwd}/c.ts#L1:2.` },
    { text: `${cwd}/c.ts#L1:2:\n\`\`\`\nlet c;\n\`\`\`` },
    { type: 'file', mediaType: 'image/png' },
  ]);
});

describe('the checklist', () => {
  it('is the plan, and a verified end adds no words', async () => {
    const results = [false, true];
    const { editor, session } = await start(['Done.', 'Now done.'], { plugins: checked(() => results.shift()) });
    expect((await session.prompt('Fix it'))._meta.bridle).toEqual({ status: 'completed', verified: true });
    const plans = editor.of('plan').map(({ entries: [{ content, status }] }) => `${status}: ${content}`);
    expect(plans.slice(-2)).toEqual(['pending: The tests pass (failed)', 'completed: The tests pass']);
    expect(editor.text()).toBe('Done.\n\nNow done.');
  });

  it('has the last word when the work is unverified', async () => {
    const plugins = checked(() => ({ passed: false, detail: 'expected ``` 3' }));
    const { editor, session } = await start(['Done.', 'Really done.'], { plugins });
    expect((await session.prompt('Fix it'))._meta.bridle).toEqual({ status: 'unverified', verified: false });
    expect(editor.text()).toContain('Really done.\n\n**Unverified: this work has not passed its checks.**');
    expect(editor.text()).toMatch(/- The tests pass \(failed\)\n\n````\nexpected ``` 3\n````$/);
  });
});

describe('a turn that is not finished says why:', () => {
  it('a limit', async () => {
    const { editor, session } = await start([call('list_dir'), 'Out of steps.'], { limits: { steps: 1 } });
    expect((await session.prompt('Go')).stopReason).toBe('max_turn_requests');
    expect(editor.text()).toContain('it reached its limit on steps');
  });

  it('a call that only the host can answer', async () => {
    const { editor, session } = await start([call('pick')], { tools: { pick: tool({ inputSchema, effects: [] }) } });
    expect((await session.prompt('Go'))._meta.bridle.status).toBe('waiting');
    expect(editor.text()).toContain('pick is waiting for an answer');
    expect(editor.questions).toEqual([]);
  });

  it("a model's failure, after which the session goes on", async () => {
    const { session } = await start([new Error('The key is not valid'), 'Back.'], { limits: { retries: 0 } });
    await expect(session.prompt('Go')).rejects.toThrow('The key is not valid');
    expect((await session.prompt('Again')).stopReason).toBe('end_turn');
  });
});

describe('a warning', () => {
  const plugins = [{ name: 'w', beforeStep: (ctx) => ctx.emit({ type: 'warning', message: 'See ![x](y)' }) }];

  it('stays text in the conversation', async () => {
    const { editor, session } = await start(['Hi.'], { plugins });
    await session.prompt('Go');
    expect(editor.text()).toBe('**Warning:** See !\\[x\\](y)\n\nHi.');
  });

  it('is a notice in an editor that has them', async () => {
    const { editor, session } = await start(['Hi.'], { plugins, capabilities: { session: { notices: {} } } });
    await session.prompt('Go');
    expect([editor.of('notice')[0].title, editor.text()]).toEqual(['See ![x](y)', 'Hi.']);
  });
});

it('a cancel that follows its prompt at once is not lost', async () => {
  const { session } = await start([() => new Promise(() => {})]);
  const turn = session.prompt('Go');
  session.cancel();
  expect(await turn).toEqual({ stopReason: 'cancelled' });
});

describe('while a tool runs', () => {
  async function running() {
    const started = Promise.withResolvers();
    const execute = (_, ctx) => new Promise(() => started.resolve(ctx.abortSignal));
    const tools = { wait: tool({ inputSchema, effects: 'read', execute }) };
    const parts = await start([call('wait'), 'Next.'], { tools });
    const turn = parts.session.prompt('Go');
    return { ...parts, turn, signal: await started.promise };
  }

  it('a cancel stops it, and the next prompt may follow at once', async () => {
    const { editor, session, turn, signal } = await running();
    session.cancel();
    const next = session.prompt('Something else');
    expect(await turn).toEqual({ stopReason: 'cancelled' });
    expect(signal.aborted).toBe(true);
    expect((await next).stopReason).toBe('end_turn');
    expect(editor.calls()).toMatchObject([{ status: 'failed' }]);
  });

  it('a second prompt is refused', async () => {
    const { session, turn, signal } = await running();
    await expect(session.prompt('More')).rejects.toThrow('still working');
    expect(signal.aborted).toBe(false);
    await session.cancel();
    await turn;
  });

  it('an editor that quits ends the run, and frees the thread', async () => {
    const { agent, editor, session, turn } = await running();
    turn.catch(() => {});
    await editor.quit();
    expect(await agent.thread(session.sessionId).inspect()).toMatchObject({ status: 'aborted', claimed: false });
  });
});
