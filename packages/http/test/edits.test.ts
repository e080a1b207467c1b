import { createAgent, memoryStore, subagents, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { calling, held, outline, site, until, userMessage } from './site.ts';

const editable = (steps, { edits = 'safe', ...options } = {}) => {
  const made = site(steps, { autonomy: 'act', ...options, handler: { edits } });
  return {
    ...made,
    texts: async () => (await made.stored()).messages.flatMap(outline),
    async post(text, more = {}, id = 'm1') {
      const response = await made.request('', { json: { id: 'c', message: userMessage(text, id), ...more } });
      await response.text();
      return response.status;
    },
  };
};
const REGENERATE = { trigger: 'regenerate-message' };
const inputSchema = z.object({});
const delegating = (tools, steps) => ({
  steps: [{ calls: [{ toolName: 'delegate', input: { agent: 'clerk', task: 'Go' } }] }],
  plugins: [subagents({ clerk: { description: 'Helps', agent: createAgent({ model: scriptedModel(steps), tools }) } })],
});

describe("'safe'", () => {
  const undeclared = { refund: tool({ inputSchema, execute: () => 'Refunded' }) };
  const order = tool({ inputSchema, effects: [], execute: (_, { once }) => once('charge', () => 'Charged') });
  const hosted = [
    { type: 'tool-call', toolCallId: 's1', toolName: 'mcp.refund', input: '{}', providerExecuted: true },
    { type: 'tool-result', toolCallId: 's1', toolName: 'mcp.refund', result: {} },
    ...held('Refunded', Promise.resolve('.')),
  ];

  it.each([
    ['a write', () => ({ steps: [calling('pay')] })],
    ['a tool that declares nothing', () => ({ steps: [calling('refund')], tools: undeclared })],
    ["a child's tool that declares nothing", () => delegating(undeclared, [calling('refund'), 'Refunded.'])],
    ['work under once, in a tool with no effects', () => ({ steps: [calling('order')], tools: { order } })],
    ["a provider's tool", () => ({ steps: [hosted] })],
  ])('refuses to take back %s, even from an earlier message', async (_, make) => {
    const { steps, ...options } = make();
    const { post, texts } = editable(['Hello.', ...steps, 'Done.'], options);
    await post('Hi', {}, 'm0');
    await post('Refund');
    const before = await texts();
    expect([await post('Refund', REGENERATE), await post('Refund again'), await post('Hey', {}, 'm0')]).toEqual([
      409, 409, 409,
    ]);
    expect(await texts()).toEqual(before);
  });

  it('refuses to take back a child that acted before its parent had stored anything of it', async () => {
    const inner = memoryStore();
    let down = false;
    const append = (...args) => (down ? Promise.reject(new Error('The store is down.')) : inner.append(...args));
    const execute = () => {
      down = true;
    };
    const { steps, plugins } = delegating({ refund: tool({ inputSchema, execute }) }, [calling('refund')]);
    const { post } = editable([...steps, 'Done.'], { plugins, store: { ...inner, append } });
    await post('Refund');
    expect(down).toBe(true);
    down = false;
    expect(await post('Refund again')).toBe(409);
  });

  it('takes back reads, those of a child too, and leaves an earlier write alone', async () => {
    const look = tool({ inputSchema, effects: 'read', execute: () => 'Seen' });
    const { steps, plugins } = delegating({ look }, [calling('look'), 'Seen.']);
    const { post, texts } = editable([calling('pay'), 'Paid.', ...steps, 'One.', 'Two.'], { plugins });
    await post('Pay', {}, 'm0');
    await post('Look');
    await post('Look', REGENERATE);
    expect(await texts()).toEqual(['Pay', 'pay: output-available', 'Paid.', 'Look', 'Two.']);
  });

  it('takes back a call that waits, whose approval then runs nothing', async () => {
    const { open, ran, texts } = editable([calling('pay'), 'Fine.'], { autonomy: 'ask' });
    const first = await open();
    await first.sendMessage({ text: 'Pay' });
    const second = await open();
    await first.sendMessage({ text: 'Do not pay', messageId: first.messages[0].id });
    await second.answer(true);
    await until(() => expect(second.error?.message).toContain('history-conflict'));
    expect([await texts(), ran]).toEqual([['Do not pay', 'Fine.'], []]);
  });

  it('sees a refund that another tab approves between its check and the rewind', async () => {
    const inner = memoryStore();
    let meanwhile;
    const claim = async (...args) => {
      const work = meanwhile;
      meanwhile = undefined;
      await work?.();
      return inner.claim(...args);
    };
    const { open, post, ran } = editable([calling('pay'), 'Paid.'], { autonomy: 'ask', store: { ...inner, claim } });
    await post('Pay');
    const other = await open();
    meanwhile = () => other.answer(true).then(() => other.settles());
    expect([await post('Pay', REGENERATE), ran]).toEqual([409, ['pay']]);
  });
});

it("'all' takes back a write too", async () => {
  const { post, texts } = editable([calling('pay'), 'Paid.', 'Again?'], { edits: 'all' });
  await post('Pay');
  await post('Pay', REGENERATE);
  expect(await texts()).toEqual(['Pay', 'Again?']);
});

describe('a request that is sent again', () => {
  it.each([
    ['an edit', 'Edited', { messageId: 'm1' }],
    ['a regeneration', 'Hi', { ...REGENERATE, messageId: 'reply-3' }],
  ])('is stored once, at once or later: %s', async (_, text, more) => {
    const { post, texts, model, stored } = editable(['One.', 'Two.']);
    await post('Hi');
    expect((await stored()).messages[1].id).toBe('reply-3');
    expect(await Promise.all([1, 2, 3].map(() => post(text, more)))).toEqual([200, 200, 200]);
    expect([await post(text, more), await texts()]).toEqual([200, [text, 'Two.']]);
    model.assertDone();
  });

  it('undoes neither an edit nor later messages', async () => {
    const { post, texts } = editable(['One.', 'Two.', 'Three.', 'Four.']);
    await post('Hi');
    await post('More', {}, 'm2');
    expect(await post('Hi')).toBe(409);
    await post('Edited', { messageId: 'm1' });
    expect([await post('Hi'), await post('More', {}, 'm2'), await texts()]).toEqual([409, 409, ['Edited', 'Three.']]);
  });

  it.each([
    ['an edit', 'Edited', { messageId: 'm1' }],
    ['a regeneration', 'Hi', { ...REGENERATE, messageId: 'reply-3' }],
  ])('of %s does not take back the messages that followed it', async (_, text, more) => {
    const { post, texts } = editable(['One.', 'Two.', 'Three.', 'Wrong.']);
    await post('Hi');
    await post(text, more);
    await post('More', {}, 'm2');
    expect([await post(text, more), await texts()]).toEqual([409, [text, 'Two.', 'More', 'Three.']]);
  });

  it("from a tab that has missed an edit does not bring back the message's old text", async () => {
    const { post, texts } = editable(['One.', 'Two.', 'Wrong.']);
    await post('Hi');
    await post('Edited', { messageId: 'm1' });
    expect([await post('Hi', { ...REGENERATE, messageId: 'reply-3' }), await texts()]).toEqual([
      409,
      ['Edited', 'Two.'],
    ]);
  });

  it('finishes an edit that failed after its rewind', async () => {
    const inner = memoryStore();
    let down = false;
    const store = { ...inner, post: (...args) => (down ? Promise.reject(new Error('Down.')) : inner.post(...args)) };
    const { post, texts } = editable(['One.', 'Two.'], { store });
    await post('Hi');
    down = true;
    expect(await post('Edited', { messageId: 'm1' })).toBe(500);
    down = false;
    expect([await post('Edited', REGENERATE), await texts()]).toEqual([200, ['Edited', 'Two.']]);
  });

  it('joins a reply that is under way, which cannot be edited until it is stopped', async () => {
    const { open, post, request, texts } = editable([held('One', new Promise(() => {})), 'Two.']);
    const chat = await open();
    void chat.sendMessage({ text: 'Hi' });
    await chat.shows(['One']);
    await chat.stop();
    void chat.regenerate();
    await chat.shows(['One']);
    const { id } = chat.messages[0];
    expect(await post('Edited', { messageId: id }, id)).toBe(409);
    await request('/c/stop', { method: 'POST' });
    expect([await post('Edited', { messageId: id }, id), await texts()]).toEqual([200, ['Edited', 'Two.']]);
  });
});

it('a message from before an edit can be edited in its turn', async () => {
  const { post, texts } = editable(['One.', 'Two.', 'Three.', 'Four.']);
  await post('Hi');
  for (const text of ['More', 'Less']) await post(text, {}, 'm2');
  expect(await texts()).toEqual(['Hi', 'One.', 'Less', 'Three.']);
  expect([await post('Hey'), await texts()]).toEqual([200, ['Hey', 'Four.']]);
});

it('an edit may change only a file', async () => {
  const { open, model } = editable(['One.', 'Two.']);
  const chat = await open();
  const files = (text) => [
    { type: 'file', mediaType: 'application/pdf', url: `data:application/pdf;base64,${btoa(text)}` },
  ];
  await chat.sendMessage({ text: 'Read', files: files('first') });
  await chat.sendMessage({ text: 'Read', files: files('other'), messageId: chat.messages[0].id });
  await chat.settles();
  model.assertDone();
});

it('an imported message can be edited', async () => {
  const { agent, open, texts } = editable(['Two.']);
  await agent.thread('c', { metadata: { owner: 'ann' } }).import([
    { role: 'user', content: 'Hi' },
    { role: 'assistant', content: 'One.' },
  ]);
  const chat = await open();
  expect(chat.messages.flatMap(outline)).toEqual(['Hi', 'One.']);
  await chat.sendMessage({ text: 'Edited', messageId: chat.messages[0].id });
  expect(await texts()).toEqual(['Edited', 'Two.']);
});

it("the host's rewind is shown, and without edits a client cannot bring the message back", async () => {
  const { agent, post, texts, request, stored } = editable([new Error('Down.')], {
    edits: 'none',
    limits: { retries: 0 },
  });
  await post('Hi');
  await agent.thread('c').rewind();
  expect([await stored(), (await request('/c/stream')).status]).toEqual([{ status: 'idle', messages: [] }, 204]);
  expect([await post('Hi'), await texts()]).toEqual([409, []]);
});

describe('a beforeInput hook', () => {
  const beforeInput = ({ text }) => {
    if (text.includes('bomb')) return { refuse: 'I cannot help with that.' };
    if (/\d{16}/.test(text)) return { content: text.replace(/\d{16}/, '[card]') };
  };
  const plugins = [{ name: 'guard', beforeInput }];

  it('that refuses a message ends its reply with the reason, and the chat goes on', async () => {
    const chat = await editable(['Hello.'], { plugins }).open();
    await chat.sendMessage({ text: 'A bomb' });
    await chat.settles('aborted');
    expect(chat.lastMessage).toMatchObject({ parts: [], metadata: { refused: 'I cannot help with that.' } });
    await chat.sendMessage({ text: 'Hi' });
    await chat.settles();
  });

  it('that replaces a message has the replacement shown, and either text is the same message', async () => {
    const { post, texts, model } = editable(['Noted.'], { plugins, edits: 'none' });
    for (const text of ['Card 4242424242424242', 'Card 4242424242424242', 'Card [card]'])
      expect(await post(text)).toBe(200);
    expect(await texts()).toEqual(['Card [card]', 'Noted.']);
    model.assertDone();
  });

  it('is not said to have refused a message that was stopped in the queue', async () => {
    const { open, request, stored } = editable([held('One', new Promise(() => {}))], { plugins });
    const [first, second] = [await open(), await open()];
    void first.sendMessage({ text: 'Hi' });
    await first.shows(['One']);
    const sending = second.sendMessage({ text: 'More' });
    await until(async () => expect((await stored()).messages).toHaveLength(3));
    await request('/c/stop', { method: 'POST' });
    await sending;
    expect(second.lastMessage.metadata).toEqual({ status: 'aborted', verified: false, limit: null });
  });

  it('that refuses steering leaves no trace of it', async () => {
    const steer = tool({ inputSchema, execute: () => agent.thread('c').steer('A bomb') });
    const { agent, post, texts } = editable([calling('steer'), 'Done.'], { plugins, tools: { steer } });
    await post('Hi');
    expect(await texts()).toEqual(['Hi', 'steer: output-available', 'Done.']);
  });
});

it('reports no failure when the only task is rewound just before it would go on', async () => {
  let rewinding = false;
  const { agent, errors, open, request } = site([calling('pay')], {
    handler: {
      async agentFor() {
        if (rewinding) await agent.thread('c').rewind();
        rewinding = false;
        return agent;
      },
    },
  });
  const chat = await open();
  await chat.sendMessage({ text: 'Pay' });
  await chat.settles('waiting');

  rewinding = true;
  await request('/c/stop', { method: 'POST' });
  await until(() => expect(rewinding).toBe(false));
  await (await request('/c/stream')).text();
  expect([errors, (await agent.thread('c').inspect()).tasks]).toEqual([[], []]);
});
