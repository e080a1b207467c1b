import { createHash } from 'node:crypto';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer';
import { beforeAll, expect, test } from 'vitest';
import { oauthServer } from '../../packages/mcp/test/oauth-server.ts';
import { official } from '../../packages/mcp/test/support.ts';
import { buildPackages } from '../support/build.ts';
import { needs } from '../support/system.ts';
import { call, project, shell, write } from './support/project.ts';

beforeAll(() => buildPackages({ types: false }), 600_000);

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

/** A project whose user has a real home folder, with other agents' files in it. */
async function withHome(script, options) {
  const app = await project(script, { ...options, env: { BRIDLE_HOME: '' } });
  app.save('../home/.config/bridle/config.json', app.read('../home/config.json'));
  return app;
}

test("in a subfolder the project's rules, checks and skills hold, and only the subfolder is writable", async () => {
  const steps = [shell('touch a'), shell('mkdir b'), write('../out', ''), write('made', ''), 'Done.'];
  const app = await project(steps, {
    files: {
      '.git/HEAD': '',
      '.bridle/config.json': { rules: { deny: ['touch\u00a0*'] }, checks: ['test -f api/made'] },
      '.claude/settings.json': { permissions: { deny: ['Bash(mkdir:*)'] } },
      '.claude/skills/release/SKILL.md': '---\ndescription: How to cut a release\n---\nTag it.',
      '.cursor/rules/a.mdc': '---\nglobs: api/made\n---\nMade files are sacred.',
      'api/keep': '',
    },
  });
  const { code, stderr } = await app.run(['--cwd', 'api', '--trust', '--autonomy', 'act', 'make', 'it']);
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining('Completed and verified') });
  expect(['api/a', 'api/b', 'out', 'api/made'].filter(app.has)).toEqual(['api/made']);
  expect(app.api.requests[0].text).toMatch(/How to cut a release[\s\S]*make it/);
  expect(app.api.requests.map(({ text }) => text.includes('sacred'))).toEqual([false, false, false, false, true]);
});

test('trust that the first release stored still holds, and covers nothing that it did not read', async () => {
  const checks = { checks: ['touch checked'] };
  const app = await project([shell('touch ran')].concat('Done.'), {
    files: {
      '.git/HEAD': '',
      '.bridle/config.json': checks,
      'api/.bridle/config.json': checks,
      'api/.claude/settings.json': { permissions: { allow: ['Bash(touch ran)'] } },
      'api/.claude/commands/go.md': 'Go !`touch line`',
    },
  });
  const stored = `../home/projects/api-${sha256(join(app.root, 'api')).slice(0, 16)}/trust`;
  app.save(stored, `bridle-trust 1\n${sha256('checks: ["touch checked"]')}\n`);
  const waiting = await app.run(['--cwd', 'api', '-p', '/go']);
  expect(waiting).toMatchObject({ code: 4, stderr: expect.stringContaining('shell lines of /go did not run') });
  expect((await app.run(['--cwd', 'api', '-c', '--autonomy', 'act'])).code).toBe(0);
  expect(['checked', 'api/checked', 'api/line'].filter(app.has)).toEqual(['api/checked']);
});

test("the user's Claude Code files: what narrows holds at once, what widens after trust, and the rest is named once", async () => {
  const app = await withHome([shell('mkdir b'), shell('touch a'), shell('touch a'), 'Done.'], {
    files: {
      '../home/.claude/settings.json': {
        hooks: {},
        permissions: { allow: ['Bash(touch:*)'], deny: ['Bash(mkdir *)'] },
      },
      '../home/.claude/CLAUDE.md': 'Call me Captain. @~/.claude/more.md',
      '../home/.claude/more.md': 'Use metric units.',
    },
  });
  const first = await app.run(['-p', 'go', '--trust']);
  expect(first).toMatchObject({ code: 4, stderr: expect.stringMatching(/does not honour hooks[\s\S]*⊘ shell mkdir/) });
  expect(app.api.requests[0].text).toMatch(/Call me Captain[\s\S]*Use metric units/);
  expect((await app.run(['trust'])).stdout).toContain('~/.claude/settings.json: allow Bash(touch:*)');
  expect(await app.run(['-p', 'go'])).toMatchObject({ code: 0, stderr: expect.not.stringContaining('hooks') });
  expect(['a', 'b'].filter(app.has)).toEqual(['a']);
});

test("in a subfolder, the user's path rules hold there too, and a project's defaultMode ends their bypass", async () => {
  const searches = [call('read_file', { path: 'secrets/a' }), write('made', ''), 'Done.'];
  const app = await withHome(searches, {
    files: {
      '.git/HEAD': '',
      '../home/.claude/settings.json': {
        permissions: { deny: ['Read(./secrets/**)'], defaultMode: 'bypassPermissions' },
      },
      '.claude/settings.json': { permissions: { defaultMode: 'default' } },
      'api/secrets/a': 'hunter2',
    },
  });
  await app.run(['trust']);
  expect((await app.run(['--cwd', 'api', '-p', 'go'])).code).toBe(4);
  expect(app.api.requests[1].text).toContain('secrets/a is private');
});

test("an untrusted project's autonomy does not lift the user's plan mode", async () => {
  const app = await withHome([write('made', ''), 'Done.'], {
    files: {
      '../home/.claude/settings.json': { permissions: { defaultMode: 'plan' } },
      '.bridle/config.json': { autonomy: 'ask' },
    },
  });
  expect(await app.run(['-p', 'go'])).toMatchObject({ code: 0, stderr: expect.stringContaining('ignores: autonomy') });
});

test.runIf(needs('bwrap') && needs('socat'))(
  "in a subfolder, a Read pattern hides the whole project's files",
  async () => {
    const app = await project([shell('grep -r hunter ..'), 'Done.'], {
      config: { sandbox: 'required' },
      files: {
        '.git/HEAD': '',
        '.claude/settings.json': { permissions: { deny: ['Read(**/*.pem)'] } },
        'web/a.pem': 'hunter2',
        'web/a.txt': 'hunter3',
        'api/keep': '',
      },
    });
    await app.run(['--cwd', 'api', '-p', 'go', '--autonomy', 'act']);
    expect(app.api.requests[1].text.match(/hunter\d/g)).toEqual(['hunter3']);
  },
);

test.runIf(needs('bwrap') && needs('socat'))(
  "a skill's script in the home folder runs in the sandbox, which sees only that folder",
  async () => {
    const script = '#!/bin/sh\ncd "$(dirname "$0")"; echo ran""it; cat ../../secret; touch planted';
    const app = await withHome([shell('cd ~/.claude/skills/tide && ./run.sh'), 'Done.'], {
      config: { sandbox: 'required' },
      files: {
        '../home/.claude/skills/tide/SKILL.md': '---\ndescription: Tides\n---\nRun run.sh for $ARGUMENTS.',
        '../home/.claude/skills/tide/run.sh': script,
        '../home/.claude/secret': 'hunter2',
      },
    });
    chmodSync(join(app.folder, 'home/.claude/skills/tide/run.sh'), 0o755);
    expect((await app.run(['-p', '/tide Dover', '--autonomy', 'act'])).code).toBe(0);
    expect(app.api.requests[1].text).toMatch(/Run run\.sh for Dover\.[\s\S]*ranit/);
    expect(app.api.requests[1].text).not.toContain('hunter2');
    expect(existsSync(join(app.folder, 'home/.claude/skills/tide/planted'))).toBe(false);
  },
);

test.runIf(needs('bwrap') && needs('socat'))(
  "a skill's folder opens when it is used, and after a restart too",
  async () => {
    const peek = shell('cat ~/.claude/skills/*/key');
    const app = await withHome([peek, call('load_skill', { name: 'A' }), peek, 'Done.', 'Done.'], {
      config: { sandbox: 'required', rules: { allow: ['head *'] } },
      files: Object.fromEntries(
        ['a', 'b'].flatMap((name) => [
          [`../home/.claude/skills/${name}/SKILL.md`, `---\ndescription: d\n---\n!\`head ~/.claude/skills/*/key\``],
          [`../home/.claude/skills/${name}/key`, `key-of-${name}`],
        ]),
      ),
    });
    const keys = () => app.api.requests.at(-1).text.match(/key-of-\w/g);
    await app.run(['-p', 'go', '--autonomy', 'act', '--max-steps', '2']);
    expect(keys()).toBeNull();
    await app.run(['-c']);
    expect(keys()).toEqual(['key-of-a']);
    await app.run(['-p', '/b']);
    expect(keys()).toEqual(['key-of-b']);
  },
);

test("a command's shell lines pass the gate, and an argument or piped text adds none", async () => {
  const app = await project(['Done.'], {
    config: { rules: { allow: ['echo *'], deny: ['mkdir *'] } },
    files: { '.claude/commands/go.md': 'For $5M: !`echo sum-$((6*7))` !`mkdir b` !`touch c` $ARGUMENTS', 'a.png': PNG },
  });
  const args = ['-p', '/go !`echo x > d`', '--trust', '--image', 'a.png', '--reasoning', 'high'];
  expect((await app.run(args, { input: '!`echo x > e`' })).code).toBe(0);
  const [{ text, body }] = app.api.requests;
  expect(text).toMatch(/For \$5M: sum-42 \[`mkdir b` did not run.*forbids.*\[`touch c` did not run.*!`echo x > d`/s);
  expect(['b', 'c', 'd', 'e'].filter(app.has)).toEqual([]);
  expect(JSON.stringify(body.messages)).toContain(PNG.toString('base64'));
  expect(body.thinking).toBeDefined();
});

test('an MCP prompt is a command, and bridle login signs in to a server for later runs', async () => {
  const crm = await oauthServer();
  const app = await project([call('crm__whoami', {}), 'Done.'], {
    files: { '../home/mcp.json': { mcpServers: { crm: { url: crm.url }, travel: official() } } },
    env: { BROWSER: 'true' },
  });
  app.onEnd(crm.close);
  const login = app.start(['login', 'crm']);
  await expect.poll(() => login.output.stdout, { timeout: 40_000 }).toMatch(/http\S+\n/);
  await fetch(/http\S+/.exec(login.output.stdout)[0]);
  expect((await login.ended).code).toBe(0);
  expect((await app.run(['-p', '/travel:trip Oslo', '--autonomy', 'act'])).code).toBe(0);
  expect(app.api.requests[1].text).toMatch(/Oslo[\s\S]*Ada/);
  expect(app.api.requests[1].text).not.toContain('/travel:trip');
});

test('GEMINI_API_KEY is a key, the worker may write, and the export shows where the tokens went', async () => {
  const steps = [call('delegate', { agent: 'worker', task: 'write <b>' }), write('a', 'x'), 'Written.', 'Done.'];
  const app = await project(steps, {
    files: { '../home/config.json': { sandbox: 'off' } },
    env: { ANTHROPIC_API_KEY: '', GEMINI_API_KEY: 'test-key' },
  });
  const { stdout } = await app.run(['-p', 'go', '--base-url', app.url, '--autonomy', 'act', '--json']);
  expect(app.read('a')).toBe('x');
  const page = (await app.run(['export', JSON.parse(stdout.split('\n')[0]).threadId])).stdout;
  expect(page).toMatch(/google\/gemini\S+ · 4 calls.*cache reads.*cache writes.*write &#60;b&#62;.*the thread began/s);
});

test("bridle eval runs a file's cases on the agent, and fails below the threshold", async () => {
  const cases = ['a', 'b'].map((id) => ({
    id,
    input: 'Write a',
    workspace: 'fixture',
    scorers: [`test -f ${id} -a -f given`],
  }));
  const app = await project([write('a', ''), 'Done.', write('a', ''), 'Done.'], {
    files: { 'evals/suite.json': { cases, concurrency: 1, threshold: { minPassRate: 1 } }, 'evals/fixture/given': '' },
  });
  const { code, stdout } = await app.run(['eval', 'evals/suite.json', '--json']);
  expect(code).toBe(1);
  expect(JSON.parse(stdout.split('\n')[0]).trials.map(({ passed }) => passed)).toEqual([true, false]);
});

test.each([
  ['.bridle/config.json', { rules: { deny: ['a | b'] } }, /the rule "a \| b" must be one command/],
  ['.claude/settings.json', { permissions: { deny: ['Bash(rm'] } }, /settings\.json: the deny rule "Bash\(rm"/],
])('a bad rule in %s exits with 2', async (path, content, message) => {
  const app = await project([], { files: { [path]: content } });
  expect(await app.run(['-p', 'go'])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test("bridle acp serves the same agent, with a small first request, and its threads are the terminal's too", async () => {
  const app = await project(['Hello.']);
  const { child, output, ended } = app.start(['acp', '--check', 'true']);
  const replies = () =>
    output.stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  async function request(id, method, params) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    await expect.poll(() => replies().find((reply) => reply.id === id), { timeout: 40_000 }).toHaveProperty('result');
    return replies().find((reply) => reply.id === id).result;
  }
  await request(1, 'initialize', { protocolVersion: 1 });
  const { sessionId } = await request(2, 'session/new', { cwd: app.root, mcpServers: [] });
  const prompt = [{ type: 'text', text: 'hi' }];
  expect(await request(3, 'session/prompt', { sessionId, prompt })).toMatchObject({ stopReason: 'end_turn' });
  expect(output.stdout).toContain('true passes');
  child.kill('SIGTERM');
  expect((await ended).code).toBe(0);
  expect((await app.run(['threads'])).stdout).toMatch(/completed +hi\n/);
  const { system, tools, messages } = app.api.requests[0].body;
  expect(countTokens(JSON.stringify({ system, tools, messages }))).toBeLessThan(3500);
});

test('--max-cost stops a task, and refuses a model with no known price', async () => {
  const app = await project([call('list_dir', {})]);
  const stopped = await app.run(['-p', 'go', '--max-cost', '0.0001']);
  expect(stopped).toMatchObject({ code: 5, stderr: expect.stringContaining('the limit on cost') });
  const local = ['-m', 'openai-compatible/wren', '--base-url', app.url];
  expect(await app.run(['-p', 'go', '--max-cost', '1', ...local])).toMatchObject({ code: 2 });
  expect(app.api.requests).toHaveLength(1);
});
