import { memoryStore, tool } from '@bridle/core';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { calling, held, outline, site, until, userMessage } from './site.ts';

it('a closed tab does not end the run', async () => {
  const rest = Promise.withResolvers();
  const { open, stored } = site([held('One', rest.promise)]);
  const chat = await open();
  void chat.sendMessage({ text: 'Go' });
  await chat.shows(['One']);
  await chat.stop();
  rest.resolve(' two.');
  await until(async () => expect((await stored()).status).toBe('completed'));
  expect((await stored()).messages.map(outline)).toEqual([['Go'], ['One two.']]);
});

it('a reload in mid-sentence catches up, beside the first tab, and shows everything once', async () => {
  const rest = Promise.withResolvers();
  const { open, ran } = site([calling('look'), held('One', rest.promise)]);
  const first = await open();
  void first.sendMessage({ text: 'Go' });
  await first.shows(['look: output-available', 'One']);
  const second = await open();
  void second.resumeStream();
  await second.shows(['look: output-available', 'One']);
  rest.resolve(' two.');
  await Promise.all([first.settles(), second.settles()]);
  expect(second.messages.map(outline)).toEqual([['Go'], ['look: output-available', 'One two.']]);
  expect(ran).toEqual(['look']);
});

it('a reply that ends between loading the messages and opening the stream is not lost', async () => {
  const rest = Promise.withResolvers();
  const { open } = site([held('One', rest.promise)]);
  const first = await open();
  void first.sendMessage({ text: 'Go' });
  await first.shows(['One']);
  const second = await open();
  rest.resolve(' two.');
  await first.settles();
  await second.resumeStream();
  await second.settles();
});

it('a chat that has not begun is empty, has no stream, and is not created by looking', async () => {
  const { request, stored, agent } = site([]);
  expect(await stored()).toEqual({ status: 'idle', messages: [] });
  expect((await request('/c/stream')).status).toBe(204);
  expect((await request('/c/stop', { method: 'POST' })).status).toBe(204);
  expect((await agent.threads()).threads).toEqual([]);
});

it('stop aborts a running tool, and the chat goes on afterwards', async () => {
  const started = Promise.withResolvers();
  const slow = tool({
    inputSchema: z.object({}),
    execute: (_, { abortSignal }) =>
      new Promise((_resolve, reject) => {
        abortSignal.addEventListener('abort', reject);
        started.resolve();
      }),
  });
  const { open, request } = site([calling('slow'), 'Hello again.'], { tools: { slow } });
  const chat = await open();
  void chat.sendMessage({ text: 'Go' });
  await started.promise;
  expect((await request('/c/stop', { method: 'POST' })).status).toBe(204);
  await chat.settles('aborted');
  expect(outline(chat.lastMessage)).toEqual(['slow: output-error']);
  await chat.sendMessage({ text: 'Again' });
  await chat.settles();
});

it('stop keeps the text that was shown, and the next message gets a reply of its own', async () => {
  const { open, request } = site([held('Half a', new Promise(() => {})), 'Two.']);
  const chat = await open();
  void chat.sendMessage({ text: 'A' });
  await chat.shows(['Half a']);
  await request('/c/stop', { method: 'POST' });
  await chat.settles('aborted');
  await chat.sendMessage({ text: 'B' });
  await chat.settles();
  expect(chat.messages.flatMap(outline)).toEqual(['A', 'Half a', 'B', 'Two.']);
});

it('stop closes an approval, which can then no longer run the call', async () => {
  const { open, request, stored, ran } = site([calling('pay')]);
  const chat = await open();
  await chat.sendMessage({ text: 'Pay' });
  await request('/c/stop', { method: 'POST' });
  await until(async () => expect((await stored()).status).toBe('aborted'));
  await chat.answer(true);
  await chat.settles('aborted');
  expect([outline(chat.lastMessage), ran]).toEqual([['pay: output-denied'], []]);
});

it('a message sent while the agent works gets its own reply afterwards', async () => {
  const rest = Promise.withResolvers();
  const { open, stored } = site([held('One', rest.promise), 'Two.']);
  const first = await open();
  void first.sendMessage({ text: 'A' });
  await first.shows(['One']);
  const second = await open();
  void second.sendMessage({ text: 'B' });
  await until(async () => expect((await stored()).messages).toHaveLength(3));
  const third = await open();
  const following = third.resumeStream();
  rest.resolve('.');
  await Promise.all([second.shows(['Two.']), first.shows(['One.']), following]);
  await third.settles();
  expect(third.messages.map(outline)).toEqual([['A'], ['One.'], ['B'], ['Two.']]);
});

it('a message that is queued behind an approval says so, and a reload can give the approval', async () => {
  const looked = Promise.withResolvers();
  const look = tool({ inputSchema: z.object({}), execute: () => looked.promise });
  const { open, stored, ran } = site([calling('look'), calling('pay'), 'One.', 'Two.'], { tools: { look } });
  const sender = await open();
  void sender.sendMessage({ text: 'A' });
  await sender.shows(['look: input-available']);
  await sender.stop();
  const sending = sender.sendMessage({ text: 'B' });
  await until(async () => expect((await stored()).messages).toHaveLength(3));
  const watcher = await open();
  const watching = watcher.resumeStream();
  await until(() => expect(watcher.status).toBe('streaming'));
  looked.resolve('seen');
  await Promise.all([sending, watching]);
  for (const { error } of [sender, watcher]) expect(error?.message).toContain('needs an answer first');

  const reloaded = await open();
  await reloaded.resumeStream();
  await reloaded.settles('waiting');
  await reloaded.answer(true);
  const reply = ['look: output-available', 'pay: output-available', 'One.'];
  await reloaded.shows(reply);
  await until(async () => expect((await stored()).messages.map(outline)).toEqual([['A'], reply, ['B'], ['Two.']]));
  expect(ran).toEqual(['pay']);
});

it("the host's steering does not keep a reloaded page from giving an approval", async () => {
  const { agent, open, ran } = site([calling('pay'), 'Paid.']);
  await (await open()).sendMessage({ text: 'A' });
  await agent.thread('c').steer('Be brief.');
  const reloaded = await open();
  await reloaded.answer(true);
  await until(() => expect([reloaded.lastMessage.metadata.status, ran]).toEqual(['completed', ['pay']]));
});

it('the same request sent three times at once is one task', async () => {
  const { request, model, stored } = site(['Once.']);
  const json = { id: 'c', messages: [userMessage('Go')] };
  const bodies = await Promise.all([1, 2, 3].map(async () => (await request('', { json })).text()));
  for (const body of bodies) expect(body).toContain('Once.');
  expect((await stored()).messages).toHaveLength(2);
  model.assertDone();
});

it('another server follows a run from the log, and takes up one that was left unfinished', async () => {
  const [store, rest] = [memoryStore(), Promise.withResolvers()];
  const [one, other] = [site([calling('look'), held('One', rest.promise)], { store }), site(['Taken up.'], { store })];
  const first = await one.open();
  void first.sendMessage({ text: 'Go' });
  await first.shows(['look: output-available', 'One']);
  const second = await other.open();
  void second.resumeStream();
  rest.resolve(' two.');
  await second.settles();
  expect(outline(second.lastMessage)).toEqual(['look: output-available', 'One two.']);

  await one.agent.thread('c').enqueue('Stored, then the server died');
  const third = await other.open();
  await third.resumeStream();
  await third.settles();
  expect(outline(third.lastMessage)).toEqual(['Taken up.']);
});

it('a stream ends when its thread is deleted', async () => {
  const { open, agent } = site([held('One', new Promise(() => {}))]);
  const chat = await open();
  const sending = chat.sendMessage({ text: 'Go' });
  await chat.shows(['One']);
  await agent.thread('c').delete();
  await sending;
  expect(chat.status).not.toBe('streaming');
});

it('the changes of a chat that has not begun end when someone begins it, so that the reader is authorized again', async () => {
  const { open, request } = site(['Hello.']);
  const events = (await request('/c/changes', { user: 'bob' })).text();
  await (await open()).sendMessage({ text: 'A secret' });
  expect((await events).match(/^data: .*/gm) ?? ['data: 0']).toEqual(['data: 0']);
});

it('waitUntil is given the run, which outlasts a closed connection', async () => {
  const [rest, works] = [Promise.withResolvers(), []];
  const { open, stored } = site([held('One', rest.promise)], { handler: { waitUntil: (work) => works.push(work) } });
  const chat = await open();
  void chat.sendMessage({ text: 'Go' });
  await chat.shows(['One']);
  await chat.stop();
  setTimeout(rest.resolve, 50, ' two.');
  await Promise.all(works);
  expect([works.length, (await stored()).status]).toEqual([1, 'completed']);
});

it('a waitUntil that throws is reported, and the reply still arrives', async () => {
  const waitUntil = () => {
    throw new Error('Called outside a request.');
  };
  const { open, errors } = site(['Hello.'], { handler: { waitUntil } });
  const chat = await open();
  await chat.sendMessage({ text: 'Go' });
  await chat.settles();
  expect(errors.map(String)).toEqual(['Error: Called outside a request.']);
});

it.each([
  ['nothing', () => undefined],
  ['an agent on another store', () => site([]).agent],
])('a thread for which agentFor gives %s does not fall back to the default model', async (_, agentFor) => {
  const { open, model, errors } = site(['Wrong.'], { handler: { agentFor } });
  const chat = await open();
  await chat.sendMessage({ text: 'Go' });
  expect([chat.error.message, model.requests]).toEqual(['The agent failed (invalid-option).', []]);
  expect(errors.map(String)).toEqual([expect.stringContaining('agent.with')]);
});
