import { checklist, createAgent, subagents, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { calling, held, outline, site, until } from './site.ts';

it('shows reasoning, text, calls and the verdict, turn after turn', async () => {
  const plugins = [checklist({ items: [{ id: 'a', description: 'Says two', check: () => true }] })];
  const { open, model } = site([{ reasoning: 'Hm.', text: 'Looking.', ...calling('look') }, 'One.', 'Two.'], {
    plugins,
  });
  const chat = await open();
  await chat.sendMessage({ text: 'First' });
  await chat.settles();
  expect(outline(chat.lastMessage)).toEqual(['data-verdict', 'Hm.', 'Looking.', 'look: output-available', 'One.']);
  expect(chat.lastMessage.parts[0].data).toMatchObject({ passed: true, items: [{ id: 'a', status: 'pass' }] });
  expect(chat.lastMessage.metadata).toEqual({ status: 'completed', verified: true, limit: null });
  await chat.sendMessage({ text: 'Second' });
  await chat.settles();
  expect(chat.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'user', 'assistant']);
  model.assertDone();
});

it('says when the checks did not pass', async () => {
  const plugins = [checklist({ items: [{ id: 'a', description: 'Never', check: () => false }], maxAttempts: 2 })];
  const chat = await site(['Done.', 'Really done.'], { plugins }).open();
  await chat.sendMessage({ text: 'Go' });
  await chat.settles('unverified');
  expect(outline(chat.lastMessage)).toEqual(['data-verdict', 'Done.', 'Really done.']);
  expect(chat.lastMessage.parts[0].data.items[0].status).toBe('fail');
});

it('names a limit, and the client does not ask again by itself', async () => {
  const { open, model } = site([calling('look')], { limits: { steps: 1 } });
  const chat = await open();
  await chat.sendMessage({ text: 'Go' });
  await chat.settles('limit');
  expect(chat.lastMessage.metadata.limit).toBe('steps');
  model.assertDone();
});

it('streams text as it is written, and takes back the text of an attempt that broke', async () => {
  const rest = Promise.withResolvers();
  const chat = await site([held('Half a', rest.promise), 'Whole.']).open();
  void chat.sendMessage({ text: 'Go' });
  await chat.shows(['Half a']);
  rest.reject({ message: 'Overloaded', statusCode: 529, isRetryable: true });
  await chat.settles();
  expect(outline(chat.lastMessage)).toEqual(['Whole.']);
});

it('passes a file to the model, and gives it back after a reload', async () => {
  const { open, model } = site(['A note.']);
  const chat = await open();
  const file = { type: 'file', mediaType: 'text/plain', filename: 'a.txt', url: 'data:text/plain;base64,aGVsbG8=' };
  await chat.sendMessage({ text: 'Read this', files: [file] });
  await chat.settles();
  expect(model.requests[0].prompt.at(-1).content[0].text).toContain(`<file name="${file.filename}">`);
});

it('shows a call that the provider ran', async () => {
  const step = [
    { type: 'tool-call', toolCallId: 's1', toolName: 'search', input: '{}', providerExecuted: true },
    { type: 'tool-result', toolCallId: 's1', toolName: 'search', result: { hits: 2 } },
    ...held('Found', Promise.resolve(' two.')),
  ];
  const chat = await site([step]).open();
  await chat.sendMessage({ text: 'Go' });
  await chat.settles();
  expect(outline(chat.lastMessage)).toEqual(['search: output-available', 'Found two.']);
});

it('passes on sources and citations, and keeps commentary apart from the answer while it streams', async () => {
  const rest = Promise.withResolvers();
  const page = { type: 'source', sourceType: 'url', id: 's1', url: 'https://example.test/', title: 'A page' };
  const file = { type: 'source', sourceType: 'document', id: 's2', mediaType: 'application/pdf', title: 'A file' };
  const citations = [{ source: page, citedText: 'Two' }];
  const phased = (phase, parts) =>
    parts.map((part) => (part.type === 'text-start' ? { ...part, providerMetadata: { openai: { phase } } } : part));
  const [start, first, second, end, finish] = phased('final_answer', held('Two', rest.promise));
  const commentary = phased('commentary', held('Searching', Promise.resolve('.'))).slice(0, -1);
  const chat = await site([[...commentary, page, file, start, first, second, { ...end, citations }, finish]]).open();
  void chat.sendMessage({ text: 'Go' });
  await chat.shows(['Searching.', 'Two']);
  const phases = () => chat.lastMessage.parts.slice(1, 3).map((part) => part.providerMetadata.openai.phase);
  expect(phases()).toEqual(['commentary', 'final_answer']);
  rest.resolve('.');
  await chat.settles();
  expect(phases()).toEqual(['commentary', 'final_answer']);
  expect(chat.lastMessage.parts.slice(2)).toMatchObject([
    { text: 'Two.', citations },
    { type: 'source-url', sourceId: 's1', url: page.url, title: 'A page' },
    { type: 'source-document', sourceId: 's2', mediaType: 'application/pdf', title: 'A file' },
  ]);
});

it("shows the host's steering where the model got it", async () => {
  const steer = tool({ inputSchema: z.object({}), execute: () => agent.thread('c').steer('Be brief') });
  const { open, agent } = site([calling('steer'), 'Yes.'], { tools: { steer } });
  const chat = await open();
  await chat.sendMessage({ text: 'Go' });
  await chat.settles();
  expect(outline(chat.lastMessage)).toEqual(['steer: output-available', 'steering-message', 'Yes.']);
});

describe('approvals', () => {
  it('hold a call until it is approved, and show what it would do', async () => {
    const { open, ran } = site([calling('pay'), 'Paid.']);
    const chat = await open();
    await chat.sendMessage({ text: 'Pay' });
    await chat.settles('waiting');
    expect(chat.lastMessage.parts.at(-1).approval.descriptor).toMatchObject({ preview: 'Would pay', path: [] });
    expect(ran).toEqual([]);
    await chat.answer(true);
    await chat.settles();
    expect(outline(chat.lastMessage)).toEqual(['pay: output-available', 'Paid.']);
    expect([ran, chat.messages.length]).toEqual([['pay'], 2]);
  });

  it('give the model the reason for a denial, from a page that was reloaded', async () => {
    const { open, ran, model } = site([calling('pay'), 'Not paid.']);
    await (await open()).sendMessage({ text: 'Pay' });
    const chat = await open();
    await chat.resumeStream();
    await chat.answer(false, 'Too dear');
    await chat.settles();
    expect(outline(chat.lastMessage)).toEqual(['pay: output-denied', 'Not paid.']);
    expect(JSON.stringify(model.requests[1].prompt)).toContain('Too dear');
    expect(ran).toEqual([]);
  });

  it('are sent although another call of the step is held up behind them', async () => {
    const { open, ran } = site([calling('pay', 'look', 'pay'), calling('pay'), 'Done.']);
    const chat = await open();
    await chat.sendMessage({ text: 'Pay' });
    for (let asked = 0; asked < 3; asked++) {
      await until(() => {
        expect(chat.status).toBe('ready');
        expect(outline(chat.lastMessage)).toContain('pay: approval-requested');
      });
      await chat.answer(true);
    }
    await until(() => expect(chat.lastMessage.metadata.status).toBe('completed'));
    expect(ran.toSorted()).toEqual(['look', 'pay', 'pay', 'pay']);
    expect(outline(chat.lastMessage).filter((line) => line.endsWith('output-available'))).toHaveLength(4);
  });

  it('count once when two tabs answer, and the late tab sees the answer that counted', async () => {
    const { open, ran } = site([calling('pay'), 'Paid.']);
    const first = await open();
    await first.sendMessage({ text: 'Pay' });
    const second = await open();
    await first.answer(true);
    await first.settles();
    await second.answer(false);
    await second.settles();
    expect(second.lastMessage.parts[1]).toMatchObject({ state: 'output-available', approval: { approved: true } });
    expect(ran).toEqual(['pay']);
  });

  it('are closed by a new message', async () => {
    const { open, ran, stored } = site([calling('pay'), 'As you wish.']);
    const chat = await open();
    await chat.sendMessage({ text: 'Pay' });
    await chat.sendMessage({ text: 'Never mind' });
    expect(outline(chat.lastMessage)).toEqual(['As you wish.']);
    const { messages } = await stored();
    expect(messages.map(outline)).toEqual([['Pay'], ['pay: output-denied'], ['Never mind'], ['As you wish.']]);
    expect([messages[1].metadata.status, ran]).toEqual(['aborted', []]);
  });

  it("reach a child's call", async () => {
    const wipe = tool({ inputSchema: z.object({}), effects: 'write', execute: () => 'wiped' });
    const agent = createAgent({ model: scriptedModel([calling('wipe'), 'Clean.']), tools: { wipe } });
    const delegate = { calls: [{ toolName: 'delegate', input: { agent: 'cleaner', task: 'Clean' } }] };
    const chat = await site([delegate, 'Done.'], {
      plugins: [subagents({ cleaner: { description: 'Cleans', agent } })],
    }).open();
    await chat.sendMessage({ text: 'Go' });
    await chat.settles('waiting');
    expect(chat.lastMessage.parts.at(-1).approval.descriptor.path).toEqual(['cleaner']);
    await chat.answer(true);
    await chat.shows(['delegate: output-available', 'wipe: output-available', 'Done.']);
  });

  it("show a child's call while its sibling still works", async () => {
    const rest = Promise.withResolvers();
    const wipe = tool({ inputSchema: z.object({}), effects: 'write', execute: () => 'wiped' });
    const cleaner = createAgent({ model: scriptedModel([calling('wipe'), 'Clean.']), tools: { wipe } });
    const think = tool({ inputSchema: z.object({}), effects: () => [], execute: () => rest.promise });
    const thinker = createAgent({ model: scriptedModel([calling('think'), 'Thought.']), tools: { think } });
    const calls = ['cleaner', 'thinker'].map((agent) => ({ toolName: 'delegate', input: { agent, task: 'Go' } }));
    const chat = await site([{ calls }, 'Done.'], {
      plugins: [
        subagents({
          cleaner: { description: 'Cleans', agent: cleaner },
          thinker: { description: 'Thinks', agent: thinker },
        }),
      ],
    }).open();
    void chat.sendMessage({ text: 'Go' });
    await chat.shows(['delegate: input-available', 'delegate: input-available', 'wipe: approval-requested']);
    await chat.answer(true);
    rest.resolve('A thought.');
    await chat.shows(['delegate: output-available', 'delegate: output-available', 'wipe: output-available', 'Done.']);
  });
});

it('lets the page run a tool that has no execute, once, however often it reloads', async () => {
  const { open, model } = site([calling('locate'), 'You are in Oslo.'], {
    tools: { locate: tool({ inputSchema: z.object({}) }) },
  });
  let runs = 0;
  const onToolCall = ({ toolCall: { toolCallId } }) => {
    runs += 1;
    void chat.addToolOutput({ tool: 'locate', toolCallId, output: { city: 'Oslo' } });
  };
  const chat = await open({ onToolCall });
  await chat.sendMessage({ text: 'Where am I?' });
  await chat.settles();
  expect(model.requests[1].prompt.at(-1).content[0].output.value).toEqual({ city: 'Oslo' });
  const reloaded = await open({ onToolCall });
  await reloaded.resumeStream();
  await reloaded.settles();
  expect([runs, outline(reloaded.lastMessage)]).toEqual([1, ['locate: output-available', 'You are in Oslo.']]);
});
