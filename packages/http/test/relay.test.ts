import { memoryStore, tool } from '@bridle/core';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { calling, outline, site, until } from './site.ts';

const FINISH = { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } };

/** Two servers on a store that broadcasts what `passes` lets through. */
function servers(steps, { passes = () => true, ...options } = {}) {
  const [listeners, sent] = [new Set(), []];
  const store = {
    ...memoryStore(),
    broadcast(_, message) {
      sent.push(message);
      if (passes(message)) setTimeout(() => listeners.forEach((listener) => void listener(message)));
    },
    subscribe: (_, listener) => listeners.add(listener) && (() => listeners.delete(listener)),
  };
  return { one: site(steps, { store, ...options }), other: site([], { store }), sent, listeners };
}

/** A reply that the test writes a word at a time. */
function dictation(count) {
  const words = Array.from({ length: count }, () => Promise.withResolvers());
  const parts = words.map(({ promise }) =>
    promise.then(
      (delta) => ({ type: 'text-delta', id: 't', delta }),
      (error) => ({ type: 'error', error }),
    ),
  );
  return {
    parts: [...parts, FINISH],
    say: (word) => words.shift().resolve(word),
    fail: (error) => words.shift().reject(error),
  };
}

async function followed({ one, other }, reply) {
  const first = await one.open();
  void first.sendMessage({ text: 'Go' });
  reply.say('One');
  await first.shows(['One']);
  const second = await other.open();
  void second.resumeStream();
  await second.shows(['One']);
  return second;
}

it('a run broadcasts nothing while no other server follows it, and leaves no subscription', async () => {
  const { one, sent, listeners } = servers([calling('look'), 'Done.']);
  const chat = await one.open();
  await chat.sendMessage({ text: 'Go' });
  await chat.settles();
  expect([sent, listeners.size]).toEqual([[], 0]);
});

it('a lost frame leaves no hole in the text', async () => {
  const reply = dictation(4);
  let lost = 0;
  const both = servers([reply.parts], { passes: (message) => !(message.includes(' two') && lost++ === 0) });
  const chat = await followed(both, reply);
  reply.say(' two');
  await until(() => expect(lost).toBe(1));
  reply.say(' three');
  await chat.shows(['One two three']);
  reply.say('.');
  await chat.settles();
  await until(() => expect(both.listeners.size).toBe(0));
});

it('many deltas travel as few frames', async () => {
  const reply = dictation(502);
  const both = servers([reply.parts]);
  const chat = await followed(both, reply);
  for (let n = 0; n < 500; n++) reply.say('!');
  await chat.shows([`One${'!'.repeat(500)}`]);
  expect(both.sent.length).toBeLessThan(50);
  reply.say('.');
  await chat.settles();
});

it('the text of an attempt that broke is taken back on the other server too', async () => {
  const [broken, whole] = [dictation(2), dictation(1)];
  const chat = await followed(servers([broken.parts, whole.parts]), broken);
  broken.fail({ message: 'Overloaded', statusCode: 529, isRetryable: true });
  await chat.shows([]);
  whole.say('Whole.');
  await chat.settles();
  expect(outline(chat.lastMessage)).toEqual(['Whole.']);
});

it('progress that is not JSON, or is huge, is left out and harms nothing', async () => {
  const [rest, seen] = [Promise.withResolvers(), []];
  const work = tool({
    inputSchema: z.object({}),
    async *execute() {
      yield* [1n, 'x'.repeat(100_000), 'half'];
      yield await rest.promise;
    },
  });
  const chat = await site([calling('work'), 'Done.'], { tools: { work } }).open({
    onData: ({ data }) => seen.push(data.data),
  });
  void chat.sendMessage({ text: 'Go' });
  await until(() => expect(seen).toEqual(['half']));
  rest.resolve('all');
  await chat.settles();
});
