import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { page } from '../src/files/page.ts';
import { nothingSeen, reduceSeen } from '../src/files/seen.ts';
import { desk } from './support/desk.ts';

const list = Array.from({ length: 2000 }, (_, index) => `item ${index + 1}\n`).join('');
const long = `${'x'.repeat(6000)}END`;
const files = { 'NOTES.md': 'Decisions of the last year', 'list.txt': list, 'one.txt': long, empty: '' };
const write = (path) => ['write_file', { path, content: 'new\n' }];

describe('with readBeforeWrite', () => {
  const strict = () => desk(files, { readBeforeWrite: true });

  test('a file is replaced only once the model has had its text', async () => {
    const { call, step, read } = strict();
    expect((await call(...write('NOTES.md'))).text).toContain('has 1 line that you have not read');
    const [, blind] = await step([['read_file', { path: 'NOTES.md' }], write('NOTES.md')]);
    expect([blind.status, read('NOTES.md')]).toEqual(['error', files['NOTES.md']]);
    expect((await call(...write('NOTES.md'))).text).toBe('Replaced NOTES.md (4 bytes).');
  });

  test('a file that was read in part can be edited, and replaced once the rest is read', async () => {
    const { call, read } = strict();
    await call('read_file', { path: 'list.txt' });
    await call('edit_file', { path: 'list.txt', old_string: 'item 7\n', new_string: 'item 7\nmore\nand more\n' });
    expect((await call(...write('list.txt'))).text).toMatch(/500 lines that you have not read.*from offset 1503,/);
    await call('read_file', { path: 'list.txt', offset: 1503 });
    await call(...write('list.txt'));
    expect(read('list.txt')).toBe('new\n');
  });

  test('pages that are read in one step add up', async () => {
    const { call, step } = strict();
    await step([1001, 1].map((offset) => ['read_file', { path: 'list.txt', offset, limit: 1000 }]));
    expect((await call(...write('list.txt'))).status).toBe('ok');
  });

  test('the end of a cut line has to be read too', async () => {
    const { call } = strict();
    expect((await call('read_file', { path: 'one.txt' })).text).toContain('use offset 1 and column 4001');
    expect((await call(...write('one.txt'))).text).toContain('from offset 1 and column 4001');
    expect((await call('read_file', { path: 'one.txt', offset: 1, column: 4001 })).text).toBe(`1\t${long.slice(4000)}`);
    expect((await call(...write('one.txt'))).status).toBe('ok');
  });

  test('an edit or an append does not count as a read', async () => {
    const { call } = strict();
    expect((await call('edit_file', { path: 'list.txt', old_string: 'item 2000', new_string: 'end' })).status).toBe(
      'ok',
    );
    expect((await call('write_file', { path: 'list.txt', content: 'more\n', append: true })).status).toBe('ok');
    expect((await call(...write('list.txt'))).status).toBe('error');
  });

  test('a rewind takes a read back', async () => {
    const { call, thread } = strict();
    await call('read_file', { path: 'NOTES.md' });
    await thread.rewind();
    expect((await call(...write('NOTES.md'))).text).toContain('you have not read');
  });

  test("new and empty files, and the model's own, need no read", async () => {
    const results = await strict().step([write('new'), write('empty'), ['write_file', { path: 'new', content: 'b' }]]);
    expect(results.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok']);
  });
});

describe('without readBeforeWrite', () => {
  test('the model is told how much unseen text it replaced, and where a copy is', async () => {
    const { call, shell, read } = desk(files);
    await call('read_file', { path: 'list.txt' });
    const { text } = await call(...write('list.txt'));
    expect([text, read('list.txt')]).toEqual([expect.stringContaining('500 lines that you had not read'), 'new\n']);
    await shell(`cp ${/\$TMPDIR\S+/.exec(text)[0]} list.txt`);
    expect(read('list.txt')).toBe(list);
  });

  test('a .env file is not copied to where commands can read it', async () => {
    const { call, shell } = desk({ '.env': 'KEY=hunter2\n' });
    expect((await call(...write('.env'), { approve: true })).text).toContain('No copy was kept');
    expect((await shell('grep -r hunter2 "$TMPDIR"')).text).toBe('[exit code 1]');
  });
});

test('a read that the first release stored counts as a read of the whole file', () => {
  const seen = reduceSeen(nothingSeen, { type: 'plugin', data: { v: 1, seen: { '/a': 'hash' } } });
  expect(seen.files['/a']).toEqual({ version: 'hash', commands: 0 });
});

test.each([{ contextWindow: 8000 }, { limits: { toolOutputBytes: 500 } }])(
  'a page has no hole with %j',
  async (options) => {
    const { ws } = desk({ ...files, 'wide.txt': '語'.repeat(6000) });
    const calls = ['list.txt', 'wide.txt'].map((path) => ({ toolName: 'read_file', input: { path } }));
    const run = createAgent({
      model: scriptedModel([{ calls }, 'Done.']),
      plugins: [ws],
      compaction: [],
      ...options,
    }).run('Read.');
    const pages = [];
    await run.on('tool-result', ({ output }) => pages.push(output.value));
    const lines = pages.find((text) => text.includes('item')).split('\n');
    expect(lines.pop()).toBe(`[More follows. Continue with offset ${lines.length + 1}.]`);
    expect(lines).toEqual(lines.map((_line, index) => `${index + 1}\titem ${index + 1}`));
    const [, signs, column] = /^1\t(語+) \[line cut.* column (\d+)\]$/.exec(pages.find((text) => text.includes('語')));
    expect(Number(column)).toBe(signs.length * 3 + 1);
  },
);

test('a line that is asked for alone comes whole', async () => {
  expect((await desk(files).call('read_file', { path: 'one.txt', offset: 1, limit: 1 })).text).toBe(`1\t${long}`);
});

test("following a page's notes gives every character once, in pages that fit", async () => {
  const line = fc.tuple(fc.constantFrom('a', 'é', '😀', '\0b'), fc.nat(400)).map(([sign, count]) => sign.repeat(count));
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { minLength: 1, maxLength: 8 }),
      fc.integer({ min: 250, max: 900 }),
      fc.integer({ min: 1, max: 700 }),
      async (lines, room, size) => {
        const bytes = Buffer.from(lines.map((text) => `${text}\r\n`).join(''));
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
          bytes.subarray(n * size, (n + 1) * size),
        );
        const shown = [];
        for (let next = [1, 1]; next; ) {
          const rows = (await page(chunks, { offset: next[0], column: next[1], limit: 1500, room })).lines;
          expect(Buffer.byteLength(rows.join('\n'))).toBeLessThan(room + 150);
          next = undefined;
          for (const row of rows) {
            const [, number, text] = /^(\d+)\t([^ ]*)/.exec(row) ?? [];
            if (number) shown[number - 1] = (shown[number - 1] ?? '') + text.replaceAll('␀', '\0');
            const note = /offset (\d+)(?: and column (\d+))?/.exec(row);
            next = note ? [Number(note[1]), Number(note[2] ?? 1)] : undefined;
            if (next) break;
          }
        }
        expect(shown).toEqual(lines);
      },
    ),
    { seed: 14, numRuns: 200 },
  );
});
