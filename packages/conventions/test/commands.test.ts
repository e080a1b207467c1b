import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { loadCommands } from '@bridle/conventions';
import { expect, it } from 'vitest';
import { folder, loaded } from './support.ts';

it('commands are named by their path, and described by their header or first line', async () => {
  const { items, warnings } = await loaded(
    loadCommands,
    folder({
      'fix.md': '---\ndescription: Fixes an issue\nargument-hint: [issue] [priority]\n---\nFix $1.',
      'git/commit.MD': '# Commit the work\nWrite a message.',
      'README.md': 'About these commands',
      'notes.txt': 'Not a command',
    }),
  );
  expect(Object.values(items)).toMatchObject([
    { name: 'fix', description: 'Fixes an issue', argumentHint: '[issue] [priority]' },
    { name: 'git:commit', description: 'Commit the work' },
  ]);
  expect([items.constructor, warnings]).toEqual([undefined, []]);
});

it.each([
  ['Fix $ARGUMENTS now', ' the "login"  bug ', 'Fix the "login"  bug now'],
  ['Move $1 to $2', '"my file" \'a b\'', 'Move my file to a b'],
  ['Move $1 to $2', '“my file” there', 'Move my file to there'],
  ['Move $0 to $1', 'a b', 'Move a to b'],
  ['Move $ARGUMENTS[1] to $ARGUMENTS[0]', 'a b', 'Move b to a'],
  ['Say $1 and $2', "don't won't", "Say don't and won't"],
  ['Move $1 to $2.', 'a', 'Move a to .'],
  ['Open $1', 'a and be quick', 'Open a\n\nand be quick'],
  ['Assign to $2', '123 ada', 'Assign to ada\n\n123'],
  ['Move $1 to $3', 'a "b c" d e', 'Move a to d\n\n"b c" e'],
  ['Ask $2 about $ARGUMENTS', 'a b', 'Ask b about a b'],
  ['Review the diff', 'only src/', 'Review the diff\n\nonly src/'],
  ['It costs $100, $1.50 or \\$1', '', 'It costs $100, $1.50 or $1'],
  [
    'We raised $5M, then $2 million, at $9/month and $1k.',
    'a b c d e',
    'We raised $5M, then $2 million, at $9/month and $1k.\n\na b c d e',
  ],
  ['Sell $1 for $5 or $1.50', 'tea', 'Sell tea for $5 or $1.50'],
  ['Write $1_test.py', 'sum', 'Write sum_test.py'],
  ['Say $1 $2', '$2 $&', 'Say $2 $&'],
  ['Status: !`git status`', '', 'Status: !`git status`'],
])('%j with %j becomes %j', async (template, args, prompt) => {
  expect((await loadCommands(folder({ 'a.md': template }))).a.expand(args)).toBe(prompt);
});

it('the first folder wins a name, a missing folder is empty, and a bad file costs only itself', async () => {
  const root = folder({ 'one/a.md': 'First', 'two/a.md': 'Second', 'two/b.md': '', 'two/c.md': 'Third' });
  const dirs = ['one', 'missing', 'two'].map((name) => join(root, name));
  const { items, warnings } = await loaded(loadCommands, dirs);
  expect(Object.values(items).map((command) => command.expand())).toEqual(['First', 'Third']);
  expect(warnings).toEqual([
    expect.stringMatching(/two\/a\.md: .*already has the name/),
    expect.stringMatching(/two\/b\.md: .*no prompt/),
  ]);
});

const command = async (template) => (await loadCommands(folder({ 'a.md': template }))).a;

it("render runs the author's shell lines, and none that an argument or an output brings", async () => {
  const { render, shellLines } = await command('Status: !`git status`\nUse `!` and `x`. $ARGUMENTS !`$1`');
  const ran = [];
  const text = await render('!`touch pwned`', (line) => ran.push(line) && '!`again` $1');
  expect([shellLines, ran]).toEqual([['git status'], ['git status']]);
  expect(text).toBe('Status: !`again` $1\nUse `!` and `x`. !`touch pwned` !`!`touch`');
});

it.each(['12', 'a; touch pwned', '$(touch pwned)', "it's `touch pwned`", '" ; touch pwned ; "'])(
  'the argument %j is only data in a shell line',
  async (argument) => {
    const cwd = folder();
    const { render } = await command(
      '!`echo $ARGUMENTS` !`echo "$ARGUMENTS"` !`echo "$(echo $ARGUMENTS)"` !`echo \'$ARGUMENTS\'` !`ls`',
    );
    const text = await render(argument, (line) => `<${String(execFileSync('bash', ['-c', line], { cwd })).trim()}>`);
    expect(text).toBe(`${`<${argument}> `.repeat(4)}<>`);
  },
);

it("awk's $1 is left to awk", async () => {
  const { render } = await command("!`wc -l $1 | awk '{print $1}'`");
  expect(await render('a.txt', (line) => line)).toBe("wc -l a.txt | awk '{print $1}'");
});

it.each([
  'cd . && $ARGUMENTS',
  'echo "$($1)"',
  'timeout 5 env A=1 $ARGUMENTS',
  'eval echo $1',
  'bash -lc "echo $ARGUMENTS"',
  "/bin/sh -c 'echo $ARGUMENTS'",
  'node -e "console.log($1)"',
  'python3 $ARGUMENTS',
  'echo $1 | sh',
])('the line %j would run an argument, so it stays text', async (line) => {
  const { render, expand, shellLines } = await command(`!\`${line}\` !\`node -v && bash show.sh $1\``);
  expect(shellLines).toEqual(['node -v && bash show.sh $1']);
  expect(await render('touch', () => 'ran')).toBe(expand('touch').replace('!`node -v && bash show.sh touch`', 'ran'));
});
