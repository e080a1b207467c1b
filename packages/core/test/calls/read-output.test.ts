import { describe, expect, it } from 'vitest';
import { readOutput } from '../../src/calls/read-output.ts';

const LIMIT = 400;
const MORE = /\n\[More follows: read_output\((.*)\)\]$/;
const stored = (value, more = {}) => ({
  id: 'c1',
  input: { n: 1 },
  result: { output: { type: 'text', value } },
  ...more,
});

function read(call, args, blobs = {}, limit = LIMIT) {
  const get = async (id) => (id in blobs ? new TextEncoder().encode(blobs[id]) : undefined);
  return readOutput(new Map([['c1', call]]), () => limit).execute({ id: 'c1', ...args }, { blobs: { get } });
}

/** Follows each marker, as a model would. */
async function pages(text, first, limit = LIMIT) {
  const shown = [];
  for (let args = first; args && shown.length < 100; ) {
    const page = await read(stored(text), args, {}, limit);
    expect(Buffer.byteLength(page)).toBeLessThanOrEqual(limit);
    shown.push(page.replace(MORE, ''));
    args = JSON.parse(MORE.exec(page)?.[1] ?? 'null');
  }
  return shown;
}

it('tells the model what it is for, and is safe to repeat', () => {
  expect(readOutput(new Map(), () => LIMIT)).toMatchObject({
    description: expect.stringContaining('earlier tool result'),
    effects: [],
    idempotent: true,
  });
});

describe('an id', () => {
  const blobs = { ab12: '\ufeffthe whole', 'notes/ab12': 'other', 'ab12.txt': 'other' };

  it.each([
    ["a call's result", 'c1', {}, 'the part'],
    ["a call's arguments", 'c1:input', {}, '{"n":1}'],
    ['the whole of a result that was cut', 'c1', { blob: 'ab12' }, blobs.ab12],
    ['a blob, with its byte order mark', 'ab12', {}, blobs.ab12],
  ])('names %s', async (_, id, more, text) => {
    expect(await read(stored('the part', more), { id }, blobs)).toBe(text);
  });

  it.each(['ffff', 'notes/ab12', 'ab12.txt', 'c:input1'])('such as %s names nothing', async (id) => {
    await expect(read(stored('the part'), { id }, blobs)).rejects.toThrow(
      `no stored output with the id "${id}". This tool reads earlier results, not files`,
    );
  });
});

describe('reading', () => {
  it('gives the whole text, page by page', async () => {
    const text = Array.from({ length: 200 }, (_, n) => n).join('é');
    const shown = await pages(text, {});
    expect([shown.length > 1, shown.join('')]).toEqual([true, text]);
  });

  it('says where the output ends, when asked for more', async () => {
    expect(await read(stored('short'), { offset: 9 })).toBe('The output ends at 5.');
  });
});

describe('searching', () => {
  const text = 'cat one\ndog\na cat, a cat\nend';

  it.each([
    ['each line once, after its offset', { search: 'cat' }, '0: cat one\n12: a cat, a cat'],
    ['only what follows the offset', { search: 'cat', offset: 1 }, '12: a cat, a cat'],
    ['that nothing matches', { search: 'Cat' }, 'No line contains that text.'],
  ])('shows %s', async (_, args, shown) => {
    expect(await read(stored(text), args)).toBe(shown);
  });

  it('shows only the surroundings of a match in a long line', async () => {
    const line = `${'a'.repeat(300)}cat${'b'.repeat(300)}`;
    expect(await read(stored(line), { search: 'cat' })).toBe(`100: ${line.slice(100, 503)}`);
  });

  it('gives every match once, page by page', async () => {
    const lines = Array.from({ length: 60 }, (_, n) => `cat ${n + 10}\n`);
    const shown = await pages(lines.join(''), { search: 'cat' });
    expect(shown.join('\n').split('\n')).toEqual(lines.map((line, n) => `${n * 7}: ${line.trim()}`));
    expect(shown.length).toBeLessThan(10);
  });

  it('leaves room for a marker that repeats a long search', async () => {
    const search = '語'.repeat(130);
    const shown = await pages(`${search}\n`.repeat(8), { search }, 2000);
    expect(shown.join('\n').split('\n')).toHaveLength(8);
  });

  it('goes on after a match that fills a page alone', async () => {
    const long = `${'a'.repeat(200)}cat${'b'.repeat(200)}`;
    expect(await read(stored(`${long}\ncat`), { search: 'cat' })).toBe(
      `0: ${long}\n[More follows: read_output({"id":"c1","offset":404,"search":"cat"})]`,
    );
  });
});

it('shows one match at a time for a search that takes most of the limit', async () => {
  const search = 'x'.repeat(340);
  expect(await pages(`${search}\nother\n${search}\n`, { search }, 1000)).toEqual([`0: ${search}`, `347: ${search}`]);
});
