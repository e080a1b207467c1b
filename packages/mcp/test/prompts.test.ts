import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { mcp } from '@bridle/mcp';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { named, official, unruly } from './support.ts';

let plugin;
let prompts;
beforeAll(async () => {
  plugin = await mcp({ servers: { crm: official(), plain: unruly(named('a')), down: { command: 'no-such-server' } } });
  prompts = Object.fromEntries((await plugin.prompts()).map((prompt) => [prompt.name, prompt]));
});
afterAll(() => plugin.close());

it('lists the prompts of the servers that have some', () => {
  expect(Object.keys(prompts)).toEqual(['crm:trip', 'crm:debug', 'crm:logo']);
  expect(prompts['crm:trip']).toMatchObject({ description: 'Plan a trip', argumentHint: '<city> [wishes]' });
});

it.each([
  ['Oslo', { city: 'Oslo' }],
  ['"New York" “no museums”', { city: 'New York', wishes: 'no museums' }],
  [' Oslo  a "cheap" hotel, under $100\n', { city: 'Oslo', wishes: 'a "cheap" hotel, under $100' }],
])('fills the arguments from %j', async (typed, args) => {
  expect(JSON.parse(await prompts['crm:trip'].expand(typed))).toEqual(args);
});

it('names an argument that is missing', async () => {
  await expect(prompts['crm:trip'].expand()).rejects.toThrow('crm:trip needs "city". Write crm:trip <city> [wishes]');
});

it("labels an assistant's turn, and keeps what was typed after a prompt that has no arguments", async () => {
  expect(await prompts['crm:debug'].expand('A restart.')).toBe(
    'It fails.\n\n[assistant]\n\nWhat did you try?\n\nA restart.',
  );
});

it("gives the model a prompt's image as an image", async () => {
  const model = scriptedModel(['A logo.']);
  await createAgent({ model }).run(await prompts['crm:logo'].expand());
  expect(model.requests[0].prompt.at(-1).content).toMatchObject([
    { type: 'text', text: 'Describe:' },
    { type: 'file', mediaType: 'image/png' },
  ]);
});
