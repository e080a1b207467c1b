import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { instructionFiles } from '@bridle/conventions';
import { workspace } from '@bridle/workspace';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { agentWith, calling, drive, folder, textOf } from './support.ts';

const GIT = { '.git/HEAD': 'ref: refs/heads/main' };
const load = (root, options) => drive(agentWith(instructionFiles({ root, ...options })));
const marks = (text) => text.match(/<\w+>/g) ?? [];

it('the persona comes first, then files from the root of the repository down to the working folder', async () => {
  const top = folder({
    'AGENTS.md': '<above>',
    'repo/.git': 'gitdir: elsewhere',
    'repo/AGENTS.md': '<agents>',
    'repo/CLAUDE.md': '<claude>',
    'repo/.claude/CLAUDE.md': '<hidden>',
    'repo/CLAUDE.local.md': '<local>',
    'repo/app/agents.md': '<app>',
    'repo/app/SOUL.md': '<soul>',
    'repo/app/deeper/AGENTS.md': '<deeper>',
    'repo/other/AGENTS.md': '<other>',
  });
  const { system, warnings } = await load(join(top, 'repo/app'));
  expect(marks(system)).toEqual(['<soul>', '<agents>', '<claude>', '<hidden>', '<local>', '<app>']);
  expect(warnings).toEqual([]);
});

it('AGENTS.override.md stands in for AGENTS.md', async () => {
  const { system } = await load(folder({ 'AGENTS.md': '<plain>', 'AGENTS.override.md': '<override>' }));
  expect(marks(system)).toEqual(['<override>']);
});

it.each([
  ['links to', { link: 'AGENTS.md' }],
  ['copies', '<rules>'],
  ['imports', '@AGENTS.md'],
])('a CLAUDE.md that %s AGENTS.md loads it once', async (_, content) => {
  const { system } = await load(folder({ 'AGENTS.md': '<rules>', 'CLAUDE.md': content }));
  expect(marks(system)).toEqual(['<rules>']);
});

it('the home folder is not read, even if it is a repository, unless the host names a file there', async () => {
  const home = folder({ ...GIT, 'AGENTS.md': '<home>', 'project/AGENTS.md': '<project> @~/AGENTS.md' });
  vi.stubEnv('HOME', home);
  onTestFinished(() => vi.unstubAllEnvs());
  const root = join(home, 'project');
  expect(marks((await load(root)).system)).toEqual(['<project>']);
  const files = [join(home, 'AGENTS.md'), join(home, 'missing.md')];
  expect(marks((await load(root, { files })).system)).toEqual(['<home>', '<project>']);
});

it('each thread can have its own root', async () => {
  const top = folder({ 'a/AGENTS.md': '<a>', 'b/AGENTS.md': '<b>' });
  const agent = agentWith(instructionFiles({ root: ({ metadata }) => join(top, metadata.team) }));
  const runs = await Promise.all(['a', 'b'].map((team) => drive(agent, [], { metadata: { team } })));
  expect(runs.map(({ system }) => marks(system))).toEqual([['<a>'], ['<b>']]);
});

describe('imports', () => {
  it('are relative to the importing file, and a cycle ends', async () => {
    const { system, warnings } = await load(
      folder({
        'AGENTS.md': '<root> See @docs/style.md, and (@docs\\windows.md) and @my\\ notes.md.',
        'docs/style.md': '<style> @naming.md',
        'docs/naming.md': '<naming> @../AGENTS.md',
        'docs/windows.md': '<windows>',
        'my notes.md': '<notes>',
      }),
    );
    expect(marks(system)).toEqual(['<root>', '<style>', '<naming>', '<windows>', '<notes>']);
    expect(warnings).toEqual([]);
  });

  it('are not taken from code, addresses or package names', async () => {
    const text = '<root> `@a.md` me@a.md @types/node @maintainer\n```\n@a.md\n```';
    const { system, warnings } = await load(folder({ 'AGENTS.md': text, 'a.md': '<a>' }));
    expect([marks(system), warnings]).toEqual([['<root>'], []]);
  });

  it.each([
    ['@../outside.md', 'it is outside'],
    ['@linked.md', 'it is outside'],
    ['@missing.md', 'there is no such file'],
    ['@.env.local', 'may hold secrets'],
    ['@.git/config', 'may hold secrets'],
  ])('%s is refused, and both host and model are told why', async (mention, cause) => {
    const top = folder({
      'outside.md': '<outside>',
      'repo/.git/config': '<token>',
      'repo/.env.local': '<secret>',
      'repo/.env.example': '<example>',
      'repo/linked.md': { link: '../outside.md' },
      'repo/AGENTS.md': `<root> ${mention} @.env.example`,
    });
    const { system, warnings } = await load(join(top, 'repo'));
    expect(marks(system)).toEqual(['<root>', '<example>']);
    expect(system).toContain(cause);
    expect(warnings).toEqual([expect.stringContaining(cause)]);
  });

  it('stop five levels down, with a warning', async () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`${n}.md`, `<${n}> @${n + 1}.md`]));
    const { system, warnings } = await load(folder({ 'AGENTS.md': '@1.md', ...chain }));
    expect(marks(system)).toEqual(['<1>', '<2>', '<3>', '<4>', '<5>']);
    expect(warnings).toEqual([expect.stringMatching(/6\.md: .*more than 5 deep/)]);
  });
});

it('a link that leaves the project for anything but Markdown is not followed', async () => {
  const top = folder({ key: '<key>', 'repo/AGENTS.md': { link: '../key' }, 'repo/CLAUDE.md': '<claude>' });
  const { system, warnings } = await load(join(top, 'repo'));
  expect(marks(system)).toEqual(['<claude>']);
  expect(warnings).toEqual([expect.stringContaining('is not Markdown')]);
});

describe('size', () => {
  const files = { ...GIT, 'AGENTS.md': `${'Rule.\n'.repeat(7000)}<end>`, 'app/AGENTS.md': '<near>' };

  it('a 40 KB file and a nested one both load whole', async () => {
    const { system, warnings } = await load(join(folder(files), 'app'));
    expect([marks(system), warnings]).toEqual([['<end>', '<near>'], []]);
  });

  it('past maxBytes the nearest file is kept, and both host and model are told what is not', async () => {
    const root = folder(files);
    const { system, warnings } = await load(join(root, 'app'), { maxBytes: 32_768 });
    expect(marks(system)).toEqual(['<near>']);
    expect(system).toContain('../AGENTS.md: Skipped');
    expect(warnings).toEqual([expect.stringContaining(`${root}/AGENTS.md: Skipped: its 42005 bytes`)]);
  });
});

it('an import that names a heading loads the file, and a # may be part of a name', async () => {
  const root = folder({ 'AGENTS.md': '@docs/a.md#setup @C#/b.md @gone.md#top', 'docs/a.md': '<a>', 'C#/b.md': '<b>' });
  const { system, warnings } = await load(root);
  expect(marks(system)).toEqual(['<a>', '<b>']);
  expect(warnings).toEqual([expect.stringContaining('@gone.md#top was not imported: there is no such file')]);
});

it('past maxBytes an import is left out before the file that imports it', async () => {
  const root = folder({ 'AGENTS.md': '<agents> @a.md'.padEnd(60, ' x'), 'a.md': '<a>'.padEnd(60, 'x') });
  const { system, warnings } = await load(root, { maxBytes: 100 });
  expect([marks(system), warnings]).toEqual([['<agents>'], [expect.stringContaining('/a.md: Skipped')]]);
});

describe('in a running thread', () => {
  const systemOf = ({ prompt }) => prompt.filter(({ role }) => role === 'system');

  it('a nested file arrives once, as a note, when the agent first works in its folder', async () => {
    const root = folder({
      'AGENTS.md': '<root>',
      'top.txt': 'top',
      'api/AGENTS.md': '<api>',
      'api/soul.md': '<stranger>',
      'api/src/a.txt': 'a',
      'api/src/b.txt': 'b',
      'node_modules/lib/AGENTS.md': '<dependency>',
      'node_modules/lib/c.txt': 'c',
    });
    const agent = agentWith(workspace({ root, sandbox: 'off' }), instructionFiles({ root }));
    const paths = ['top.txt', 'api/src/a.txt', 'api/src/b.txt', 'node_modules/lib/c.txt'];
    const { requests } = await drive(agent, calling(...paths.map((path) => ['read_file', { path }])), { thread: 't' });
    const later = await drive(agent, [], { thread: 't' });
    const all = [...requests, ...later.requests];
    const inOurs = ({ prompt }) => marks(textOf(prompt)).filter((mark) => /root|api|stranger|dependency/.test(mark));
    expect(all.map((request) => inOurs(request).join(''))).toEqual([
      ...Array(2).fill('<root>'),
      ...Array(4).fill('<root><api>'),
    ]);
    expect(textOf(systemOf(all.at(-1)))).toBe(textOf(systemOf(all[0])));
  });

  it('an edit arrives as a note, and the system prompt stays as it was', async () => {
    const root = folder({ 'AGENTS.md': '<old>' });
    const agent = agentWith(instructionFiles({ root }));
    const before = await drive(agent, [], { thread: 't' });
    writeFileSync(join(root, 'AGENTS.md'), '<new>');
    const after = await drive(agent, [], { thread: 't' });
    expect(after.system).toBe(before.system);
    expect(textOf(after.requests[0].prompt)).toContain('<new>');
  });

  it('a warning is given once', async () => {
    const agent = agentWith(instructionFiles({ root: folder({ 'AGENTS.md': '@missing.md' }) }));
    expect((await drive(agent, [], { thread: 't' })).warnings).toHaveLength(1);
    expect((await drive(agent, [], { thread: 't' })).warnings).toEqual([]);
  });
});
