import { createServer } from 'node:http';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildPackages } from '../support/build.ts';
import { needs } from '../support/system.ts';
import { call, project, shell, write } from './support/project.ts';
import { terminal } from './support/terminal.ts';

beforeAll(() => buildPackages({ types: false }), 600_000);

describe.runIf(needs('tmux'))('habits from other agents', () => {
  test('a prompt as an argument, a check offered once, a prefix for always, and a bell', async () => {
    const app = await project([shell('mkdir a'), shell('mkdir b'), shell('make test'), 'Made.'], {
      files: { Makefile: 'test:\n\ttest -d b\n' },
    });
    const tty = await terminal(app);
    await tty.start('"make two folders"', 'Check each task with "make test"?');
    expect(await tty.tmux('display', '-p', '#{window_bell_flag}')).toBe('0\n');
    await tty.press('1');
    await tty.see('Always allow mkdir *');
    expect(await tty.tmux('display', '-p', '#{window_bell_flag}')).toBe('1\n');
    await tty.press('2');
    await tty.see('Completed and verified');
    await tty.enter('/quit');
    expect(await tty.ended()).toBe(0);

    await tty.start('-c');
    await tty.enter('/checklist');
    expect(await tty.see('Each new task must pass: make test')).not.toContain('Check each task');
    await tty.leave();
  });

  test('pasted tabs, @file, /reasoning, /cost, /memory, /clear, /resume, /init and shell lines', async () => {
    const remember = call('memory_save', { name: 'indent', description: 'Prefers tabs', content: 'Tabs.' });
    const app = await project(({ number }) => (number === 1 ? remember : `Answer ${number}.`), {
      files: {
        'a.ts': '',
        'a.tsx': '',
        'editor.sh': 'echo "Edited by hand." >> "$1"',
        '../home/commands/now.md': 'It says !`touch ran; echo $((6 * 7))`.',
      },
      env: { EDITOR: 'sh editor.sh' },
    });
    const tty = await terminal(app, { rows: 50 });
    const say = (text, shown) => tty.enter(text).then(() => tty.see(shown));
    await tty.start();
    await say('/reasoning low', 'claude-sonnet-4-5 (low)');
    await tty.tmux('set-buffer', 'all:\n\tcc\t-o', ';', 'paste-buffer', '-p');
    await tty.type(' @a.ts');
    await tty.see('a.tsx');
    await say('', /Answer 2\.\s+Completed/);
    expect(app.api.requests[0].text).toContain('all:\n\tcc\t-o @a.ts');
    expect(app.api.requests[0].body.thinking).toBeDefined();

    await say('/cost', /2 calls · \$0[\s\S]*cache writes[\s\S]*memory_save indent[\s\S]*step 1 +the thread began/);
    await say('/memory', /indent +Prefers tabs/);
    await say('/memory project', 'The model sees the change');
    expect(app.read('AGENTS.md')).toBe('Edited by hand.\n');
    await say('/clear', 'This is a new thread.');
    await say('/init', /Answer 3\.\s+Completed/);
    expect(app.api.requests[2].text).toContain('Write an AGENTS.md');

    await say('/resume', 'type to narrow');
    await say('all:', 'Answer 2.');
    await say('/now', 'Allow shell?');
    expect(app.has('ran')).toBe(false);
    await tty.press('1');
    await tty.see(/Answer 4\.\s+Completed/);
    expect(app.api.requests[3].text).toContain('It says 42.');
    await tty.leave();
  });

  test('/diff shows the work, and /undo and /rewind take it back', async () => {
    const steps = [
      write('a.txt', 'one\n'),
      'First.',
      shell('echo two >> a.txt; touch b.txt; true || git commit'),
      'Second.',
    ];
    const app = await project([...steps, write('c.txt', ''), 'Third.', 'Fourth.']);
    const tty = await terminal(app, { rows: 40 });
    const say = (text, shown) => tty.enter(text).then(() => tty.see(shown));
    await tty.start('--autonomy act');
    await say('begin', /First\.\s+Completed/);
    await say('extend', /Second\.\s+Completed/);
    await say('/diff', /since this thread began[\s\S]*│ \+one\n {2}│ \+two/);

    app.save('a.txt', 'my own edit');
    await say('/undo', 'Nothing was restored');
    app.save('a.txt', 'one\ntwo\n');
    expect(await say('/undo', /removed b\.txt\n.*Commits were not taken back/)).not.toContain('Second.');
    expect([app.read('a.txt'), app.has('b.txt')]).toEqual(['one\n', false]);
    await say('another way', /Third\.\s+Completed/);
    expect(app.api.requests.at(-1).text).not.toContain('Second.');

    await say('/rewind', '2. another way');
    await say('begin', 'Only the files');
    await tty.press('3');
    await tty.see('The files went back');
    expect(['a.txt', 'c.txt'].filter(app.has)).toEqual([]);
    await say('well?', /Fourth\.\s+Completed/);
    expect(app.api.requests.at(-1).text).toMatch(/Third\.[\s\S]*I took back your changes[\s\S]*removed c\.txt/);
    await tty.leave();
  });

  test.runIf(needs('bwrap'))('reading needs no approval, and a command that wants more says what', async () => {
    const wanting = call('shell', { command: 'mkdir a', hosts: ['packages.example.com'] });
    const app = await project([shell('ls'), wanting], { config: { sandbox: 'required' } });
    const tty = await terminal(app);
    await tty.start('go', 'Allow shell?');
    expect(await tty.screen()).toMatch(
      /✓ shell ls[\s\S]*asks to reach packages\.example\.com[\s\S]*this exact command/,
    );
    await tty.leave();
  });

  test("the user's own rules are confirmed once, and the picker lists a compatible server's models", async () => {
    const server = createServer((_, response) =>
      response.end(JSON.stringify({ data: [{ id: 'wren' }, { id: 'kite' }] })),
    );
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    const app = await project([], {
      files: { '../home/.claude/settings.json': { permissions: { allow: ['Bash(npm run:*)'] } } },
      env: { BRIDLE_HOME: '', ANTHROPIC_API_KEY: '' },
    });
    app.onEnd(() => server.close());
    const tty = await terminal(app);
    expect(
      await tty.start(`--base-url http://127.0.0.1:${server.address().port}/v1`, 'Use them in Bridle too?'),
    ).toContain('Bash(npm run:*)');
    await tty.press('2');
    await tty.see('openai-compatible/kite');
    await tty.enter('kite');
    await tty.see('ask · no mode · openai-compatible/kite');
    await tty.enter('/model');
    await tty.see(/type to narrow[\s\S]*wren[\s\S]*cache 0%/);
    await tty.enter('wren');
    await tty.see('The model is now openai-compatible/wren');
    await tty.leave();
  });
});
