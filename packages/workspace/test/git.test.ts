import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder, gitIn, hasSandbox, open, put, threadOn } from './support/desk.ts';

const approve = true;
const env = { GIT_AUTHOR_NAME: 'a', GIT_AUTHOR_EMAIL: 'a@b.c', GIT_COMMITTER_NAME: 'a', GIT_COMMITTER_EMAIL: 'a@b.c' };
const at = (root, requests = 'ask') => threadOn(open({ root, sandbox: 'required', requests, env }));

/** A repository on `main`, and a branch `next` with the changes. */
function repository(files, changes = {}) {
  const top = folder(files);
  const git = gitIn(top);
  git('init', '-qb', 'main');
  git('add', '-A');
  git('commit', '-qm', 'First');
  git('checkout', '-qb', 'next');
  for (const [name, content] of Object.entries(changes)) put(join(top, name), content);
  git('add', '-A');
  git('commit', '--allow-empty', '-qm', 'Next');
  git('checkout', '-q', 'main');
  return { top, git, read: (name) => readFileSync(join(top, name), 'utf8') };
}

describe.runIf(hasSandbox())('git in the sandbox', () => {
  test.each(['a linked worktree', 'a package of a monorepo'])(
    'commits from %s after asking, and cannot configure it',
    async (kind) => {
      const { top, git, read } = repository({ 'a.txt': '1', 'web/a.txt': '1' });
      const root = kind.includes('worktree') ? join(folder(), 'tree') : join(top, 'web');
      if (kind.includes('worktree')) git('worktree', 'add', '-q', root, 'next');
      const { shell } = at(root);
      const config = read('.git/config');
      expect(await shell('git status --short')).toEqual({ status: 'ok', text: '[exit code 0]', asked: undefined });
      const sneak = `cd ${top}; cp a.txt .git/hooks/pre-commit; cp a.txt .git/config; cp a.txt .git/commondir; touch b`;
      const { asked } = await shell(`echo 2 > a.txt && git commit -qam Two; ${sneak}`, { approve });
      expect(asked.reason).toBe(`This command asks to write ${top}/.git.`);
      expect(gitIn(root)('log', '-1', '--format=%s')).toBe('Two\n');
      expect(['.git/hooks/pre-commit', '.git/commondir', 'b'].filter((name) => existsSync(join(top, name)))).toEqual(
        [],
      );
      expect(read('.git/config')).toBe(config);
    },
  );

  test("a .git file that a command wrote does not open another repository's folder", async () => {
    const other = repository({ a: '1' });
    const { shell } = at(folder({ '.git': `gitdir: ${other.top}/.git\n` }));
    expect(await shell('git commit --allow-empty -m Mine', { approve })).toMatchObject({
      status: 'error',
      asked: undefined,
    });
  });

  const files = { 'a.txt': '1', '.claude/notes.md': '1' };
  const changes = { 'a.txt': '2', '.claude/notes.md': '2', '.claude/new/b.md': '2', '.mcp.json': '2' };

  test.each([
    'git checkout -q next',
    'git merge -q next',
    'git reset -q --hard next',
    'git cherry-pick next',
    'git checkout next -- .',
  ])('finishes rewriting guarded files after asking: %s', async (command) => {
    const { top, read } = repository(files, changes);
    const { status, asked } = await at(top).shell(command, { approve });
    expect([status, asked.reason]).toEqual(['ok', expect.stringContaining('.claude/notes.md')]);
    expect(Object.keys(changes).map(read)).toEqual(['2', '2', '2', '2']);
  });

  test('stashes and restores a guarded file, and asks nothing where none is touched', async () => {
    const { top, read } = repository(files);
    const { shell } = at(top);
    put(join(top, '.claude/notes.md'), 'mine');
    expect(await shell('git checkout -q next && git checkout -qb other')).toMatchObject({
      status: 'ok',
      asked: undefined,
    });
    await shell('git stash', { approve });
    expect(read('.claude/notes.md')).toBe('1');
    await shell('git stash pop', { approve });
    expect(read('.claude/notes.md')).toBe('mine');
  });

  test('changes nothing where it cannot ask, would rewrite a hook, or would reach outside the root', async () => {
    const { top, git } = repository({ ...files, 'web/a': '1' }, changes);
    expect((await at(top, 'deny').shell('git checkout next', { approve })).status).toBe('denied');
    expect((await at(join(top, 'web')).shell('git checkout next', { approve })).text).toContain(
      'outside the workspace',
    );
    git('config', 'core.hooksPath', '.claude');
    expect((await at(top).shell('git checkout next', { approve })).text).toContain("git's hooks");
    expect(git('status', '-sb')).toBe('## main\n');
  });

  test('fails if it stops halfway in a way that could not be foreseen', async () => {
    const { top } = repository({ ...files, 'go.sh': 'git checkout next' }, { '.claude/notes.md': '2' });
    expect(await at(top).shell('sh go.sh')).toMatchObject({ status: 'error', text: /could not write a guarded file/ });
  });

  test('records an upstream after asking, and says so where it cannot', async () => {
    const { top } = repository(files);
    const [first, second] = [folder(), folder()];
    for (const root of [first, second]) gitIn(root)('clone', '-q', top, '.');
    expect((await at(first).shell('git checkout next', { approve })).asked.reason).toContain('.git/config');
    expect(gitIn(first)('status', '-sb')).toBe('## next...origin/next\n');
    expect((await at(second, 'deny').shell('git checkout next 2>/dev/null')).text).toContain('no upstream');
  });
});
