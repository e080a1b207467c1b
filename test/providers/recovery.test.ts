import { createAgent, summarize, tool } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { simulatedApi } from '../support/providers/index.ts';
import { entriesOf, eventsOf, resultTexts } from '../support/providers/observe.ts';

const tools = {
  look: tool({
    inputSchema: z.object({ n: z.number(), size: z.number() }),
    execute: ({ n, size }) => `result ${n}: `.padEnd(size, 'lorem ipsum '),
  }),
};
const looking = (n, size) => ({ calls: [{ toolName: 'look', input: { n, size } }] });
const isSummary = ({ text }) => text.includes('<transcript>');
const chat = (reply, options) => simulatedApi((request) => (isSummary(request) ? 'Talked.' : reply(request)), options);
const threadOn = (api, options = {}, route = 'anthropic') =>
  createAgent({ model: api.model(route), tools, contextWindow: 8000, ...options }).thread();

describe("the user's words", () => {
  async function afterSummary(messages) {
    const api = chat(() => 'Noted.');
    const thread = threadOn(api, { contextWindow: 32_000 });
    for (const message of messages) await thread.run(message);
    await thread.compact();
    return (await entriesOf(thread, 'compaction')).at(-1).text;
  }

  it('stay whole when together they fit', async () => {
    const spec = Array.from({ length: 900 }, (_, n) => `Rule ${n} holds.`).join(' ');
    expect((await afterSummary(['Hello.', spec])).includes(spec)).toBe(true);
  });

  it('keep short messages between long ones', async () => {
    const text = await afterSummary([`First ${'漢'.repeat(5000)}`, 'Never push.', `Last ${'字'.repeat(5000)}`]);
    expect(text.match(/First|Never push|Last/g)).toEqual(['First', 'Never push', 'Last']);
  });

  it('include the reason for a denial', async () => {
    const api = chat(({ number }) => (number === 1 ? { calls: [{ toolName: 'drop', input: {} }] } : 'Noted.'));
    const drop = tool({ inputSchema: z.object({}), effects: 'write', execute: () => 'Dropped.' });
    const thread = threadOn(api, { tools: { drop } });
    await thread.run('Tidy up.', { onPending: () => ({ approved: false, reason: 'Never drop a table.' }) });
    await thread.compact();
    await thread.run('Go on.');
    expect(api.requests.at(-1).text).toContain('Never drop a table.');
  });
});

describe('a summary', () => {
  it('leaves out results that the model has not seen, where they fit', async () => {
    let taken = 0;
    const api = chat(() => (++taken < 14 ? looking(taken, 7000) : 'Done.'));
    const thread = threadOn(api, { compaction: [summarize()] });
    await thread.run('Look.');
    const requests = api.requests.filter((request) => !isSummary(request)).slice(1);
    expect(api.requests.some(isSummary)).toBe(true);
    expect(requests.map((request) => resultTexts(request).at(-1)?.split(':')[0])).toEqual(
      requests.map((_, index) => `result ${index + 1}`),
    );
  });

  it('is not written on every turn when instructions nearly fill the window', async () => {
    const api = chat(() => 'Noted. '.repeat(60), { contextWindow: 32_000 });
    const thread = threadOn(api, { instructions: 'Rule. '.repeat(17_200), contextWindow: 32_000 });
    for (let n = 0; n < 60; n++) await thread.run(`Message ${n}.`);
    expect(api.refusals).toEqual([]);
    expect(api.requests.filter(isSummary).length).toBeLessThan(6);
  });

  it('waits out an outage, and is not replaced by a list of the calls', async () => {
    let [taken, down] = [0, undefined];
    const api = simulatedApi((request) => {
      if (isSummary(request)) down ??= true;
      if (down) return { fail: 'overloaded' };
      return isSummary(request) ? 'Looked.' : ++taken < 25 ? looking(taken, 1200) : 'Done.';
    });
    const thread = threadOn(api, { compaction: [summarize()], limits: { retries: 0 } });
    await expect(thread.run('Look.')).rejects.toMatchObject({ code: 'model-unavailable' });
    down = false;
    await thread.resume();
    expect((await entriesOf(thread, 'compaction'))[0].summary).toBe('Looked.');
  });
});

describe('a window that fills', () => {
  it("with the results of a provider's own tool is compacted", async () => {
    const model = {
      specificationVersion: 'v4',
      provider: 'scripted',
      modelId: 'searcher',
      supportedUrls: {},
      async doStream({ prompt }) {
        const total = JSON.stringify(prompt).length / 4;
        if (total > 8000) throw new Error('prompt is too long');
        const call = { toolCallId: `search${prompt.length}`, toolName: 'search' };
        const parts = [
          { type: 'tool-call', ...call, input: '{}', providerExecuted: true },
          { type: 'tool-result', ...call, result: 'Found. '.repeat(1000) },
          { type: 'text-delta', id: '1', delta: 'See above.' },
          { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } },
        ];
        return { stream: ReadableStream.from(parts) };
      },
    };
    const thread = createAgent({ model, contextWindow: 8000 }).thread();
    for (let n = 0; n < 12; n++) expect((await thread.run(`Search for ${n}.`)).status).toBe('completed');
    expect(await entriesOf(thread, 'repair')).toEqual([]);
  });

  it.each(['anthropic', 'gpt-5.4', 'gemini'])('with loaded tools lets the oldest go on %s', async (route) => {
    const description = `Does a thing.\n${'More about it. '.repeat(100)}`;
    const deferred = tool({ description, inputSchema: z.object({}), deferLoading: true, execute: () => 'Did.' });
    const many = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`t${n}`, deferred]));
    let n = 0;
    const load = () => ({ calls: [{ toolName: 'search_tools', input: { query: `t${n++} t${n++}` } }] });
    const api = chat(() => (n < 60 ? load() : 'Done.'), { contextWindow: 16_000 });
    const run = threadOn(api, { tools: many, contextWindow: 16_000 }, route).run('Load them.');
    const epochs = eventsOf(run, 'epoch');
    expect((await run).status).toBe('completed');
    expect(api.refusals).toEqual([]);
    expect(JSON.stringify(api.requests.at(-1).body)).toContain('"name":"t59"');
    if (route !== 'gemini') expect(epochs.length).toBeLessThan(6);
  });
});

describe('a refusal', () => {
  const pdf = { type: 'file', mediaType: 'application/pdf', data: Buffer.from('%PDF-1.7') };

  function refusing(statusCode, message) {
    const model = simulatedApi('Done.').model('anthropic');
    const doStream = model.doStream.bind(model);
    let refused = false;
    model.doStream = (request) => {
      if (refused) return doStream(request);
      refused = true;
      throw Object.assign(new Error(message), { statusCode, isRetryable: statusCode >= 500 });
    };
    return createAgent({ model, limits: { retries: 0 } }).thread();
  }

  it.each([
    [400, 'Cannot fetch content from the provided URL.'],
    [400, 'qwen3-235b-a22b-thinking is not a multimodal model'],
    [403, 'You do not have permission to access the File abc123 or it may not exist.'],
    [404, 'File not found: file_011CNha8'],
    [500, 'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj'],
  ])('%i "%s" costs the file, and not the thread', async (status, message) => {
    const thread = refusing(status, message);
    expect((await thread.run([pdf])).status).toBe('completed');
    expect(await entriesOf(thread, 'repair')).toMatchObject([{ kind: 'media' }]);
  });

  it("of another provider's file id costs the file, and not the thread", async () => {
    const file = { ...pdf, data: { type: 'reference', reference: { openai: 'file-1' } } };
    expect((await threadOn(simulatedApi('Done.')).run([file])).status).toBe('completed');
  });

  it('that only names an image model costs no file', async () => {
    const thread = refusing(404, 'The model gemini-9-flash-image was not found.');
    await expect(thread.run([pdf])).rejects.toMatchObject({ code: 'model-refused' });
  });

  it.each([
    [400, "This model's maximum context length is 16,384 tokens.", 16_384],
    [413, 'The request body exceeds the limit of 1 MB.', 18_007],
  ])('%i "%s" does not shrink the window to nothing', async (status, message, contextWindow) => {
    const thread = refusing(status, message);
    await expect(thread.run('Word'.repeat(20_000))).rejects.toMatchObject({ code: 'context-overflow' });
    expect(await entriesOf(thread, 'repair')).toMatchObject([{ contextWindow }]);
  });
});
