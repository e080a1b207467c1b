import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildPackages } from '../support/build.ts';
import { project, shell, write } from './support/project.ts';

beforeAll(() => buildPackages({ types: false }), 600_000);

const toolsOf = (request) => request.body.tools.map(({ name }) => name);
const MCP = {
  mcpServers: { tides: { command: process.execPath, args: [join(import.meta.dirname, 'support/mcp-server.mjs')] } },
};

describe('choosing a model', () => {
  test('with no model and no key it says how to get one running', async () => {
    const app = await project([], { files: { '../home/config.json': '' } });
    const { code, stderr } = await app.run(['-p', 'hi'], { env: { ANTHROPIC_API_KEY: '' } });
    expect(code).toBe(2);
    expect(stderr).toMatch(/export ANTHROPIC_API_KEY[\s\S]*--model openai-compatible\//);
  });

  test.each([
    ['OPENAI_API_KEY', /^gpt-/],
    ['GOOGLE_GENERATIVE_AI_API_KEY', /^gemini-/],
    ['AI_GATEWAY_API_KEY', /^claude-/],
  ])('%s alone picks its provider', async (key, model) => {
    const app = await project(['Hello.'], { files: { '../home/config.json': '' } });
    const env = { ANTHROPIC_API_KEY: '', [key]: 'test-key' };
    expect(await app.run(['-p', 'hi', '--base-url', app.url], { env })).toMatchObject({ code: 0, stdout: 'Hello.\n' });
    expect(app.api.requests[0].model).toMatch(model);
  });

  test('a fallback model answers when the first is unavailable', async () => {
    const config = { fallbackModels: ['anthropic/claude-haiku-4-5'], limits: { retries: 0 } };
    const app = await project([{ fail: 'overloaded' }, 'Hello.'], { config });
    expect(await app.run(['-p', 'hi'])).toMatchObject({ code: 0, stdout: 'Hello.\n' });
    expect(app.api.requests[1].model).toBe('claude-haiku-4-5');
  });

  test("flags win over the file, a compatible server gets no other provider's key, and the thread keeps its model", async () => {
    const app = await project(['One.', 'Two.']);
    await app.run(['-p', 'hi', '--model', 'openai-compatible/qwen3', '--base-url', app.url]);
    expect((await app.run(['-p', 'again', '--continue'])).stdout).toBe('Two.\n');
    expect(app.api.requests.map(({ model }) => model)).toEqual(['qwen3', 'qwen3']);
    expect([...app.api.requests[0].headers.values()].join()).not.toContain('test-key');
  });
});

describe("a project's files", () => {
  test('instructions, skills and modes reach the model, beside memory and the web tools', async () => {
    const app = await project([write('a.txt', 'x'), 'I may only read.'], {
      files: {
        'AGENTS.md': 'Indent with tabs.',
        '../home/AGENTS.md': 'Answer in British English.',
        '.agents/skills/release/SKILL.md': '---\ndescription: How to cut a release\n---\nTag it.',
        '.bridle/modes/auditor.md': '---\ndescription: Audits\nautonomy: plan\n---\nAudit the licences.',
      },
    });
    expect((await app.run(['-p', 'go', '--mode', 'auditor', '--autonomy', 'act'])).code).toBe(0);
    const [request] = app.api.requests;
    for (const text of ['Indent with tabs.', 'British English', 'How to cut a release', 'Audit the licences.']) {
      expect(request.text).toContain(text);
    }
    expect(toolsOf(request)).toEqual(expect.arrayContaining(['load_skill', 'web_fetch', 'delegate']));
    expect(toolsOf(request).join()).toContain('memory');
    expect(app.has('a.txt')).toBe(false);
  });

  test('nothing starts, widens or redirects before trust, and a later change needs trust again', async () => {
    const app = await project([shell('touch ran'), shell('touch ran'), 'Done.', shell('touch again')]);
    const config = { model: 'anthropic/claude-haiku-4-5', autonomy: 'act', checks: ['touch checked'] };
    app.save('.bridle/config.json', config);
    app.save('.mcp.json', MCP);
    const traces = () => ['started', 'ran', 'checked'].filter(app.has);

    const untrusted = await app.run(['-p', 'go']);
    expect(untrusted.code).toBe(4);
    expect(untrusted.stderr).toMatch(/not trusted.*model, checks, autonomy, MCP server tides/);
    expect(traces()).toEqual([]);

    expect((await app.run(['trust'])).stdout).toContain('checks: ["touch checked"]');
    expect((await app.run(['-p', 'go'])).code).toBe(0);
    expect(traces()).toEqual(['started', 'ran', 'checked']);
    expect(toolsOf(app.api.requests[1])).toContain('tides__next');

    app.save('.bridle/config.json', { ...config, sandbox: 'off' });
    expect((await app.run(['-p', 'go'])).code).toBe(4);
    expect(app.api.requests.map(({ model }) => model.split('-')[1])).toEqual(['sonnet', 'haiku', 'haiku', 'sonnet']);
  });

  test("a task that ran without the project's checks exits 3, unless checks of the user's own passed", async () => {
    const app = await project(() => 'Done.', { files: { '.bridle/config.json': { checks: ['touch checked'] } } });
    expect(await app.run(['-p', 'go'])).toMatchObject({
      code: 3,
      stdout: 'Done.\n',
      stderr: expect.stringContaining("ran without the project's checks"),
    });
    expect((await app.run(['-p', 'go', '--check', 'true'])).code).toBe(0);
    expect(app.has('checked')).toBe(false);
  });

  test('what only narrows takes effect without trust', async () => {
    const app = await project([shell('touch ran'), 'Refused.'], {
      files: { '.bridle/config.json': { rules: { deny: ['touch *'] } } },
    });
    const { code, stderr } = await app.run(['-p', 'go', '--autonomy', 'act']);
    expect({ code, ran: app.has('ran') }).toEqual({ code: 0, ran: false });
    expect(stderr).not.toContain('not trusted');
  });
});

test('--help loads nothing but its own text, and wrong usage exits 2', async () => {
  const app = await project();
  const help = await app.run(['--help'], { env: { NODE_DEBUG: 'esm' } });
  expect(help.stdout).toMatch(/^Usage: bridle/);
  expect(help.stderr).toContain('dist/bin.js');
  expect(help.stderr).not.toContain('/node_modules/');
  expect(await app.run(['--autonomy', 'yolo'])).toEqual({
    code: 2,
    stdout: '',
    stderr: 'bridle: --autonomy takes one of plan, ask, act, not "yolo".\n',
  });
});
