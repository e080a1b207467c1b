import { join } from 'node:path';
import { expect, test } from 'vitest';
import { familiesOf } from '../../packages/cli/src/approvals/command-families.ts';
import { parseArguments } from '../../packages/cli/src/arguments.ts';
import { readLayer } from '../../packages/cli/src/setup/layer.ts';
import { findTestCommand } from '../../packages/cli/src/setup/test-command.ts';
import { folder } from '../../packages/conventions/test/support.ts';

test.each([
  ['npm run build -- --watch', ['npm run *']],
  ['git add -A && git commit -m "Fix it"', ['git add *', 'git commit *']],
  ['cd api && python3 -m pytest tests/*.py -q 2>&1 | grep -v ok | tail -n 20', ['python3 -m pytest *']],
  ['cargo test 2>/dev/null', ['cargo test *']],
])('"always" on %j offers %j', (line, families) => {
  expect(familiesOf(line)).toEqual(families);
});

test.each([
  ...['python a.py', 'node -e 1', 'npx cowsay', 'bash -c "npm test"', 'git push', 'git -c a=b status', 'rm -r a'],
  ...[
    'npm test; rm a',
    'npm test $(rm a)',
    'npm test "`rm a`"',
    'npm test > a',
    'A=1 npm test',
    'npm test &',
    '(npm test)',
  ],
  ...['npm test | sh', 'npm test | cat ~/a', 'npm test | grep a b', 'cd .. && npm test', 'cd / && npm test', 'cd a'],
  ...['npm run env -- sh -c a', 'npm run -s env sh', 'yarn run node -e 1'],
  ...['go test -exec sh', 'make test SHELL=a', 'node --test --import=data:a', 'npm test "', ''],
])('"always" on %j covers that command alone', (line) => {
  expect(familiesOf(line)).toBeUndefined();
});

const manifest = (script) => JSON.stringify({ scripts: { test: script } });

test.each([
  [{ 'package.json': `\uFEFF${manifest('jest')}` }, 'npm test'],
  [{ 'package.json': manifest('jest'), 'pnpm-lock.yaml': '' }, 'pnpm test'],
  [{ 'package.json': manifest('echo "Error: no test specified" && exit 1') }, undefined],
  [{ 'package.json': manifest('jest --watch') }, undefined],
  [{ 'package.json': '{', 'go.mod': '' }, 'go test ./...'],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' }, 'uv run pytest'],
  [{ Makefile: 'all:\r\ntest: all\r\n' }, 'make test'],
])('the test command of %j is %j', (files, command) => {
  expect(findTestCommand([folder(files)])).toBe(command);
});

test("the project's protected files are the same ones when seen from a subfolder", async () => {
  const protect = [
    'pkg/api/test/**',
    'pkg/*/package.json',
    'pkg/web/**',
    '**/*.snap',
    '!pkg/api/test/a',
    '*.md',
    'pkg',
  ];
  const top = folder({ '.bridle/config.json': JSON.stringify({ protect }) });
  const { untrusted } = await readLayer(top, join(top, 'pkg/api'), {}, {}, () => {});
  expect(untrusted.config.protect).toEqual(['test/**', 'package.json', '**/*.snap', '!test/a', '**']);
});

test('plain arguments are a prompt, unless they are a slip for a subcommand', () => {
  expect(parseArguments(['-c', '-m', 'a/b', 'fix', 'it'])).toMatchObject({
    continue: true,
    model: 'a/b',
    opening: 'fix it',
  });
  expect(() => parseArguments(['thread'])).toThrow('Did you mean "bridle threads"?');
  expect(() => parseArguments(['-p', 'fix', 'it'])).toThrow('Unexpected argument "it"');
});
