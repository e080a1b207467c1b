import { join } from 'node:path';
import { loadPermissions, permissionRules, skills } from '@bridle/conventions';
import { tool } from '@bridle/core';
import { workspace } from '@bridle/workspace';
import { expect, it, onTestFinished } from 'vitest';
import { sample } from '../../../test/support/system.ts';
import { agentWith, calling, drive, folder, SAVED } from './support.ts';

const FILES = { 'secrets/key.txt': 'hunter2', 'src/a.pem': 'hunter2', 'src/a.ts': 'code', 'node_modules/a.pem': '' };
const load = (text, files = {}) =>
  loadPermissions(join(folder({ '.claude/settings.json': text, ...files }), '.claude/settings.json'));
const shell = (command) => ['shell', { command }];
const write = (path) => ['write_file', { path, content: '' }];
const stub = (effects) => tool({ inputSchema: { type: 'object' }, effects, execute: () => 'ran' });
const tools = { web_fetch: stub('network'), db__query: stub('write'), delegate: stub([]) };

async function attempt(permissions, call, autonomy) {
  const { rules } = await load(JSON.stringify({ permissions }), FILES);
  const root = rules[0].base;
  const guard = permissionRules(rules);
  const ws = workspace({ root, sandbox: 'off', rules: guard.commandRules, denyRead: await guard.hiddenPaths(root) });
  onTestFinished(() => ws.close());
  const { status, results } = await drive(agentWith(ws, guard).with({ tools }), calling(call), { autonomy });
  return status === 'waiting' ? { status } : results[0];
}

it.each(
  sample([
    ['Bash(touch:*)', shell('cd src && /usr/bin/touch x'), shell('echo touch')],
    ['Bash(touch\u00a0*)', shell('touch x'), shell('echo touch')],
    ['Bash(echo test:*)', shell('echo test:unit'), shell('echo other')],
    ['Bash(*--force*)', shell('echo a --force-with-lease'), shell('echo a')],
    ['Bash(echo * | cat)', shell('true; echo a|cat'), shell('echo a')],
    ['Bash', shell('true'), write('x')],
    ['Edit(/src/**)', write('src/new/b.ts'), write('lib/src/b.ts')],
    ['Edit(*.lock)', shell('echo > src/A.LOCK'), write('lock')],
    ['Write(./src/a.ts)', write('src/../src/a.ts'), write('a.ts')],
    ['Read(*.key)', write('deep/new.key'), write('key')],
    ['Read(node_modules/**)', shell('cat "node_modules/a.pem"'), shell('echo node')],
    [
      'WebFetch(domain:*.a.test)',
      ['web_fetch', { url: 'https://X.a.test./' }],
      ['web_fetch', { url: 'https://b.test/x.a.test' }],
    ],
    ['Read(node_modules/a.*)', ['shell', { command: 'cat a.pem', cwd: 'node_modules' }], shell('echo a.pem')],
    ['mcp__db', ['db__query', {}], write('x')],
    ['mcp__db__query(drop *)', ['db__query', {}], write('x')],
    ['Task(Reviewer)', ['delegate', { agent: 'reviewer' }], ['delegate', { agent: 'planner' }]],
  ]),
)('%j denies %j and not %j', async (rule, covered, other) => {
  expect((await attempt({ deny: [rule], allow: ['*'] }, covered, 'act')).status).toBe('denied');
  expect((await attempt({ deny: [rule] }, other, 'act')).status).toBe('ok');
});

it.each([
  ['Bash(touch a:*)', shell('touch a b'), shell('touch a && touch b')],
  ['Bash(touch a && touch b)', shell('touch a && touch b'), shell('touch a && touch b c')],
  ['Edit(src/**)', write('src/b.ts'), write('b.ts')],
  ['Edit', write('b.ts'), write('.mcp.json')],
  [
    'WebFetch(domain:a.test)',
    ['web_fetch', { url: 'https://a.test/' }],
    ['web_fetch', { url: 'https://a.test@b.test/' }],
  ],
])('%j allows %j and not %j', async (rule, covered, other) => {
  expect((await attempt({ allow: [rule] }, covered, 'ask')).status).toBe('ok');
  expect((await attempt({ allow: [rule] }, other, 'ask')).status).toBe('waiting');
});

it('an ask rule asks in act, whatever allows the call', async () => {
  expect((await attempt({ ask: ['Edit(src/**)'], allow: ['Edit'] }, write('src/b'), 'act')).status).toBe('waiting');
});

it('what may not be read is not read, nor found by a search, but what builds need stays in place', async () => {
  const deny = ['Read(./secrets/**)', 'Read(**/*.pem)', 'Read(./node_modules/**)'];
  expect((await attempt({ deny }, ['read_file', { path: 'secrets/key.txt' }])).text).not.toContain('hunter2');
  expect((await attempt({ deny }, ['grep', { pattern: 'hunter2|code' }])).text).toMatch(/^src\/a\.ts\S*\s*code\s*$/);
  const { rules } = await load(JSON.stringify({ permissions: { deny } }), FILES);
  const root = rules[0].base;
  expect(await permissionRules(rules).hiddenPaths(root)).toEqual([join(root, 'secrets'), join(root, 'src/a.pem')]);
});

const SETTINGS = `{
  "$schema": "x", // a comment
  "hooks": {},
  "permissions": {
    "deny": ["Bash(rm *)"], "allow": ["Bash(a | b *)"], "deny": "WebSearch", "ask": ["Bsh(ls)"],
    "defaultMode": "Plan ", "additionalDirectories": ["src", "gone"],
  }
}
`;

it.each(Object.entries(SAVED))('settings saved with %s give their rules, and name the rest', async (_, save) => {
  expect(await load(save(SETTINGS), FILES)).toMatchObject({
    rules: [{ text: 'Bash(rm *)' }, { text: 'WebSearch' }, { text: 'Bsh(ls)' }],
    autonomy: 'plan',
    extraRoots: [expect.stringMatching(/\/src$/)],
    ignored: ['hooks', 'the allow rule "Bash(a | b *)"', 'the ask rule "Bsh(ls)"'],
  });
});

it.each([
  ['{\n"permissions": {', /settings\.json: line 2 is not valid JSON/],
  ['{"permissions": {"deny": ["Bash(rm"]}}', /the deny rule "Bash\(rm" cannot be read: write it as/],
  ['{"permissions": {"deny": [1]}}', /permissions\.deny must be a list of strings/],
  ['{"permissions": []}', /permissions must be an object/],
])('%j is refused, since a protection would be lost', async (text, message) => {
  await expect(load(text)).rejects.toMatchObject({ code: 'invalid-option', message: expect.stringMatching(message) });
});

it("a Read rule covers a skill's files too", async () => {
  const root = folder({ '.claude/skills/a/SKILL.md': 'Use it.', '.claude/skills/a/keys.json': 'hunter2' });
  const guard = permissionRules([{ decision: 'deny', text: 'Read(keys.json)', base: root }]);
  const steps = calling(['load_skill', { name: 'a' }], ['load_skill', { name: 'a', file: 'keys.json' }]);
  const { results } = await drive(agentWith(guard, skills({ root })), steps);
  expect(results.map(({ status }) => status)).toEqual(['ok', 'denied']);
});
