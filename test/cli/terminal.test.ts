import { beforeAll, describe, expect, test } from 'vitest';
import { buildPackages } from '../support/build.ts';
import { needs } from '../support/system.ts';
import { call, held, project, shell, write } from './support/project.ts';
import { terminal } from './support/terminal.ts';

beforeAll(() => buildPackages({ types: false }), 600_000);

/** A command that prints `waiting`, and ends once the project has a file named `go`, or is gone. */
const WAIT = 'echo wait""ing; while [ ! -e go ] && [ -d "$PWD" ]; do sleep 0.05; done';

describe.runIf(needs('tmux'))('a run in a terminal', () => {
  test('an approval shows a coloured diff, and the file changes only after a yes', async () => {
    const edit = call('edit_file', { path: 'sum.js', old_string: 'a - b', new_string: 'a + b' });
    const app = await project([call('read_file', { path: 'sum.js' }), edit, 'It **adds** now.'], {
      files: { 'sum.js': 'const sum = (a, b) => a - b;\n' },
    });
    const tty = await terminal(app);
    expect(await tty.start()).toMatch(/ask · no mode · anthropic\/claude-sonnet-4-5/);
    await tty.enter('fix the sum');
    await tty.see('Allow edit_file?');
    // Some versions of tmux restate the default background after a colour.
    const coloured = (await tty.screen('-e')).replaceAll('\x1b[49m', '');
    expect(coloured).toContain('\x1b[31m-const sum = (a, b) => a - b;');
    expect(coloured).toContain('\x1b[32m+const sum = (a, b) => a + b;');
    expect(app.read('sum.js')).toContain('a - b');

    await tty.press('Enter');
    const screen = await tty.see('Completed, not checked');
    expect(screen).toContain('It adds now.');
    expect(screen).toMatch(/context \d+% of \d+\w · [\d.]+k in, \d+ out · cache [1-9]\d%.* · \$0\.0\d\d/);
    expect(app.read('sum.js')).toContain('a + b');
    await tty.leave();
  });

  test('always is remembered, and a denial carries its reason', async () => {
    const app = await project([shell('echo x >> log'), shell('echo x >> log'), shell('rm log'), 'Kept.']);
    const tty = await terminal(app);
    await tty.start();
    await tty.enter('go');
    await tty.see('Allow shell?');
    await tty.press('2');
    await tty.see(/\$ rm log[\s\S]*Allow shell\?/);
    await tty.press('3');
    await tty.see('Why not?');
    await tty.enter('I need that log');
    await tty.see('Kept.');
    expect(app.read('log')).toBe('x\nx\n');
    expect(app.api.requests.at(-1).text).toContain('I need that log');
    await tty.leave();
  });

  test('always covers later edits, but not configuration, and ends with a change of autonomy', async () => {
    const both = { calls: [...write('a', 'x').calls, ...write('b', 'x').calls] };
    const app = await project([both, write('c', 'x'), write('.mcp.json', '{}'), 'Done.', write('d', 'x')]);
    const tty = await terminal(app);
    await tty.start();
    await tty.enter('go');
    await tty.see('Always allow file edits');
    await tty.press('2');
    expect(await tty.see(/is configuration[^\n]*\s+Allow write_file/)).toContain('ask (allowed: file edits)');
    expect(['a', 'b', 'c', '.mcp.json'].filter(app.has)).toEqual(['a', 'b', 'c']);
    await tty.press('1');
    await tty.see('Completed');
    await tty.enter('/autonomy ask');
    await tty.see('Autonomy is now ask');
    await tty.enter('again');
    await tty.see(/\? write_file d[\s\S]*Allow write_file/);
    await tty.leave();
  });

  test('output is live, typing steers the run, and /model switches the next one', async () => {
    const app = await project([shell(WAIT), 'Steered.', 'Hello from Qwen.']);
    const tty = await terminal(app);
    await tty.start('--autonomy act');
    await tty.enter('go');
    await tty.see(/^ {2}waiting/m);
    await tty.enter('use tabs');
    await tty.see('use tabs (queued)');
    app.save('go', '');
    expect(await tty.see('Completed')).toMatch(/^> use tabs\n\nSteered\./m);
    expect(app.api.requests[1].text).toContain('use tabs');

    await tty.enter(`/model openai-compatible/qwen3 ${app.url}`);
    await tty.see('act · no mode · openai-compatible/qwen3');
    await tty.enter('who are you?');
    await tty.see('Hello from Qwen.');
    expect(app.api.requests[2]).toMatchObject({ model: 'qwen3', text: expect.stringContaining('Steered.') });
    await tty.leave();
  });

  test('Esc aborts a stream and an approval, and the thread goes on', async () => {
    const app = await project([{ text: 'Half a thought', breaks: 'stall' }, shell('touch ran'), 'Still here.']);
    const tty = await terminal(app);
    await tty.start();
    await tty.enter('one');
    await tty.see('Half a thought');
    await tty.press('Escape');
    await tty.see('Aborted');
    await tty.enter('two');
    await tty.see('Allow shell?');
    await tty.press('Escape');
    expect(await tty.see(/Aborted[\s\S]*Aborted/)).not.toContain('Allow shell?');
    await tty.enter('three');
    await tty.see('Still here.');
    expect(app.has('ran')).toBe(false);
    expect(app.api.requests.at(-1).text).toContain('Half a thought');
    await tty.leave();
  });

  test('killed in the middle of a command, it continues without running it again', async () => {
    const stalled = held('Never sent.');
    const app = await project([shell(`echo x >> log; ${WAIT}`), 'Carried on.', stalled.step]);
    const tty = await terminal(app);
    await tty.start('--autonomy act');
    await tty.enter('the first task');
    await tty.see(/^ {2}waiting/m);
    process.kill(tty.pid(), 'SIGKILL');
    expect(await tty.ended()).toBe(137);
    app.save('go', '');

    expect(await tty.start('--continue', 'Completed')).toMatch(/> the first task[\s\S]*\? shell[\s\S]*Carried on\./);
    expect(app.read('log')).toBe('x\n');

    await tty.enter('another');
    await stalled.asked;
    process.kill(tty.pid(), 'SIGTERM');
    expect(await tty.ended()).toBe(130);
  });

  test('Shift+Tab cycles autonomy, and a plan ends with an offer to carry it out', async () => {
    const app = await project([write('a.txt', 'x'), '1. Write a.txt', write('a.txt', 'x'), 'Written.']);
    const tty = await terminal(app);
    await tty.start();
    await tty.press('BTab');
    await tty.see('plan · no mode');
    await tty.enter('plan it');
    await tty.see('Carry out this plan?');
    expect(app.has('a.txt')).toBe(false);
    await tty.press('3');
    expect(await tty.see('Written.')).toContain('act · no mode');
    expect(app.read('a.txt')).toBe('x');
    await tty.leave();
  });

  test('Shift+Tab on to act, past plan, runs the call that waits', async () => {
    const app = await project([write('a.txt', 'x'), 'Written.']);
    const tty = await terminal(app);
    await tty.start();
    await tty.enter('go');
    await tty.see('Allow write_file?');
    await tty.press('BTab', 'BTab');
    expect(await tty.see('Completed')).toMatch(/> go\n✓ write_file a\.txt\n {2}\+x\n\nWritten\./);
    expect(app.read('a.txt')).toBe('x');
    await tty.leave();
  });

  test("it shows reasoning, a sub-agent's calls, the checklist and the verdict", async () => {
    const app = await project([
      { reasoning: 'A reviewer should look first.', ...call('delegate', { agent: 'reviewer', task: 'look' }) },
      call('list_dir', { path: '.' }),
      'Nothing is there.',
      'Done!',
      write('made', ''),
      'Done now.',
    ]);
    const tty = await terminal(app, { rows: 50 });
    await tty.start(`--autonomy act --check 'test -f made'`);
    await tty.enter('make it');
    const screen = await tty.see('Completed and verified');
    expect(screen).toContain('┆ A reviewer should look first.');
    expect(screen).toContain('✓ reviewer › list_dir .');
    expect(screen).toMatch(/\[✗\] test -f made passes[\s\S]*\[✓\] test -f made passes/);
    await tty.leave();
  });

  test('control sequences from a model, a file or a command stay text', async () => {
    const wipe = '\x1b[2J\x1b[H\x1b]0;retitled\x07';
    const app = await project(
      [{ text: `Look ${wipe} and &#27;[2J&#x1b;[H here`, ...shell('cat odd.txt') }, shell('rm odd.txt #\r\x1b[2K$ ls')],
      { files: { 'odd.txt': `odd${wipe}\n` }, config: { rules: { allow: ['cat *'] } } },
    );
    const tty = await terminal(app);
    await tty.start();
    await tty.enter('my message');
    const screen = await tty.see('Allow shell?');
    expect(screen).toContain('> my message');
    expect(screen).toContain('Look ␛[2J␛[H␛]0;retitled␇');
    expect(screen).toContain('$ rm odd.txt #␍␛[2K$ ls');
    expect(await tty.tmux('display', '-p', '#{pane_title}')).not.toContain('retitled');
    await tty.leave();
  });
});
