import { BridleError, memoryStore } from '@bridle/core';
import { beforeAll, describe, expect, it } from 'vitest';
import { blobsOf } from '../../src/log/blobs.ts';
import { outputText, plainOutput, storeInput, storeOutput, textIn } from '../../src/log/content.ts';
import { text } from './entries.ts';

/** Nothing else of a PNG is read. */
function pngHeader(width = 1, height = 1, length = 33) {
  const bytes = Buffer.alloc(length);
  bytes.write('89504e470d0a1a0a0000000d49484452', 'hex');
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes;
}

const image = (image, more = {}) => ({ type: 'image', image, ...more });
const file = (data, mediaType, more = {}) => ({ type: 'file', data, mediaType, ...more });
const hello = new TextEncoder().encode('Hello');
const address = 'https://example.com/a.png';

/** Blobs whose id is their length, so that no test waits for a large one to be hashed. */
const sized = { put: async (data) => `${data.length} bytes` };
const stored = async (part) => (await storeInput([part], sized))[0];

// The decoders are loaded on first use.
beforeAll(() => storeInput([image(pngHeader()), file(hello, 'text/plain')], sized));

describe('input', () => {
  const picture = { mediaType: 'image/png', blob: '33 bytes' };
  const words = { mediaType: 'text/plain', blob: '5 bytes', tokens: 2 };
  const linked = { mediaType: 'image', url: address };
  const uploaded = { mediaType: 'application/pdf', reference: { openai: 'file-1' } };

  it.each([
    ['an image, by its real type', image(pngHeader(), { mediaType: 'image/jpeg' }), picture],
    ['an image as wide and as tall as is allowed', image(pngHeader(8000, 8000)), picture],
    ['an image as large as is allowed', image(pngHeader(1, 1, 3_750_000)), { ...picture, blob: '3750000 bytes' }],
    ['an SVG, as text', image(hello, { mediaType: 'image/svg+xml' }), { ...words, mediaType: 'image/svg+xml' }],
    [
      'a PDF that is larger than an image may be',
      file(new Uint8Array(3_750_001), 'application/pdf'),
      { mediaType: 'application/pdf', blob: '3750001 bytes' },
    ],
    [
      'a file that only looks like an image',
      file(pngHeader(), 'application/x-text'),
      { ...picture, mediaType: 'application/x-text' },
    ],
    ['a named file', file(hello, 'text/plain', { filename: 'a.txt' }), { ...words, filename: 'a.txt' }],
    ['a file of no type', file(hello), { ...words, mediaType: 'application/octet-stream' }],
    ['an ArrayBuffer', file(hello.buffer, 'text/plain'), words],
    ['base64', file('SGVsbG8=', 'text/plain'), words],
    ['a data URL', file('data:text/plain;charset=utf-8;base64,SGVsbG8=', 'application/pdf'), words],
    ['a data URL of no type', file('data:;base64,SGVsbG8=', 'text/plain'), words],
    ['tagged data', file({ type: 'data', data: hello }, 'text/plain'), words],
    ['a URL', image(new URL(address)), linked],
    ['a URL as a string', { type: 'image-url', url: address }, linked],
    [
      'a URL that only mentions a data URL',
      image(`${address}?data:;base64,`),
      { ...linked, url: `${address}?data:;base64,` },
    ],
    ['a tagged URL', image({ type: 'url', url: new URL(address) }), linked],
    ['a tagged reference', file({ type: 'reference', reference: uploaded.reference }, 'application/pdf'), uploaded],
    [
      "a provider's reference",
      { type: 'file-reference', mediaType: 'application/pdf', providerReference: uploaded.reference },
      uploaded,
    ],
    ["a provider's file id", { type: 'file-id', mediaType: 'application/pdf', fileId: uploaded.reference }, uploaded],
  ])('stores %s', async (_, part, expected) => {
    expect(await stored(part)).toStrictEqual({ type: 'file', ...expected });
  });

  it('stores a file that is given as text as text', async () => {
    expect(await stored(file(text('Hello'), 'text/plain'))).toEqual(text('Hello'));
  });

  it.each([
    ['its data is a path, so read the file', file('file:///notes.txt')],
    ['its data is a path, so read the file', file('C:\\notes.txt')],
    ['its data is neither valid base64 nor a URL', file('./notes.txt')],
    ['its data is neither valid base64 nor a URL', file('my notes: today')],
    ['its fileId does not say whose it is', { type: 'file-id', fileId: 'file-6F2ksmvXxt4VdoqmHRw6kL' }],
    ['it is not UTF-8 or UTF-16 text, so save it as UTF-8', file(Uint8Array.of(0x63, 0xe9), 'text/csv')],
    ['it has 3750001 bytes and the limit is 3750000', image(pngHeader(1, 1, 3_750_001))],
    ['it has 20000001 bytes and the limit is 20000000', file(new Uint8Array(20_000_001), 'application/pdf')],
    ['it is 8001 by 1 pixels and the limit is 8000', image(pngHeader(8001, 1))],
    ['it is 1 by 8001 pixels and the limit is 8000', image(pngHeader(1, 8001))],
    ['it is not text, an image or a file', { type: 'text', text: 5 }],
    ['it is not text, an image or a file', { type: 'reasoning', text: 'Hm.' }],
  ])('refuses a part because %s', async (reason, part) => {
    await expect(storeInput([text('See:'), part], sized)).rejects.toMatchObject({
      code: 'invalid-input',
      message: expect.stringContaining(`Part 2 of the input cannot be sent: ${reason}`),
    });
  });

  it.each([
    [{ text: 'Hi' }, 'must be a string or an array'],
    [' \n', 'is empty. To go on with a thread, call resume()'],
    [[], 'is empty'],
  ])('refuses %j', async (input, reason) => {
    await expect(storeInput(input, sized)).rejects.toMatchObject({
      code: 'invalid-input',
      message: expect.stringContaining(reason),
    });
  });

  it('keeps a part that is already stored, even beside blank text', async () => {
    const kept = { type: 'file', ...picture };
    expect(await storeInput([text(' '), { ...kept }], sized, [kept])).toEqual([text(' '), kept]);
  });

  it("keeps a part's provider options, without cache markers", async () => {
    const others = { cacheControlled: 1, no_cache_control: 2 };
    const providerOptions = { a: { cacheControl: {}, cache_control: {}, ...others }, b: { cachePoint: {} } };
    for (const part of [text('Hi', { providerOptions }), image(address, { providerOptions })])
      expect((await stored(part)).providerOptions).toEqual({ a: others, b: {} });
  });
});

it.each([
  ['a type that says nothing', 'application/x-image', hello, 'Hello'],
  ['a type that only mentions PDF', 'text/plain; from=application/pdf', hello, 'Hello'],
  ['a charset', 'text/csv; charset=windows-1252', Uint8Array.of(0x63, 0xe9), 'cé'],
  ['a charset in quotes', 'text/csv; Charset="latin1"', Uint8Array.of(0x63, 0xe9), 'cé'],
  ['a charset that nobody knows', 'text/csv; charset=none', hello, 'Hello'],
  ['the mark of UTF-16', 'text/csv', Uint8Array.of(0xff, 0xfe, 0x63, 0), 'c'],
  ['a zero byte', 'text/csv', Uint8Array.of(0x63, 0), undefined],
  ...['image/png', 'audio/wav', 'application/pdf'].map((type) => [`the type ${type}`, type, hello, undefined]),
])('finds the text, if any, in a file with %s', async (_, mediaType, data, expected) => {
  expect(await textIn(data, mediaType)).toBe(expected);
});

describe("a tool's output", () => {
  const content = (...value) => ({ type: 'content', value });
  const leftOut = (reason) => text(`[A file was left out: ${reason}.]`);

  it.each([
    [
      { type: 'execution-denied', reason: 'Not today.' },
      { type: 'text', value: 'Not today.' },
    ],
    [{ type: 'execution-denied' }, { type: 'text', value: 'Denied.' }],
    [
      { type: 'error-text', value: 'No.' },
      { type: 'text', value: 'No.' },
    ],
    [
      { type: 'json', value: { at: new Date(0) } },
      { type: 'json', value: { at: '1970-01-01T00:00:00.000Z' } },
    ],
  ])('%j is stored as %j', async (output, expected) => {
    expect(await storeOutput(output, sized)).toEqual(expected);
  });

  it('is stored as text if it nests too deep to be read back safely', () => {
    const value = '['.repeat(101) + ']'.repeat(101);
    expect(plainOutput(JSON.parse(value))).toEqual({ type: 'text', value });
  });

  it('has a line of text in place of an image that a provider would refuse', async () => {
    expect(await storeOutput(content(image(hello), image(pngHeader())), sized)).toEqual(
      content(leftOut('it is not a PNG, JPEG, GIF or WebP image'), {
        type: 'file',
        mediaType: 'image/png',
        blob: '33 bytes',
      }),
    );
  });

  it('keeps twenty files, and all its text', async () => {
    const { value } = await storeOutput(content(text('a'), ...Array(21).fill(image(address)), text('b')), sized);
    expect(value.slice(20)).toEqual([
      { type: 'file', mediaType: 'image', url: address },
      leftOut('a result holds at most 20'),
      text('b'),
    ]);
  });

  it("does not hide the store's failure as a file that was left out", async () => {
    const full = new BridleError('store-full', 'No room.');
    await expect(storeOutput(content(image(pngHeader())), { put: () => Promise.reject(full) })).rejects.toBe(full);
  });

  it.each([
    [{ type: 'text', value: 'a' }, 'a'],
    [{ type: 'json', value: { a: 1 } }, '{"a":1}'],
    [content(text('a'), { type: 'file', mediaType: 'image/png' }), 'a\n[image/png file]'],
  ])('%j reads as %j', (output, expected) => {
    expect(outputText(output)).toBe(expected);
  });
});

it('names a blob by the first 24 digits of its SHA-256', async () => {
  const store = memoryStore();
  await store.create({ id: 't', metadata: {} });
  expect(await blobsOf(store, 't').put('abc')).toBe('ba7816bf8f01cfea414140de');
});
