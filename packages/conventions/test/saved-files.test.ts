import { join } from 'node:path';
import { instructionFiles, loadCommands, loadModes, memory, skills } from '@bridle/conventions';
import { describe, expect, it } from 'vitest';
import { agentWith, calling, drive, folder, loaded, SAVED } from './support.ts';

const seen = async (plugin, ...calls) => {
  const { system, results, warnings } = await drive(agentWith(plugin), calling(...calls));
  return { system, results, warnings };
};

const KINDS = {
  'AGENTS.md': {
    text: '# Café rules\n\nRun the tests.\nThen stop.\n',
    read: (root) => seen(instructionFiles({ root })),
  },
  'menu/SKILL.md': {
    text: '---\nname: menu\ndescription: >\n  Writes café\n  menus\n---\nList the drinks.\nThen the cakes.\n',
    read: (root) => seen(skills({ root, dirs: ['.'] }), ['load_skill', { name: 'menu' }]),
  },
  'mode.md': {
    text: '---\ndescription: Checks café menus\ntools:\n  - Read\n  - Grep\nautonomy: plan\n---\nCheck.\nReport.\n',
    read: (root) => loaded(loadModes, root),
  },
  'command.md': {
    text: '---\ndescription: Prices a café drink\nargument-hint: [drink] [size]\n---\nPrice $1.\nIn size $2.\n',
    async read(root) {
      const { items, warnings } = await loaded(loadCommands, root);
      return { items, warnings, prompt: items.command?.expand('tea large') };
    },
  },
  'memory.md': {
    text: '---\ndescription: Likes the café by the port\n---\nGoes on Sundays.\nTakes tea.\n',
    read: (dir) => seen(memory({ dir }), ['memory_search', { query: 'tea' }]),
  },
};

describe.each(Object.entries(KINDS))('%s', (route, { text, read }) => {
  async function outcome(files) {
    const root = folder(files);
    return JSON.parse(JSON.stringify(await read(root)).replaceAll(root, ''));
  }

  it.each(Object.keys(SAVED))('saved with %s gives the same as a clean file', async (way) => {
    const clean = await outcome({ [route]: text });
    expect(JSON.stringify(clean)).toMatch(/café/i);
    expect(clean.warnings).toEqual([]);
    expect(await outcome({ [route]: SAVED[way](text) })).toEqual(clean);
  });

  it('as a link gives the same as a clean file', async () => {
    const link = join(folder({ 'kept.md': text }), 'kept.md');
    expect(await outcome({ [route]: { link } })).toEqual(await outcome({ [route]: text }));
  });

  it.each([
    ['in a Windows code page', Buffer.from(text, 'latin1'), 'Save it as UTF-8'],
    ['as UTF-16 with no BOM', Buffer.from(text, 'utf16le'), 'Save it as UTF-8'],
    ['larger than the limit', text.padEnd(1024 * 1024 + 1), 'the limit is 1048576'],
    ['as a broken link', { link: 'gone.md' }, 'leads nowhere'],
  ])('%s gives a warning with its path and the cause', async (_, content, cause) => {
    const { warnings } = await outcome({ [route]: content });
    expect(warnings).toEqual([expect.stringMatching(new RegExp(`^/${route}: .*${cause}`))]);
  });
});
