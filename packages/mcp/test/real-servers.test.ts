import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadMcpConfig, mcp } from '@bridle/mcp';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { png } from '../../../test/support/providers/png.ts';
import { connect, scratch, use } from './support.ts';

const bin = (name) => join(import.meta.dirname, '../node_modules/.bin', name);
const ok = (text) => ({ status: 'ok', text: expect.stringContaining(text) });

describe('server-everything', () => {
  let plugin;
  beforeAll(async () => {
    const onElicit = () => ({ name: 'Ada' });
    plugin = await mcp({ servers: { all: { command: bin('mcp-server-everything') } }, onElicit });
  });
  afterAll(() => plugin.close());

  it('gives text, structured results once, and its instructions', async () => {
    const { results, requests } = await use(plugin, [
      ['all__get-sum', { a: 2, b: 40 }],
      ['all__get-structured-content', { location: 'Chicago' }],
    ]);
    expect(results[0]).toEqual(ok('42'));
    expect(JSON.parse(results[1].text)).toHaveProperty('temperature');
    expect(JSON.stringify(requests[0].prompt)).toContain('says of its tools (all__*)');
  });

  it('gives an image as an image', async () => {
    const { requests } = await use(plugin, [['all__get-tiny-image']]);
    const { output } = requests[1].prompt.findLast(({ role }) => role === 'tool').content[0];
    expect(output.value).toContainEqual(expect.objectContaining({ type: 'file', mediaType: 'image/png' }));
  });

  it('reports progress', async () => {
    const { progress, results } = await use(plugin, [
      ['all__trigger-long-running-operation', { duration: 0.1, steps: 2 }],
    ]);
    expect(progress).toEqual([1, 2].map((progress) => ({ progress, total: 2 })));
    expect(results).toEqual([ok('completed')]);
  });

  it('lists and reads resources', async () => {
    const { results } = await use(plugin, [
      ['all__list_resources'],
      ['all__read_resource', { uri: 'demo://resource/dynamic/text/1' }],
    ]);
    expect(results).toEqual([ok('demo://resource/dynamic/text/{resourceId}'), ok('Resource 1')]);
  });

  it('has its form answered by onElicit', async () => {
    expect((await use(plugin, [['all__trigger-elicitation-request']])).results).toEqual([ok('Ada')]);
  });
});

describe('server-filesystem', () => {
  it('writes, reads and refuses, from a .mcp.json', async () => {
    const dir = scratch();
    const files = { command: bin('mcp-server-filesystem'), args: ['.'] };
    writeFileSync(join(dir, '.mcp.json'), JSON.stringify({ mcpServers: { files } }));
    writeFileSync(join(dir, 'dot.png'), png(2, 2));
    const path = join(dir, 'a.txt');
    const { results } = await use(await connect(await loadMcpConfig(join(dir, '.mcp.json'))), [
      ['files__write_file', { path, content: 'Grüße' }],
      ['files__read_text_file', { path }],
      ['files__read_text_file', { path: join(dir, 'missing.txt') }],
      ['files__read_media_file', { path: join(dir, 'dot.png') }],
    ]);
    expect(readFileSync(path, 'utf8')).toBe('Grüße');
    expect(results.slice(1)).toEqual([
      { status: 'ok', text: 'Grüße' },
      { status: 'error', text: expect.stringContaining('ENOENT') },
      { status: 'ok', text: [expect.objectContaining({ type: 'file', mediaType: 'image/png' })] },
    ]);
  });

  it.each([
    [false, 'files__list_directory'],
    [true, 'files__write_file'],
  ])('with trustHints %s the first call to need approval is %s', async (trustHints, toolName) => {
    const dir = scratch();
    const plugin = await connect({ files: { command: bin('mcp-server-filesystem'), args: [dir], trustHints } });
    const calls = [
      ['files__list_directory', { path: dir }],
      ['files__write_file', { path: join(dir, 'a.txt'), content: '' }],
    ];
    const { pending } = await use(plugin, calls, { autonomy: 'ask' });
    expect(pending).toMatchObject([{ toolName, effects: [{ kind: 'write' }] }]);
    expect(existsSync(join(dir, 'a.txt'))).toBe(false);
  });
});
