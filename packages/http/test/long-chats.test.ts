import { createAgent, memoryStore } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, it } from 'vitest';
import { outline, site, until, userMessage } from './site.ts';

const say = async ({ request }, text, id = text) =>
  (await request('', { json: { id: 'c', message: userMessage(text, id) } })).text();

describe('the messages route', () => {
  it('pages from the newest, and reads only the files of the page', async () => {
    const [inner, blobs] = [memoryStore(), []];
    const store = { ...inner, getBlob: (...args) => blobs.push(args) && inner.getBlob(...args) };
    const { open, request, stored } = site(['1', '2', '3'], { store });
    const chat = await open();
    const file = { type: 'file', mediaType: 'application/pdf', url: 'data:application/pdf;base64,aGVsbG8=' };
    await chat.sendMessage({ text: 'A', files: [file] });
    for (const text of ['B', 'C']) await chat.sendMessage({ text });

    blobs.length = 0;
    const newest = await (await request('/c/messages?limit=4')).json();
    expect([newest.messages.flatMap(outline), blobs]).toEqual([['B', '2', 'C', '3'], []]);
    const oldest = await (await request(`/c/messages?limit=4&before=${newest.before}`)).json();
    expect(oldest.before).toBeUndefined();
    expect([...oldest.messages, ...newest.messages]).toEqual((await stored()).messages);
  });

  it.each(['limit=0', 'limit=', 'limit=1.5', 'limit=all', 'limit=1001', 'before=nothing'])(
    'refuses ?%s',
    async (query) => {
      const response = await site([]).request(`/c/messages?${query}`);
      expect([response.status, (await response.json()).error.message]).toEqual([
        400,
        expect.stringMatching(/limit|before/),
      ]);
    },
  );
});

describe('what a server remembers of a chat', () => {
  it("includes another server's messages", async () => {
    const store = memoryStore();
    const [one, other] = [site(['1', '3'], { store }), site(['2'], { store: { ...store } })];
    await say(one, 'A');
    await say(other, 'B');
    await say(one, 'C');
    for (const each of [one, other]) expect((await each.stored()).messages.flatMap(outline).join('')).toBe('A1B2C3');
  });

  it.each([
    ['as long', ['B']],
    ['longer', ['B', 'C']],
    ['empty', []],
  ])('is dropped when another process deletes it, and a chat that is %s takes its id', async (_, texts) => {
    // With one creation time for all, only the log itself tells the two apart.
    const inner = memoryStore();
    const store = { ...inner, get: (id) => inner.get(id).then((info) => info && { ...info, createdAt: 1 }) };
    const one = site(['A secret'], { store });
    await say(one, 'A');
    await one.stored();
    const seenAt = Date.now();
    await until(() => expect(Date.now()).toBeGreaterThan(seenAt));

    const elsewhere = createAgent({ model: scriptedModel(['1', '2']), store: { ...inner } }).thread('c');
    await elsewhere.delete();
    await inner.create({ id: 'c', metadata: { owner: 'bob' } });
    for (const text of texts) await elsewhere.run(text);
    const { messages } = await (await one.request('/c/messages', { user: 'bob' })).json();
    expect(messages.flatMap(outline)).toEqual(texts.flatMap((text, n) => [text, String(n + 1)]));
  });

  it('is bounded', async () => {
    const inner = memoryStore();
    let read = 0;
    const store = {
      ...inner,
      async read(...args) {
        const page = await inner.read(...args);
        read += page.length;
        return page;
      },
    };
    const writer = createAgent({ model: scriptedModel([]), store: inner });
    const { request } = site([], { store, handler: { authorize: () => true } });
    for (let n = 0; n < 50; n++) await writer.thread('c').enqueue('Hi');
    const cost = async () => {
      read = 0;
      await request('/c/messages');
      return read;
    };
    await cost();
    expect(await cost()).toBeLessThan(10);
    for (let n = 0; n < 1_000; n++) {
      await writer.thread(`t${n}`).enqueue('Hi');
      await request(`/t${n}/messages`);
    }
    expect(await cost()).toBe(50);
  });
});
