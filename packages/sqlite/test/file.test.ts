import { execFile, spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/system.ts';
import { sqliteStore } from '../src/index.ts';
import { open, scratchPath } from './scratch.ts';

const failure = (code, words) =>
  expect.objectContaining({ name: 'BridleError', code, message: expect.stringContaining(words) });
const entry = (n) => JSON.stringify(`entry ${n} ${'😀'.repeat(200)}`);

function node(body) {
  const source = `import { sqliteStore } from '${new URL('../src/index.ts', import.meta.url)}'; ${body}`;
  return [process.execPath, '--conditions=bridle-source', '--input-type=module', '--eval', source];
}

async function filled(path, count = 40) {
  const store = open(path);
  await store.create({ id: 't', metadata: {} });
  for (let n = 1; n <= count; n++) await store.post('t', entry(n), `${n}`);
  return store;
}

async function closedFile() {
  const path = scratchPath();
  const store = await filled(path);
  await store.putBlob('t', 'b', Buffer.from('blob bytes'));
  await store.close();
  return path;
}

function execute(path, sql) {
  const db = new DatabaseSync(path);
  db.exec(sql);
  db.close();
}

function edit(path, change) {
  const bytes = readFileSync(path);
  change(bytes);
  writeFileSync(path, bytes);
}

function expectRefused(path, code, words) {
  const before = readFileSync(path);
  expect(() => sqliteStore(path)).toThrow(failure(code, words));
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(dirname(path))).toEqual(['threads.db']);
}

test('the file, its side files and its new folders are for the owner only', async () => {
  const path = scratchPath('a b/ü/threads.db');
  await filled(pathToFileURL(path), 1);
  const mode = (path) => statSync(path).mode & 0o777;
  expect([path, `${path}-wal`, `${path}-shm`].map(mode)).toEqual([0o600, 0o600, 0o600]);
  expect([dirname(path), dirname(dirname(path))].map(mode)).toEqual([0o700, 0o700]);

  const touched = scratchPath();
  writeFileSync(touched, '', { mode: 0o644 });
  open(touched);
  expect(mode(touched)).toBe(0o600);
});

test.each(['\n', 'notes', 'a line of text\n'.repeat(999)])('a file that is no database is left alone (%#)', (text) => {
  const path = scratchPath();
  writeFileSync(path, text);
  expectRefused(path, 'store-damaged', `${path} is not a SQLite database`);
});

test("another program's database is left alone", () => {
  const path = scratchPath();
  execute(path, 'CREATE TABLE customers (name)');
  expectRefused(path, 'invalid-option', "another program's database");
});

test('a newer schema is left alone', async () => {
  const path = await closedFile();
  execute(path, 'PRAGMA user_version = 2');
  expectRefused(path, 'store-too-new', 'Upgrade @bridle/sqlite');
});

test('a file that was cut short is left alone', async () => {
  const path = await closedFile();
  truncateSync(path, statSync(path).size - 10_000);
  expectRefused(path, 'store-damaged', 'is damaged');
});

test.each([
  ['a changed character', (path) => edit(path, (bytes) => bytes.write('7', bytes.indexOf('entry 20') + 6)), 'entry 20'],
  ['a missing row', (path) => execute(path, `DELETE FROM entries WHERE body LIKE '"entry 20 %'`), 'is missing'],
  [
    'a page of null bytes',
    (path) =>
      edit(path, (bytes) => {
        const start = bytes.indexOf('entry 20') & ~4095;
        bytes.fill(0, start, start + 4096);
      }),
    'is damaged',
  ],
])('%s in the middle of a log is reported, not read past', async (_, damage, words) => {
  const path = await closedFile();
  damage(path);
  await expect(open(path).read('t', 0, 100)).rejects.toThrow(failure('store-damaged', words));
});

test('a changed blob is reported', async () => {
  const path = await closedFile();
  edit(path, (bytes) => bytes.write('B', bytes.indexOf('blob bytes')));
  await expect(open(path).getBlob('t', 'b')).rejects.toThrow(failure('store-damaged', 'blob b'));
});

test('a write that was torn inside a character is dropped whole, and the log goes on', async () => {
  const [path, copy] = [scratchPath(), scratchPath()];
  await filled(path, 3);
  const wal = readFileSync(`${path}-wal`);
  copyFileSync(path, copy);
  writeFileSync(`${copy}-wal`, wal.subarray(0, wal.lastIndexOf('entry 3') + 10));

  const store = open(copy);
  expect(await store.post('t', entry(4), '3')).toBe(true);
  await store.close();
  expect(await open(copy).read('t', 0, 9)).toEqual([1, 2, 4].map(entry));
});

test('a deleted thread leaves none of its text in the file', async () => {
  const path = await closedFile();
  const store = open(path);
  await store.delete('t');
  await store.close();
  expect(readFileSync(path, 'latin1')).not.toMatch(/entry \d|blob bytes/);
});

test('a bad path, option or cursor, and a closed store, each name the cause', async () => {
  const folder = scratchPath('folder');
  mkdirSync(folder);
  expect(() => sqliteStore(folder)).toThrow(failure('store-failed', folder));
  expect(() => sqliteStore('')).toThrow(failure('invalid-option', 'needs the path'));
  expect(() => sqliteStore(undefined)).toThrow(failure('invalid-option', 'needs the path'));
  for (const url of ['file:./threads.db', 'file:///threads.db', 'postgres://app:secret@db/app']) {
    expect(() => sqliteStore(url)).toThrow(failure('invalid-option', 'a URL as a string'));
  }
  expect(() => sqliteStore(':memory:', { durability: 'full' })).toThrow(failure('invalid-option', 'power-cut'));
  const store = open(':memory:');
  await expect(store.list({ limit: 1, cursor: 'x' })).rejects.toThrow(failure('invalid-input', 'cursor'));
  await store.close();
  await expect(store.get('t')).rejects.toThrow(failure('store-failed', 'was closed'));
});

test('processes that create one file together all get their writes in', async () => {
  const path = scratchPath('new/threads.db');
  const [command, ...args] = node(`
    import { readdirSync, writeFileSync } from 'node:fs';
    const barrier = ${JSON.stringify(dirname(dirname(path)))};
    writeFileSync(barrier + '/ready' + process.pid, '');
    while (readdirSync(barrier).filter((name) => name.startsWith('ready')).length < 4) await new Promise(setImmediate);
    const store = sqliteStore(${JSON.stringify(path)});
    await store.create({ id: 't', metadata: {} });
    for (let n = 0; n < 200; n++) await store.post('t', JSON.stringify([process.pid, n]), process.pid + ':' + n);`);
  await Promise.all([1, 2, 3, 4].map(() => promisify(execFile)(command, args)));
  const log = await open(path).read('t', 0, 1000);
  expect([log.length, new Set(log).size]).toEqual([800, 800]);
});

const canMount = spawnSync('bwrap', ['--dev-bind', '/', '/', '--size', '4096', '--tmpfs', '/mnt', 'true']).status === 0;

describe.runIf(process.platform === 'linux' && needs('bubblewrap 0.7 or later', canMount))('on a small disk', () => {
  test('a full disk is a clear error that loses nothing, and the store works again once there is room', async () => {
    const disk = dirname(scratchPath());
    const script = node(`
      import { rmSync, writeFileSync } from 'node:fs';
      const [path, ballast] = ${JSON.stringify([join(disk, 'threads.db'), join(disk, 'ballast')])};
      writeFileSync(ballast, Buffer.alloc(1_000_000));
      const store = sqliteStore(path);
      await store.create({ id: 't', metadata: {} });
      let [stored, error] = [0];
      while (!error) await store.post('t', JSON.stringify('x'.repeat(9000)), String(stored)).then(() => stored++, (e) => (error = e));
      const whileFull = (await store.read('t', 0, 999)).length;
      let opening;
      try { writeFileSync(ballast + 2, Buffer.alloc(1_000_000)); } catch {}
      try { sqliteStore(path + 2); } catch (e) { opening = e.code; }
      rmSync(ballast);
      await store.post('t', '1', String(stored));
      const after = (await store.read('t', 0, 999)).length;
      console.log(JSON.stringify({ code: error.code, opening, stored, whileFull, after }));`);
    const mount = ['--dev-bind', '/', '/', '--size', '2000000', '--tmpfs', disk];
    const seen = JSON.parse((await promisify(execFile)('bwrap', [...mount, ...script])).stdout);
    const { stored } = seen;
    expect(stored).toBeGreaterThan(10);
    expect(seen).toEqual({ code: 'store-full', opening: 'store-full', stored, whileFull: stored, after: stored + 1 });
  });

  test.each([
    ['small entries', 2_000_000, "store.post(id, JSON.stringify('secret'.repeat(200)), String(n))"],
    [
      'small entries and a long write-ahead log',
      12_000_000,
      "store.post(id, JSON.stringify('secret'.repeat(600)), String(n))",
    ],
    ['large blobs', 12_000_000, 'store.putBlob(id, String(n), Buffer.alloc(1_500_000, 1))'],
  ])('a thread that filled the disk with %s can be deleted, which makes room', async (_, size, write) => {
    const disk = dirname(scratchPath());
    const script = node(`
      import { readFileSync } from 'node:fs';
      const path = ${JSON.stringify(join(disk, 'threads.db'))};
      const store = sqliteStore(path);
      for (const id of ['kept', 'old']) await store.create({ id, metadata: {} });
      await store.create({ id: 'child', metadata: {}, parentId: 'old' });
      await store.post('kept', '1', 'key');
      async function fill(ids) {
        for (let n = 0; ; n++) {
          const id = ids[n % ids.length];
          try { await ${write}; } catch ({ code }) { return { code, n }; }
        }
      }
      const first = await fill(['old', 'child']);
      await store.delete('old');
      const left = [await store.get('child'), (await store.list({ limit: 9 })).threads.map(({ id }) => id)];
      await store.close();
      const overwritten = !readFileSync(path).includes('secret');
      Object.assign(store, sqliteStore(path));
      const kept = await store.read('kept', 0, 9);
      console.log(JSON.stringify({ first, left, overwritten, kept, second: await fill(['kept']) }));`);
    const mount = ['--dev-bind', '/', '/', '--size', String(size), '--tmpfs', disk];
    const { first, second, ...seen } = JSON.parse((await promisify(execFile)('bwrap', [...mount, ...script])).stdout);
    expect([first.code, seen]).toEqual(['store-full', { left: [null, ['kept']], overwritten: true, kept: ['1'] }]);
    expect(second.n).toBeGreaterThan(first.n / 2);
  });
});
