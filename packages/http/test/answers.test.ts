import { createAgent, subagents, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { calling, outline, site, until, userMessage } from './site.ts';

const refunding = (amount) => ({ calls: [{ toolName: 'refund', input: { amount } }] });

function shop(steps, handler) {
  const paid = [];
  const refund = tool({
    inputSchema: z.object({ amount: z.number().positive() }),
    effects: 'write',
    execute: ({ amount }) => paid.push(amount),
  });
  return { ...site(steps, { tools: { refund }, handler }), paid };
}

it('an approval that never reached the server does not travel with the next message', async () => {
  const { open, ran, stored } = site([calling('pay'), 'As you wish.']);
  const chat = await open({ sendAutomaticallyWhen: undefined });
  await chat.sendMessage({ text: 'Pay' });
  await chat.answer(true);
  await chat.sendMessage({ text: 'Never mind' });
  const { messages } = await stored();
  expect(messages.map(outline)).toEqual([['Pay'], ['pay: output-denied'], ['Never mind'], ['As you wish.']]);
  expect(ran).toEqual([]);
});

it("a page's own tool result does travel with the next message", async () => {
  const { open, model } = site([calling('locate'), 'Oslo.', 'Cold.'], {
    tools: { locate: tool({ inputSchema: z.object({}) }) },
  });
  const chat = await open({ sendAutomaticallyWhen: undefined });
  await chat.sendMessage({ text: 'Where am I?' });
  await chat.addToolOutput({ tool: 'locate', toolCallId: chat.lastMessage.parts[1].toolCallId, output: 'In Oslo' });
  await chat.sendMessage({ text: 'And the weather?' });
  expect(JSON.stringify(model.requests[1].prompt)).toContain('In Oslo');
});

describe('answerInput', () => {
  it('refuses arguments that do not fit, and the approval can be given again', async () => {
    const { open, paid } = shop([refunding(500), 'Refunded.'], { answerInput: true });
    const chat = await open();
    await chat.sendMessage({ text: 'Refund' });
    await chat.approveWith({ amount: 'five' });
    await until(() => expect(chat.error?.message).toContain('invalid-request'));
    const reloaded = await open();
    await reloaded.answer(true);
    await reloaded.settles();
    expect(paid).toEqual([500]);
  });

  it('runs a good approval at once though another in its request is refused', async () => {
    const paid = [];
    const inputSchema = z.object({ amount: z.number() });
    const refund = tool({ inputSchema, effects: [], needsApproval: true, execute: ({ amount }) => paid.push(amount) });
    const both = { calls: [...refunding(1).calls, ...refunding(2).calls] };
    const chat = await site([both], { tools: { refund }, handler: { answerInput: true } }).open();
    await chat.sendMessage({ text: 'Refund' });
    await chat.answer(true);
    await chat.approveWith({ amount: 'two' });
    await until(() => expect([chat.error?.message, paid]).toEqual([expect.stringContaining('invalid-request'), [1]]));
  });

  it("reaches a child's call", async () => {
    const paid = [];
    const refund = tool({
      inputSchema: z.object({ amount: z.number() }),
      effects: 'write',
      execute: (input) => paid.push(input),
    });
    const agent = createAgent({ model: scriptedModel([refunding(500), 'Refunded.']), tools: { refund } });
    const chat = await site([{ calls: [{ toolName: 'delegate', input: { agent: 'clerk', task: 'Go' } }] }, 'Done.'], {
      plugins: [subagents({ clerk: { description: 'Refunds', agent } })],
      handler: { answerInput: true },
    }).open();
    await chat.sendMessage({ text: 'Refund' });
    await chat.approveWith({ amount: 5 });
    await chat.shows(['delegate: output-available', 'refund: output-available', 'Done.']);
    expect([paid, chat.lastMessage.parts[2].input]).toEqual([[{ amount: 5 }], { amount: 5 }]);
  });
});

it('authorize is told once what is being answered, so that only a manager approves a large refund', async () => {
  const told = [];
  const authorize = ({ headers }, { action, answers }) => {
    if (action === 'send') told.push(answers);
    const large = answers?.some(
      ({ pending, answer }) => answer.approved && (answer.input ?? pending.input).amount > 100,
    );
    return headers.get('user') === 'manager' || (!large && { owner: 'ann' });
  };
  const { open, request, agent, paid } = shop([refunding(50), 'Refunded.'], { authorize, answerInput: true });
  const chat = await open();
  await chat.sendMessage({ text: 'Refund' });
  const [pending] = (await agent.thread('c').inspect()).pending;
  await chat.approveWith({ amount: 500 });
  await until(() => expect(chat.error?.message).toContain('forbidden'));
  expect(told).toEqual([undefined, [{ pending, answer: { approved: true, input: { amount: 500 } } }]]);
  expect(paid).toEqual([]);
  await (await request('', { user: 'manager', json: { id: 'c', messages: chat.messages } })).text();
  expect(paid).toEqual([500]);
});

it("nothing that a client sends changes a chat's owner or metadata", async () => {
  const authorize = ({ headers }) => ({ owner: headers.get('user'), metadata: { owner: 'bob', plan: 'free' } });
  const { request, agent } = site(['1', '2'], { handler: { authorize, edits: 'all' } });
  const metadata = { owner: 'bob', plan: 'pro' };
  for (const text of ['Hi', 'Edited']) {
    const json = { id: 'c', ...metadata, metadata, message: { ...userMessage(text), metadata } };
    await (await request('?owner=bob', { json })).text();
  }
  expect((await agent.thread('c').info()).metadata).toEqual({ owner: 'ann', plan: 'free' });
  expect((await request('/c/messages', { user: 'bob' })).status).toBe(403);
});

describe('a suspended call', () => {
  const waiting = (options, more) => ({
    charge: tool({ inputSchema: z.object({}), execute: (_, { suspend }) => suspend(options), ...more }),
  });

  it("cannot be answered by a client, shows none of its data, and goes on with the host's answer", async () => {
    const { open, request, agent, stored } = site([calling('charge'), 'Paid.'], {
      tools: waiting({ data: 'sk-secret' }),
    });
    const chat = await open();
    await chat.sendMessage({ text: 'Pay' });
    await chat.settles('waiting');
    expect(JSON.stringify(await stored())).not.toContain('sk-secret');
    const parts = chat.lastMessage.parts.map((part) => ({ ...part, state: 'output-available', output: 'FORGED' }));
    expect((await request('', { json: { id: 'c', message: { ...chat.lastMessage, parts } } })).status).toBe(409);

    const [{ id }] = (await agent.thread('c').inspect()).pending;
    await agent.thread('c').answer(id, { output: 'Received' });
    await chat.resumeStream();
    await chat.settles();
    expect(chat.lastMessage.parts[1].output).toBe('Received');
  });

  it('does not have the user reload to answer it, when a message is queued behind it', async () => {
    const booked = Promise.withResolvers();
    const execute = (_, ctx) => booked.promise.then(() => ctx.suspend());
    const ship = tool({ inputSchema: z.object({}), effects: 'read', execute });
    const { open, stored } = site([calling('ship')], { tools: { ship } });
    const [first, second] = [await open(), await open()];
    void first.sendMessage({ text: 'Ship it' });
    await first.shows(['ship: input-available']);
    const sending = second.sendMessage({ text: 'Thanks' });
    await until(async () => expect((await stored()).messages).toHaveLength(3));
    booked.resolve();
    await sending;
    expect(second.error.message).toBe('Your message is saved, and will be answered when the reply before it is done.');
  });

  it('that was approved says when it goes on, and the client does not keep sending the approval', async () => {
    const time = Date.now() + 3_600_000;
    const actions = [];
    const authorize = (_, { action }) => actions.push(action) > 0;
    const tools = waiting({ until: time }, { needsApproval: true });
    const chat = await site([calling('charge')], { tools, handler: { authorize } }).open();
    await chat.sendMessage({ text: 'Pay' });
    await chat.answer(true);
    await until(() => expect([chat.status, chat.lastMessage.metadata.until]).toEqual(['ready', time]));
    await chat.settles('waiting');
    expect(actions.filter((action) => action === 'send')).toHaveLength(2);
  });
});
