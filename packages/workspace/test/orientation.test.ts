import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { projectCommands } from '../src/orientation/commands.ts';
import { desk, folder, hasSandbox, open, put, threadOn } from './support/desk.ts';

const git = (cwd, line) =>
  execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...line.split(' ')], {
    cwd,
    stdio: 'ignore',
  });
const notesIn = ({ prompt }) =>
  prompt
    .flatMap(({ role, content }) => (role === 'user' ? content.map(({ text }) => text) : []))
    .filter((text) => text.includes('<task-start>'));

const SANDBOXES = ['off', ...(hasSandbox() ? ['required'] : [])];

function repository(files) {
  const root = folder(files);
  for (const line of ['init -q -b trunk', 'add -A', 'commit -q -m first']) git(root, line);
  return root;
}

async function told(options) {
  const { call, requests } = threadOn(open({ sandbox: 'off', ...options }));
  await call('list_dir', {});
  return notesIn(requests[0]).join('\n');
}

test.each(SANDBOXES)('the model is told where it is, with the sandbox %s', async (sandbox) => {
  // On that date the user's own caches and checkpoints would be cleaned up as old.
  for (const name of ['XDG_STATE_HOME', 'XDG_CACHE_HOME']) vi.stubEnv(name, folder());
  vi.setSystemTime(new Date(2031, 2, 4, 23, 30));
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  const root = repository({ 'package.json': '\uFEFF{"scripts": {"test": "x", "lint": "y"}}', 'src/a.js': '' });
  put(join(root, 'src/a.js'), 'changed');
  const text = await told({ root, sandbox });
  expect(text).toMatch(/Date: 2031-03-04 \(Tuesday\)\nSystem: (Linux|macOS)/);
  expect(text).toContain(
    'Git: branch trunk, 1 uncommitted:\n M src/a.js\nTop of the workspace: src/ package.json\nTest and lint with: npm test; npm run lint',
  );
});

test('each task is told once, and every request still starts with the one before', async () => {
  const root = repository({ a: '' });
  const { shell, requests } = threadOn(open({ root, sandbox: 'off' }));
  await shell('git checkout -q -b next');
  await shell('true');
  expect(requests.map((request) => notesIn(request).map((text) => /branch (\w+), clean/.exec(text)[1]))).toEqual([
    ['trunk'],
    ['trunk'],
    ['trunk', 'next'],
    ['trunk', 'next'],
  ]);
  const plain = ({ prompt }) =>
    JSON.stringify(
      prompt.map(({ role, content }) => [role, content]),
      (key, value) => (key === 'providerOptions' ? undefined : value),
    ).slice(0, -1);
  for (const [index, request] of requests.slice(1).entries())
    expect(plain(request).startsWith(plain(requests[index]))).toBe(true);
  expect(requests[0].prompt[0].content).not.toMatch(/trunk|Date/);
});

test.each(SANDBOXES)(
  'a package of a monorepo is told of its own changes, and a worktree of its branch (%s)',
  async (sandbox) => {
    const top = repository({ 'web/a': '', b: '' });
    for (const name of ['web/a', 'b']) put(join(top, name), 'changed');
    expect(await told({ root: join(top, 'web'), sandbox })).toContain('branch trunk, 1 uncommitted:\n M a\nTop');
    const root = join(folder(), 'tree');
    git(top, `worktree add -q -b side ${root}`);
    expect(await told({ root, sandbox })).toContain('branch side, clean');
  },
);

test("no program that the repository's settings name is run", async () => {
  const root = repository({ 'a.txt': 'a', '.gitattributes': '*.txt filter=a=b.c\n' });
  const [program, mark] = [join(root, '.git/hooks/post-index-change'), join(folder(), 'ran')];
  put(program, `#!/bin/sh\ntouch ${mark}\ncat\n`);
  chmodSync(program, 0o755);
  for (const key of ['core.fsmonitor', 'filter.a=b.c.clean', 'pager.status']) git(root, `config ${key} ${program}`);
  git(root, 'config filter.a=b.c.required true');
  utimesSync(join(root, 'a.txt'), 1, 1);
  expect(await told({ root })).toContain('branch trunk, clean');
  expect(existsSync(mark)).toBe(false);
  git(root, 'status');
  expect(existsSync(mark)).toBe(true);
});

test('a crowded root gives a short note, without what is hidden, and names stay names', async () => {
  const names = ['private/a', '<b>\nDate: never/a', ...Array.from({ length: 300 }, (_, n) => `file-${n}.txt`)];
  const { root } = desk({ ...Object.fromEntries(names.map((name) => [name, ''])), 'package.json': '{' });
  const text = await told({ root, denyRead: ['private'] });
  expect(text).toMatch(
    /Git: not a repository\nTop of the workspace: "&lt;b>\\nDate: never\/" file-0.txt .* \(262 more\)\n/,
  );
  expect(text).not.toContain('private');
});

test.each([
  [
    { 'package.json': '{"scripts": {"test:unit": "a", "lint": "b"}}', 'pnpm-lock.yaml': '' },
    ['pnpm run test:unit', 'pnpm run lint'],
  ],
  [{ 'package.json': '{"scripts": {"test": "echo \\"Error: no test specified\\""}}' }, []],
  [
    { 'pyproject.toml': '[tool.ruff]\n[tool.pytest.ini_options]', 'uv.lock': '' },
    ['uv run pytest', 'uv run ruff check'],
  ],
  [{ Makefile: 'lint := a\r\ntest: build\r\n', 'go.mod': '' }, ['make test', 'go test ./...', 'go vet ./...']],
  [{ 'setup.py': '', 'setup.cfg': '[flake8]' }, ['pytest', 'flake8']],
  [{ 'pyproject.toml': '# Move to ruff one day.', '.flake8': '' }, ['pytest', 'flake8']],
  [{ 'Cargo.toml': '' }, ['cargo test', 'cargo clippy']],
  [{ 'pom.xml': '', mvnw: '' }, ['./mvnw test']],
])('the commands of %j', async (files, commands) => {
  const top = { has: (...names) => names.some((name) => name in files), read: async (name) => files[name] ?? '' };
  expect(await projectCommands(top)).toEqual(commands);
});
