import { join } from 'node:path';
import { instructionFiles, projectFolders } from '@bridle/conventions';
import { workspace } from '@bridle/workspace';
import { expect, it } from 'vitest';
import { agentWith, calling, drive, folder, SAVED, textOf } from './support.ts';

const rules = ['.claude/rules', '.cursor/rules'];
const rule = (header, body) => `---\n${header}\n---\n${body}\n`;

/** What the model knows at first, and after reading each file in turn. */
async function reading(root, paths, options = { rules }) {
  const agent = agentWith(workspace({ root, sandbox: 'off' }), instructionFiles({ root, ...options }));
  const { requests, warnings } = await drive(agent, calling(...paths.map((path) => ['read_file', { path }])));
  expect(warnings).toEqual([]);
  return requests.map(({ prompt }) => textOf(prompt));
}

it('each kind of rule reaches the model when it should, and only if the host asks for rules', async () => {
  const root = folder({
    '.claude/rules/deep/plain.md': 'PLAIN',
    '.cursor/rules/always.mdc': rule('description:\nglobs: *.py\nalwaysApply: true', 'ALWAYS'),
    '.cursor/rules/asked.mdc': rule('description: For migrations\nglobs:\nalwaysApply: false', 'ASKED'),
    '.cursor/rules/manual.mdc': rule('description:\nglobs:\nalwaysApply: false', 'MANUAL'),
    'web/.cursor/rules/nested.mdc': rule('globs: src/*.css', 'NESTED'),
    'web/src/a.css': '',
  });
  const [first, second] = await reading(root, ['web/src/a.css']);
  expect(first.match(/PLAIN|ALWAYS|ASKED|MANUAL|NESTED|alwaysApply/g)).toEqual(['PLAIN', 'ALWAYS']);
  expect(first).toContain('- .cursor/rules/asked.mdc: For migrations');
  expect(second).toContain(
    'for work in web/ for files that match src/*.css, from web/.cursor/rules/nested.mdc:\n\nNESTED',
  );
  expect((await reading(root, [], {}))[0]).not.toContain('PLAIN');
});

it.each([
  ...[
    'paths: src/**/*.{ts,tsx}',
    'paths:\n  - "lib/**"\n  - "src/**/*.ts"',
    'paths:\n  - **/*.ts # code\n  - lib/**',
    'globs: *.tsx, *.ts',
    'globs: [*.tsx, "*.ts"]',
    'globs: src/[id]/',
    'globs: "src/**,!**/*.md"',
  ].map((header) => [header, rule(header, 'SCOPED')]),
  ...Object.entries(SAVED).map(([name, save]) => [name, save(rule('paths:\n  - "**/*.ts"', 'SCOPED'))]),
])('a scoped rule (%j) arrives with the first file that matches', async (_, text) => {
  const root = folder({ '.claude/rules/a.md': text, 'src/a.md': '', 'src/[id]/a.ts': '' });
  const seen = await reading(root, ['src/a.md', 'src/[id]/a.ts', 'src/[id]/a.ts']);
  expect(seen.map((text) => text.split('SCOPED').length - 1)).toEqual([0, 0, 1, 1]);
});

it("in a subfolder, the project's rules keep their own base", async () => {
  const top = folder({ '.claude/rules/a.md': rule('paths: api/*.ts', 'SCOPED'), 'api/a.ts': '' });
  const root = join(top, 'api');
  expect(await projectFolders(root)).toEqual([top, root]);
  expect((await reading(root, ['a.ts'], { rules, project: top }))[1]).toContain('SCOPED');
});

it('a project ends at its repository, and a folder with no project is its own', async () => {
  const top = folder({ '.claude/a': '', 'repo/.git/HEAD': '', 'repo/a/b/c': '' });
  expect(await projectFolders(join(top, 'repo/a/b'))).toEqual(
    ['repo', 'repo/a', 'repo/a/b'].map((at) => join(top, at)),
  );
  const bare = join(folder({ 'a/b': '' }), 'a');
  expect(await projectFolders(bare)).toEqual([bare]);
});

it('a rewind forgets the scoped rules that the model had met', async () => {
  const root = folder({ '.claude/rules/a.md': rule('paths: a.ts', 'SCOPED'), 'a.ts': '' });
  const agent = agentWith(workspace({ root, sandbox: 'off' }), instructionFiles({ root, rules }));
  await drive(agent, calling(['read_file', { path: 'a.ts' }]), { thread: 'one' });
  await agent.thread('one').rewind();
  expect(textOf((await drive(agent, [], { thread: 'one' })).requests[0].prompt)).not.toContain('SCOPED');
});
