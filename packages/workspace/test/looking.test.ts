import { chownSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { readingCommands } from '../src/rules/reading.ts';
import { readScript } from '../src/rules/script.ts';
import { desk, folder, gitIn, hasSandbox, put } from './support/desk.ts';

afterEach(() => vi.unstubAllEnvs());

const asking = { sandbox: 'required', autonomy: 'ask' };

test.each([
  'ls -la src/*.ts 2>/dev/null | head -20',
  'cd src && grep -rn "a\\|b" . | sort | uniq -c; echo ---; wc -l < a',
  "sed -n '10,20p;/start/,/end/p' a; sed -e 's/a/b/g' -e 3d a; sed -n '/s/p' a",
  "find . -name '*.ts' -not -path './node_modules/*' -exec grep -l a {} \\; | xargs -n 1 wc -l",
  "awk -F: 'NR > 2 { print $1 }' a",
  'git -C src --no-pager log --oneline -5 && git diff HEAD~1 -- a && git branch -a && git stash list',
  'for f in src/*; do head -1 "$f"; done',
])('this only reads: %s', (command) => expect(readingCommands(readScript(command))).toBeDefined());

test.each([
  ...['ls > a', 'ls; touch a', 'ls $(touch a)', './ls', 'PATH=. ls', 'cat a | sh', 'cat a | tee b', 'npm test'],
  ...['sed -i s/a/b/ a', "sed -n 'w b' a", "sed 's/a/b/e' a", 'sort -o a a', 'uniq a b', 'rg --pre ./x a', 'tail -f a'],
  ...[
    'find . -delete',
    'find . -exec rm {} +',
    'ls | xargs rm',
    `awk '{ print > "b" }' a`,
    `awk 'BEGIN { system("a") }'`,
  ],
  ...[
    'git commit',
    'git branch new',
    'git branch -D a',
    'git stash',
    'git reflog drop main',
    'git tag v1',
    'git diff --output=a',
    'git -c a=b log',
  ],
])('this may do more: %s', (command) => expect(readingCommands(readScript(command))).toBeUndefined());

describe.runIf(hasSandbox())('in ask', () => {
  test('a command that only reads inside the roots runs unasked', async () => {
    const { root, shell } = desk({ 'src/a.ts': 'GET /api/users\n', '.env': 'KEY=secret' }, asking);
    gitIn(root)('init', '-q');
    expect(await shell("git status --short && cd src && grep -rn /api/ . | awk '{ print $2 }' | sort")).toEqual({
      status: 'ok',
      text: '?? src/\n/api/users\n[exit code 0]',
      asked: undefined,
    });
  });

  test.runIf(process.getuid() === 0)("git reads a repository that is another user's, as in a container", async () => {
    const { root, shell } = desk({ a: '' }, asking);
    gitIn(root)('init', '-q');
    chownSync(join(root, '.git'), 1000, 1000);
    expect(await shell('git status --short')).toEqual({ status: 'ok', text: '?? a\n[exit code 0]', asked: undefined });
  });

  test('one that names something outside, a .env file or the background asks', async () => {
    const outside = folder({ a: '' });
    const { root, step } = desk({ '.env': '' }, asking);
    symlinkSync(outside, join(root, 'link'));
    const commands = [
      'cat /etc/passwd',
      'ls ..',
      'cat link/a',
      'ls /etc/*.conf',
      'ls ~',
      'cat $HOME/a',
      'cd / && ls',
      'cat .env',
    ];
    const results = await step([
      ...commands.map((command) => ['shell', { command }]),
      ['shell', { command: 'ls', background: true }],
    ]);
    expect(results.map(({ status }) => status)).toEqual(Array(9).fill('denied'));
  });

  test("the host's rules and guards win, and with no sandbox it asks", async () => {
    const { ws, shell } = desk({}, { ...asking, rules: { ask: ['cat'], deny: ['ls'] } });
    expect([(await shell('cat a')).asked.reason, (await shell('ls', { approve: true })).status]).toEqual([
      expect.stringContaining('"cat"'),
      'denied',
    ]);
    const guard = {
      name: 'guard',
      beforeTool: ({ effects }) => (effects.some(({ kind }) => kind === 'exec') ? 'ask' : undefined),
    };
    const model = scriptedModel([{ calls: [{ toolName: 'shell', input: { command: 'pwd' } }] }]);
    expect((await createAgent({ model, plugins: [ws, guard], autonomy: 'ask' }).run('Go.')).status).toBe('waiting');
    expect((await desk({}, { autonomy: 'ask' }).shell('pwd')).status).toBe('denied');
  });

  test('a wrong guess can neither write, read outside, connect nor see a secret', async () => {
    const home = folder({ notes: 'secret' });
    vi.stubEnv('HOME', home);
    const deep = 'a/b/c/d/e/f/g/.env';
    const { root, call, shell } = desk({ a0: '1', [deep]: 'KEY=secret' }, { ...asking, env: { TOKEN: 'secret' } });
    const git = gitIn(root);
    git('init', '-q');
    git('add', 'a0');
    put(join(root, 'a0'), '2');
    const servers =
      'socat TCP-LISTEN:8000,fork "SYSTEM:echo secret" & socat -d -d UNIX-LISTEN:app.sock,fork "SYSTEM:echo secret"';
    const [id] = /bg-\w+/.exec((await call('shell', { command: servers, background: true }, { approve: true })).text);
    await call('shell_output', { id, wait_seconds: 30 });
    const tries = [
      'touch made',
      '(cd /tmp/bridle-*/tmp-* && touch made)',
      `cat ${home}/notes`,
      'cat /etc/passwd',
      `grep KEY ${deep}`,
      'printenv TOKEN',
    ];
    const connections = ['socat -u TCP:127.0.0.1:8000 -', 'socat -u UNIX-CONNECT:app.sock -'];
    put(
      join(root, 'tries.sh'),
      [...tries, ...connections].map((line) => `${line} 2>/dev/null || echo refused`).join('\n'),
    );
    git('config', 'diff.external', 'sh tries.sh');
    expect(await shell('git diff')).toEqual({
      status: 'ok',
      text: `${'refused\n'.repeat(8)}[exit code 0]`,
      asked: undefined,
    });
    expect(readdirSync(root)).not.toContain('made');
  });
});
