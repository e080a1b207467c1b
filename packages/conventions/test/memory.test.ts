import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { memory } from '@bridle/conventions';
import { describe, expect, it } from 'vitest';
import { agentWith, calling, drive, folder } from './support.ts';

const FROZEN = join(import.meta.dirname, 'fixtures/memory-v1');
const DIET = { name: 'Diet', description: 'Vegetarian: no fish either', content: 'Has been vegetarian since 2019.' };
const use = (dir, ...calls) => drive(agentWith(memory({ dir })), calling(...calls));
const read = (dir, name) => readFileSync(join(dir, name), 'utf8');
const error = (text) => ({ status: 'error', text: expect.stringContaining(text) });

it('what one thread saves, another finds in its index and by search', async () => {
  const dir = join(folder(), 'new');
  await use(dir, ['memory_save', DIET]);
  const { system, results } = await use(dir, ['memory_search', { query: 'vegetarain food' }]);
  expect(system).toContain('- diet: Vegetarian: no fish either');
  expect(results[0].text).toContain('since 2019');
  expect(readdirSync(dir)).toEqual(['diet.md']);
  expect(read(dir, 'diet.md')).toBe(read(FROZEN, 'diet.md'));
});

it('files of format 1 open', async () => {
  const { results } = await use(FROZEN, ['memory_search', { query: 'diet' }]);
  expect(results[0].text).toBe(`## diet: ${DIET.description}\n${DIET.content}`);
});

it('a file that a person wrote is a memory, with or without a header, in any script', async () => {
  const dir = folder({ 'Travel Plans.md': '# Lisbon in May\nBy train.', '旅行.md': '来年は京都へ行きたいです' });
  const { system, results } = await use(
    dir,
    ['memory_update', { name: 'travel plans', new_string: 'With Ana.' }],
    ['memory_search', { query: '京都' }],
  );
  expect(system).toContain('- Travel Plans: Lisbon in May');
  expect(read(dir, 'Travel Plans.md')).toBe('# Lisbon in May\nBy train.\nWith Ana.\n');
  expect(results[1].text).toContain('来年は京都へ');
});

it('a header that is not understood gives a warning, and the memory stays usable', async () => {
  const dir = folder({ 'tea.md': '---\ndescription = Tea\n---\nTakes green tea.' });
  const { system, warnings } = await use(dir, ['memory_update', { name: 'tea', new_string: 'No milk.' }]);
  expect(read(dir, 'tea.md')).toMatch(/description = Tea.*No milk/s);
  expect(system).toContain('- tea: Takes green tea.');
  expect(warnings).toEqual([expect.stringMatching(/tea\.md: .*is not "key: value"/)]);
});

it('an update changes only what it names', async () => {
  const dir = folder({
    'home.md': '---\ndescription: >\n  In Oslo\ntags: [place] # mine\n---\nLives in Oslo.\nHas a cat.',
  });
  const input = { name: 'home', old_string: 'Oslo', new_string: 'Bergen ($&)', description: 'In Bergen' };
  await use(dir, ['memory_update', input]);
  expect(read(dir, 'home.md')).toBe(
    '---\ndescription: "In Bergen"\ntags: [place] # mine\n---\n\nLives in Bergen ($&).\nHas a cat.\n',
  );
});

it('forgetting deletes the file', async () => {
  const dir = folder({ 'a.md': 'A', 'b.md': 'B' });
  const { results } = await use(dir, ['memory_forget', { name: 'a' }], ['memory_forget', { name: 'c' }]);
  expect([readdirSync(dir), results[1]]).toEqual([['b.md'], error('no memory named "c"')]);
});

it.each([
  ['a save over another memory', 'Old', ['memory_save', DIET], 'exists. Use memory_update'],
  ['an ambiguous update', 'a a', ['memory_update', { name: 'diet', old_string: 'a', new_string: 'b' }], '2 places'],
  ['a newer format', '---\nformat: 2\n---\nOld', ['memory_update', { name: 'diet', new_string: 'b' }], 'newer release'],
  ['a lossy read', Buffer.from('Café', 'latin1'), ['memory_update', { name: 'diet', new_string: 'b' }], 'UTF-8'],
])('%s is refused, and the file stays as it was', async (_, content, call, cause) => {
  const dir = folder({ 'diet.md': content });
  expect((await use(dir, call)).results).toEqual([error(cause)]);
  expect(readFileSync(join(dir, 'diet.md'))).toEqual(Buffer.from(content));
});

it('a name is never a path', async () => {
  const top = folder({ 'keep.md': 'Keep' });
  const { results } = await use(
    join(top, 'memory'),
    ['memory_save', { ...DIET, name: '../out' }],
    ['memory_forget', { name: '../keep' }],
    ['memory_save', { ...DIET, name: '..' }],
  );
  expect(readdirSync(top, { recursive: true }).sort()).toEqual(['keep.md', 'memory', 'memory/out.md']);
  expect(results.map(({ status }) => status)).toEqual(['ok', 'error', 'error']);
});

it('the index is bounded, favours the newest, and search reaches the rest', async () => {
  const files = Array.from({ length: 300 }, (_, n) => [`note-${n}.md`, `A fact of some length. `.repeat(4)]);
  const dir = folder({ ...Object.fromEntries(files), 'ancient.md': 'The boiler is in the attic.' });
  utimesSync(join(dir, 'ancient.md'), 1, 1);
  const { system, results } = await use(dir, ['memory_search', { query: 'boiler' }]);
  expect(system.length).toBeLessThan(9000);
  expect(system).toMatch(/\d+ older memories are not listed/);
  expect(system).not.toContain('ancient');
  expect(results[0].text).toContain('in the attic');
});

it.each([
  [{}, 'ask', 'completed', ['diet.md']],
  [{ ask: true }, 'ask', 'waiting', []],
  [{}, 'plan', 'completed', []],
])('with %o in %s a save ends %s and leaves %j', async (options, autonomy, status, files) => {
  const dir = folder();
  const result = await drive(agentWith(memory({ dir, ...options })), calling(['memory_save', DIET]), { autonomy });
  expect([result.status, readdirSync(dir)]).toEqual([status, files]);
});

describe('scopes', () => {
  const scoped = (dir) => agentWith(memory({ dir, scope: ({ metadata }) => metadata.user }));

  it('each user sees only their own, however the ids are spelt', async () => {
    const top = folder();
    const agent = scoped(join(top, 'memory'));
    const users = ['ana', 'Ana', '../ana', 'a/na', '..', 7];
    for (const user of users) {
      await drive(agent, calling(['memory_save', { ...DIET, description: `[${user}]` }]), { metadata: { user } });
    }
    for (const user of users) {
      expect((await drive(agent, [], { metadata: { user } })).system.match(/\[.*\]/g)).toEqual([`[${user}]`]);
    }
    expect(readdirSync(top)).toEqual(['memory']);
  });

  it('the folder of a scope keeps its name', async () => {
    const dir = folder();
    for (const user of ['ana', 'Ana@example.com']) {
      await drive(scoped(dir), calling(['memory_save', DIET]), { metadata: { user } });
    }
    expect(readdirSync(dir).sort()).toEqual(['Ana-example-com~9c6bd4b4297dc3c8b0321fb78b14508e', 'ana']);
  });

  it('a thread with no user fails rather than share a memory', async () => {
    await expect(drive(scoped(folder()))).rejects.toThrow('scope must return a string or a number');
  });
});

describe('concurrent writers', () => {
  it('three processes that add to one memory lose nothing', async () => {
    const dir = folder({ 'log.md': 'start' });
    const writers = ['a', 'b', 'c'].map((name) =>
      fork(join(import.meta.dirname, 'memory-writer.ts'), [dir, name], { execArgv: ['--conditions=bridle-source'] }),
    );
    await Promise.all(writers.map((writer) => once(writer, 'message')));
    for (const writer of writers) writer.send('go');
    await Promise.all(writers.map((writer) => once(writer, 'exit')));
    const lines = ['a', 'b', 'c'].flatMap((name) => Array.from({ length: 10 }, (_, n) => `${name}-${n}`));
    expect(read(dir, 'log.md').trim().split('\n').sort()).toEqual([...lines, 'start']);
  });

  it('of two threads that save one name, one is told that it exists', async () => {
    const dir = folder();
    const runs = await Promise.all(['One', 'Two'].map((content) => use(dir, ['memory_save', { ...DIET, content }])));
    expect(runs.map(({ results }) => results[0].status).sort()).toEqual(['error', 'ok']);
  });

  it('a lock left by a crash is taken over', async () => {
    const dir = folder();
    mkdirSync(join(dir, '.lock'));
    utimesSync(join(dir, '.lock'), 1, 1);
    await use(dir, ['memory_save', DIET]);
    expect(readdirSync(dir)).toEqual(['diet.md']);
  });
});
