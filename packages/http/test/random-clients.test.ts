import { setTimeout as sleep } from 'node:timers/promises';
import { memoryStore, tool } from '@bridle/core';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { seeded } from '../../../test/stores/support.ts';
import { calling, held, site, until } from './site.ts';

const SEEDS = Array.from({ length: process.env.CI ? 30 : 2 }, (_, n) => n + 1);

it.each(SEEDS)('three tabs that act at random break no stream and hide no payment (seed %i)', async (seed) => {
  const random = seeded(seed * 7_919);
  const paid = [];
  const pay = tool({
    inputSchema: z.object({}),
    effects: 'write',
    execute: (_, { toolCallId }) => paid.push(toolCallId),
  });
  const reply = () =>
    [calling('look'), calling('pay'), held('One', sleep(random(10), ' two.'))][Math.min(2, random(4))];
  // Each call of the store takes a while, so that requests interleave.
  const slow =
    (method) =>
    async (...args) => {
      if (random(3) === 0) await sleep(1);
      return method(...args);
    };
  const inner = memoryStore();
  const store = {
    ...inner,
    ...Object.fromEntries(['get', 'read', 'append', 'post', 'claim'].map((name) => [name, slow(inner[name])])),
  };
  const { open, request, stored, agent, errors } = site(Array(500).fill(reply), {
    store,
    tools: { pay },
    handler: { edits: 'safe' },
  });

  const failures = [];
  async function tab(name) {
    for (let n = 0; n < 8; n++) {
      const chat = await open({ sendAutomaticallyWhen: undefined, onError: ({ message }) => failures.push(message) });
      const own = chat.messages.findLast(({ role }) => role === 'user');
      const asks = chat.lastMessage?.parts.some(({ state }) => state === 'approval-requested');
      const actions = [
        () => chat.sendMessage({ text: `${name}${n}` }),
        () => chat.resumeStream(),
        () => own && chat.sendMessage({ text: `${name}${n}`, messageId: own.id }),
        () => own && chat.regenerate(),
        () => request('/c/stop', { method: 'POST' }),
      ];
      await (asks && random(2) ? chat.answer(true).then(() => chat.sendMessage()) : actions[random(actions.length)]());
      await sleep(random(5));
    }
  }
  await agent.options.store.create({ id: 'c', metadata: { owner: 'ann' } });
  await Promise.all(['a', 'b', 'c'].map(tab));
  await until(async () => expect(await agent.thread('c').inspect()).toMatchObject({ claimed: false, runnable: false }));

  expect([errors, failures.filter((message) => !/history-conflict|needs an answer first/.test(message))]).toEqual([
    [],
    [],
  ]);
  const { messages } = await stored();
  expect(messages.flatMap(({ parts }) => parts.map(({ toolCallId }) => toolCallId))).toEqual(
    expect.arrayContaining(paid),
  );
  expect(messages).toEqual((await site([], { store }).stored()).messages);
});
