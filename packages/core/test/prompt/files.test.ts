import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { expect, it } from 'vitest';
import { httpError, promptText, scripted } from '../support.ts';

const file = (filename, mediaType, data) => ({ type: 'file', filename, mediaType, data });
const pdf = (name) => file(name, 'application/pdf', Buffer.from(`%PDF ${name}`));
const namesIn = ({ prompt }) => prompt.flatMap(({ content }) => content).flatMap((part) => part.filename ?? []);
const TABLE = 'item,qty\npâté,41\n';

it.each([
  ['text/csv', Buffer.from(TABLE)],
  ['application/vnd.ms-excel', Buffer.from(`\ufeff${TABLE}`)],
  ['application/octet-stream', Buffer.from(`\ufeff${TABLE}`, 'utf16le')],
  ['text/csv; charset=windows-1252', Buffer.from(TABLE, 'latin1')],
])('sends a text file of type %s as text with its name, and keeps it as a file', async (mediaType, data) => {
  const { agent, model } = scripted(['ok']);
  await agent.thread('t').run([file('sales.csv', mediaType, data)]);
  expect(model.requests[0].prompt[0].content).toEqual([
    { type: 'text', text: `<file name="sales.csv">\n${TABLE}\n</file>` },
  ]);
  expect((await agent.thread('t').inspect()).messages[0].content).toMatchObject([
    { type: 'file', filename: 'sales.csv' },
  ]);
});

it('names the cause when a text file is in an encoding that it does not state', async () => {
  await expect(scripted([]).agent.run([file('sales.csv', 'text/csv', Buffer.from(TABLE, 'latin1'))])).rejects.toThrow(
    'save it as UTF-8',
  );
});

it('leaves out only the file that was refused, and only for the model that refused it', async () => {
  const picky = (request) => (namesIn(request).includes('bad') ? httpError(400, 'Could not process the PDF') : 'ok');
  const [model, other] = [scriptedModel(Array(9).fill(picky)), scriptedModel(['ok'], { modelId: 'other' })];
  const thread = createAgent({ model }).thread();
  await thread.run([pdf('old')]);
  await thread.run([pdf('before'), pdf('bad'), pdf('after')]);
  await thread.run('more', { model: other });
  expect([namesIn(model.requests.at(-1)), namesIn(other.requests[0])]).toEqual([
    ['old', 'before', 'after'],
    ['old', 'before', 'bad', 'after'],
  ]);
});

it('loses no file to a refusal that leaving them out does not cure', async () => {
  const refusal = httpError(400, 'The document store is closed');
  const { agent, model } = scripted([refusal, refusal, 'ok']);
  await expect(agent.thread('t').run([pdf('a')])).rejects.toMatchObject({ code: 'model-refused' });
  await agent.thread('t').resume();
  expect(namesIn(model.requests[2])).toEqual(['a']);
});

it('gives the address of a PDF to a model that takes none by URL', async () => {
  const { agent, model } = scripted([new Error("'PDF file parts with URLs' functionality not supported."), 'ok']);
  await agent.run([pdf('kept'), file('a.pdf', 'application/pdf', new URL('https://example.test/a.pdf'))]);
  expect([namesIn(model.requests[1]), promptText(model.requests[1])]).toEqual([
    ['kept'],
    expect.stringContaining('https://example.test/a.pdf'),
  ]);
});
