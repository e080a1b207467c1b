import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { desk } from './support/desk.ts';

/** The header of a PNG, which is all that gives its type and size. */
function png(width, height, bytes = 100) {
  const data = Buffer.alloc(bytes);
  data.write('89504e470d0a1a0a0000000d49484452', 'hex');
  data.writeUInt32BE(width, 16);
  data.writeUInt32BE(height, 20);
  return data;
}

test('an image reaches the model under its real type', async () => {
  const { call, requests } = desk({ 'shot.jpg': png(10, 10) });
  expect((await call('read_file', { path: 'shot.jpg' })).status).toBe('ok');
  const sent = JSON.stringify(requests.at(-1).prompt);
  expect(sent).toContain('image/png');
  expect(sent).toContain(png(10, 10).toString('base64'));
});

test.each([
  ['of 6 MB', png(10, 10, 6e6), /limit|too large/],
  ['of 11 MB', png(10, 10, 11e6), /too large/],
  ['9,000 pixels wide', png(9000, 10), /9000 by 10 pixels/],
  ['that is really text', 'not found', /not found/],
])('an image %s is described, and never enters the history', async (_name, content, message) => {
  const { call, requests } = desk({ 'shot.png': content });
  expect(JSON.stringify((await call('read_file', { path: 'shot.png' })).text)).toMatch(message);
  expect(JSON.stringify(requests.at(-1).prompt)).not.toContain('"type":"file"');
});

test.each([
  ['CRLF', 'café\r\nb\r\n'],
  ['a BOM', '\uFEFFcafé\nb\n'],
  ['UTF-16', Buffer.from('\uFEFFcafé\r\nb\r\n', 'utf16le')],
  ['no final newline', 'café\nb'],
])('a file with %s reads and searches like a clean one', async (_name, content) => {
  const { call } = desk({ a: content });
  expect((await call('read_file', { path: 'a' })).text).toBe('1\tcafé\n2\tb');
  expect((await call('grep', { pattern: '^café$' })).text).toBe('a:1:café');
});

test('a file in a legacy encoding is named as such', async () => {
  const { call } = desk({ a: Buffer.from('caf\xe9', 'latin1') });
  expect((await call('read_file', { path: 'a' })).text).toContain('not UTF-8');
});

test('a very long line is cut, and grep shows the part around its match', async () => {
  const { call } = desk({ a: `${'x'.repeat(50_000)}needle${'y'.repeat(50_000)}\nnext\n` });
  expect((await call('read_file', { path: 'a' })).text).toMatch(/^1\tx{4000} \[line cut.*\]\n2\tnext$/);
  expect((await call('grep', { pattern: 'needle' })).text).toMatch(/^a:1:…x{100}needley{194}…$/);
});

// Not in the shared suite: the imitation of ripgrep in just-bash gives no context.
test('grep shows the lines around a match', async () => {
  const { call } = desk({ a: 'far\nhay\nneedle\n' });
  expect((await call('grep', { pattern: 'needle', context: 1 })).text).toBe('a-2-hay\na:3:needle');
});

test('a pattern that would match for hours is refused, and an intricate one still works', async () => {
  const { call } = desk({ ['a'.repeat(200)]: '', 'src/(app)/b.test.ts': '' });
  expect((await call('glob', { pattern: `${'*a'.repeat(12)}*b` })).text).toContain('takes too long');
  expect((await call('glob', { pattern: '{src,lib}/**/*.{test,spec}.*' })).text).toBe('src/(app)/b.test.ts');
});

test.each(['app/(shop)/[id]/*.tsx', './app/**/page.tsx'])('glob finds a route with the pattern %s', async (pattern) => {
  const { call } = desk({ 'app/(shop)/[id]/page.tsx': '' });
  expect((await call('glob', { pattern })).text).toBe('app/(shop)/[id]/page.tsx');
});

test('a named pipe is refused rather than waited for', async () => {
  const { root, call } = desk();
  execFileSync('mkfifo', [join(root, 'pipe')]);
  expect((await call('read_file', { path: 'pipe' })).text).toContain('not a regular file');
  expect((await call('grep', { pattern: 'x', path: 'pipe' })).text).toContain('not a regular file');
});
