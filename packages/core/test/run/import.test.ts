import { memoryStore } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { text } from '../log/entries.ts';
import { collect, expectValid, ofType, promptText, scripted } from '../support.ts';

const user = (content) => ({ role: 'user', content });
const assistant = (...content) => ({ role: 'assistant', content });
const results = (...content) => ({ role: 'tool', content });
const asks = (toolCallId, rest = {}) => ({ type: 'tool-call', toolCallId, toolName: 'look', input: {}, ...rest });
const answers = (toolCallId, value) => ({
  type: 'tool-result',
  toolCallId,
  toolName: 'look',
  output: { type: 'text', value },
});

async function imported(messages, options = {}) {
  const thread = scripted([], options).agent.thread();
  await thread.import(messages);
  return collect(thread.entries());
}
const partsOf = async (...parts) => ofType(await imported([user('go'), assistant(...parts)]), 'step')[0]?.content;
const outputsOf = async (...messages) =>
  ofType(await imported([user('go'), ...messages]), 'call-result').map(({ output }) => output.value);
const LOST = expect.stringContaining('was started, but its result was not saved');

describe('what is refused', () => {
  it.each([
    ['hello', /takes an array of messages/],
    [[{ role: 'robot', content: 'hi' }], /^Message 1 is not/],
    [[user('hi'), null], /^Message 2 is not/],
    [[user('hi'), { role: 'user', parts: [] }], /^Message 2 .*convertToModelMessages/],
  ])('%j', async (messages, message) => {
    await expect(imported(messages)).rejects.toMatchObject({
      code: 'invalid-input',
      message: expect.stringMatching(message),
    });
  });

  it.each(['run', 'enqueue'])('a thread that has had input by %s, before any file is stored', async (method) => {
    const { agent } = scripted(['ok']);
    await agent.thread('t')[method]('first');
    const file = { type: 'file', mediaType: 'application/pdf', data: new Uint8Array([1]) };
    await expect(agent.thread('t').import([user([file])])).rejects.toMatchObject({
      code: 'invalid-input',
      threadId: 't',
      message: expect.stringContaining('Thread t is not empty'),
    });
    expect(await agent.options.store.listBlobs('t')).toEqual([]);
  });

  it('a thread that gets input while the import is under way', async () => {
    const inner = memoryStore();
    const append = async (...args) => {
      await thread.enqueue('first', { key: 'once' });
      return inner.append(...args);
    };
    const thread = scripted([], { store: { ...inner, append } }).agent.thread();
    await expect(thread.import([user('hi')])).rejects.toThrow('is not empty');
    expect(await collect(thread.entries())).toMatchObject([{ type: 'input' }]);
  });
});

describe('turns', () => {
  it("stores a task for each of the user's messages, and no system message", async () => {
    const entries = await imported([
      { role: 'system', content: 'Be brief.' },
      user('Look.'),
      assistant(asks('a')),
      results(answers('a', 'seen')),
      { role: 'assistant', content: 'Done.' },
      user('Again.'),
    ]);
    const model = { provider: 'import', modelId: 'import' };
    const id = expect.stringMatching(/^task_/);
    expect(entries).toMatchObject([
      { type: 'run-start' },
      { type: 'input', when: 'now', content: [text('Look.')] },
      { type: 'task', id, inputs: [2] },
      { type: 'step', model, finishReason: 'tool-calls', usage: { totalTokens: 0 } },
      { type: 'call-result', callId: expect.stringMatching(/^call_/), status: 'ok', output: { value: 'seen' } },
      { type: 'step-end' },
      { type: 'step', model, finishReason: 'stop', content: [text('Done.')] },
      { type: 'step-end' },
      { type: 'run-end', status: 'completed' },
      { type: 'run-start' },
      { type: 'input', content: [text('Again.')] },
      { type: 'task', id, inputs: [11] },
      { type: 'run-end', status: 'aborted' },
    ]);
  });

  it('finds its inputs in a log that already holds a setting', async () => {
    const thread = scripted([]).agent.thread();
    await thread.setAutonomy('plan');
    await thread.import([user('hi')]);
    expect((await thread.inspect()).tasks).toMatchObject([{ input: 'hi' }]);
  });

  it.each([
    ['a call', [assistant(asks('a')), results(answers('a', 'seen'))]],
    ['a result with no call', [results(answers('a', 'seen'))]],
    ['a blank answer', [assistant(text(' \n'))]],
    ['a message with no content', [{ role: 'assistant' }]],
  ])('leaves a task unfinished that ends on %s', async (_, rest) => {
    expect((await imported([user('go'), ...rest])).at(-1).status).toBe('aborted');
  });

  it('opens with a note where the assistant spoke first, so that the next request is valid', async () => {
    const { agent, model } = scripted(['ok']);
    await agent.thread('t').import([assistant(text('Welcome.'))]);
    expect(ofType(await collect(agent.thread('t').entries()), 'task')[0].inputs).toEqual([]);
    await agent.thread('t').run('Thanks.');
    expect(promptText(model.requests[0])).toMatch(/began with your message.*Welcome.*Thanks/);
    expectValid(model);
  });
});

describe('parts', () => {
  const url = 'https://example.com/a';
  const named = { providerId: 'a', toolName: 'look' };
  const called = (rest) => ({ type: 'call', id: expect.any(String), ...named, input: {}, ...rest });

  it.each([
    [
      { type: 'reasoning', text: 'Hm.' },
      { type: 'reasoning', text: 'Hm.' },
    ],
    [
      { type: 'image', image: url },
      { type: 'file', mediaType: 'image', url },
    ],
    [
      { type: 'file', mediaType: 'application/pdf', data: url },
      { type: 'file', mediaType: 'application/pdf', url },
    ],
    [asks('a', { input: { n: 1 } }), called({ input: { n: 1 } })],
    [asks('a', { input: '{"n":1}' }), called({ input: { n: 1 } })],
    [{ type: 'tool-call', toolCallId: 'a', toolName: 'look', args: { n: 1 } }, called({ input: { n: 1 } })],
    [{ type: 'tool-call', input: {} }, called({ providerId: '', toolName: 'unknown' })],
    [asks('a', { providerExecuted: true }), { type: 'provider-call', ...named, input: {} }],
    [answers('a', 'seen'), { type: 'provider-result', ...named, result: 'seen' }],
  ])('keeps %j', async (part, stored) => {
    expect(await partsOf(part)).toEqual([stored]);
  });

  it.each([null, 'bare', text(7), text(' '), { type: 'tool-approval-request', toolCallId: 'a' }])(
    'skips %j',
    async (part) => {
      expect(await partsOf(part, text('kept'))).toEqual([text('kept')]);
    },
  );

  it("keeps only the text and files of a user's message", async () => {
    const parts = [text('See'), { type: 'reasoning', text: 'Hm.' }, asks('a'), { type: 'image', image: url }];
    const [{ content }] = ofType(await imported([user(parts)]), 'input');
    expect(content).toEqual([text('See'), { type: 'file', mediaType: 'image', url }]);
  });
});

describe('results', () => {
  const given = (output) => ({ output });
  const json = (value) => ({ type: 'json', value });
  const plain = (value) => ({ type: 'text', value });

  it.each([
    [given(json([1])), 'ok', json([1])],
    [given({ type: 'error-text', value: 'no' }), 'error', plain('no')],
    [given({ type: 'error-json', value: { n: 1 } }), 'error', json({ n: 1 })],
    [given({ type: 'execution-denied', reason: 'not now' }), 'denied', plain('not now')],
    [given({ type: 'content', value: [text('a')] }), 'ok', { type: 'content', value: [text('a')] }],
    ...[
      { type: 'content', value: 'no list' },
      { type: 'rows', value: [1] },
      { type: 'error-report', value: 1 },
      { type: 'geojson', value: 1 },
      { type: 'textile', value: 1 },
    ].map((own) => [given(own), 'ok', json(own)]),
    [given('bare'), 'ok', plain('bare')],
    [{ result: { n: 1 } }, 'ok', json({ n: 1 })],
    [{ result: 'no', isError: true }, 'error', plain('no')],
    [{ result: 'old', output: plain('new') }, 'ok', plain('new')],
  ])('reads %j as %s', async (saved, status, output) => {
    const part = { type: 'tool-result', toolCallId: 'a', toolName: 'look', ...saved };
    const [result] = ofType(await imported([user('go'), assistant(asks('a')), results(part)]), 'call-result');
    expect([result.status, result.output]).toEqual([status, output]);
  });

  it('gives a late result to its call, and says so where none came', async () => {
    expect(await outputsOf(assistant(asks('a'), asks('b')), user('Well?'), results(answers('b', 'late')))).toEqual([
      LOST,
      'late',
    ]);
  });

  it('answers in order the calls of one step that share an id', async () => {
    const both = results(answers('a', 'one'), answers('a', 'two'));
    expect(await outputsOf(assistant(asks('a'), asks('a')), both)).toEqual(['one', 'two']);
  });

  it('gives a result to the latest step that used its id', async () => {
    expect(await outputsOf(assistant(asks('a')), assistant(asks('a')), results(answers('a', 'one')))).toEqual([
      LOST,
      'one',
    ]);
  });

  it('cuts a result to the size limit, and keeps the whole in a blob', async () => {
    const messages = [user('go'), assistant(asks('a')), results(answers('a', 'word '.repeat(400)))];
    const [{ output, blob }] = ofType(await imported(messages, { limits: { toolOutputBytes: 1000 } }), 'call-result');
    expect(output.value.length).toBeLessThan(1500);
    expect(blob).toEqual(expect.any(String));
  });
});
