import { expect, it } from 'vitest';
import { z } from 'zod';
import { call, scripted, spy } from '../support.ts';
import { registryOf } from './plain-host.ts';

const inputSchema = z.object({});
const deferred = (descriptions) =>
  Object.fromEntries(
    Object.entries(descriptions).map(([name, description]) => [
      name,
      spy({ inputSchema, description, deferLoading: true }),
    ]),
  );
const searchIn = async (descriptions) => (await registryOf(deferred(descriptions))).tools.get('search_tools').tool;

const OFFICE = {
  sendMail: 'Post a letter.',
  archive: 'Keep old mail in S3.',
  voicemail: 'Play a recording.',
  book_room: 'Réserver une salle.',
};

it('lists deferred tools by name, each with the start of its first line', async () => {
  const search = await searchIn({ b: '\n First line.\nSecond line.', c: undefined, a: `${'x'.repeat(60)}yz` });
  expect(search.description.split('\n')).toEqual([
    'Load any of these tools before you call it:',
    `a: ${'x'.repeat(60)}`,
    'b: First line.',
    'c: ',
  ]);
  expect(search).toMatchObject({ effects: [], idempotent: true });
});

it.each([
  ['only the tool that is named', 'sendMail', ['sendMail']],
  ['several by name', 'voicemail,archive  sendMail', ['archive', 'sendMail', 'voicemail']],
  ['a name and not the words beside it', 'archive, letter', ['archive']],
  ['a word of a name before a description or a part of a name', 'MAIL', ['sendMail', 'archive', 'voicemail']],
  ['the tool with more of the words first', 'play old recording', ['voicemail', 'archive']],
  ['by a part of a name', 'voice', ['voicemail']],
  ['by a word with digits', 's3', ['archive']],
  ['by a word with accents', 'réserver', ['book_room']],
  ['nothing by a part of a word in a description', 'record', []],
  ['nothing for no words', '?', []],
])('loads %s', async (_, query, names) => {
  expect((await searchIn(OFFICE)).execute({ query })).toEqual(names);
});

it('loads at most five by words, and any number by name', async () => {
  const names = [...'abcdef'];
  const search = await searchIn(Object.fromEntries(names.map((name) => [name, 'report'])));
  expect(search.execute({ query: 'report' })).toEqual(names.slice(0, 5));
  expect(search.execute({ query: names.join() })).toEqual(names);
});

it('knows a tool by its own name and by the one that the model is sent', async () => {
  const { tools } = await registryOf(deferred({ 'crm.find': '', other: 'Like crm find.' }));
  const [search, sent] = [tools.get('search_tools').tool, tools.get('crm.find').definition.name];
  expect(search.description).toContain(`\n${sent}: `);
  expect([sent, 'crm.find'].map((query) => search.execute({ query }))).toEqual([['crm.find'], ['crm.find']]);
  expect(search.toModelOutput({ output: ['crm.find'] })).toEqual({ type: 'text', value: `Loaded: ${sent}.` });
});

it.each([
  [['archive', 'sendMail'], 'Loaded: archive, sendMail.'],
  [[], 'No tool matches. Use a name from the list.'],
])('tells the model that it loaded %j', async (output, value) => {
  expect((await searchIn(OFFICE)).toModelOutput({ output })).toEqual({ type: 'text', value });
});

it('offers a deferred tool only once it is loaded', async () => {
  const { agent, model } = scripted([call('search_tools', { query: 'letter room' }), 'ok'], {
    tools: deferred(OFFICE),
  });
  await agent.run('go');
  const offered = ({ tools }) => tools.map(({ name }) => name).filter((name) => name in OFFICE);
  expect(model.requests.map((request) => offered(request).sort())).toEqual([[], ['book_room', 'sendMail']]);
});
