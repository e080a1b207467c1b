import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildPackages } from '../support/build.ts';
import { needs } from '../support/system.ts';
import { project } from './support/project.ts';
import { terminal } from './support/terminal.ts';

beforeAll(() => buildPackages({ types: false }), 600_000);

/** A project whose model numbers its answers, and `send`, which presses Enter and gives what the model then read. */
async function chat(options, size) {
  const app = await project(({ number }) => `Answer ${number}.`, options);
  const tty = await terminal(app, size);
  async function send(text = '') {
    const number = app.api.requests.length + 1;
    await tty.enter(text);
    await tty.see(new RegExp(`Answer ${number}\\.\\s+Completed`));
    return app.api.requests.at(-1).text;
  }
  return { app, tty, send };
}

describe.runIf(needs('tmux'))('typing in a terminal', () => {
  test('several lines, a paste, Emacs keys, history, $EDITOR and a rebound key', async () => {
    const { app, tty, send } = await chat({
      files: { 'editor.sh': 'printf " and more" >> "$1"' },
      config: { keys: { cycleAutonomy: 'ctrl+t' } },
      env: { EDITOR: 'sh editor.sh' },
    });
    await tty.start();

    await tty.press('second junk', 'C-w', 'C-a', 'first', 'C-j', 'C-e', 'line');
    expect(await send()).toContain('first\nsecond line');

    await tty.tmux('set-buffer', 'pasted one\npasted two\n', ';', 'paste-buffer', '-p');
    await tty.see('pasted two');
    expect(app.api.requests).toHaveLength(1);
    expect(await send()).toContain('pasted one\npasted two');

    await tty.press('C-t');
    await tty.see('plan · no mode');
    await tty.leave();

    await tty.start();
    await tty.press('Up');
    await tty.see('pasted two');
    await tty.press('C-g');
    await tty.see('pasted two and more');
    expect(await send()).toContain('pasted one\npasted two and more');
    await tty.leave();
  });

  test("completion, !command and the project's own commands", async () => {
    const { tty, send } = await chat({
      files: { 'src/deep/invoice.ts': '', '.claude/commands/triage.md': 'Triage ticket $ARGUMENTS with care.' },
    });
    await tty.start();
    await tty.type('see @invo');
    await tty.see('src/deep/invoice.ts');
    await tty.press('Tab');
    await tty.see('see @src/deep/invoice.ts');
    expect(await send()).toContain('see @src/deep/invoice.ts');

    await tty.enter('!echo $((6 * 7))');
    await tty.see('│ 42');
    await tty.enter('!');
    await tty.see('Put a command after it');
    await tty.type('/tri');
    await tty.see('Triage ticket');
    await tty.press('Tab');
    expect(await send('T-7')).toMatch(/\$ echo \$\(\(6 \* 7\)\)\n42\s+Triage ticket T-7 with care\./);
    await tty.leave();
  });

  test('/new, /threads and /fork move between conversations', async () => {
    const { app, tty, send } = await chat();
    await tty.start();
    await send('about apples');
    await tty.enter('/new');
    await tty.see('This is a new thread.');
    expect(await send('about pears')).not.toContain('apples');

    await tty.enter('/threads');
    await tty.see('type to narrow');
    await tty.enter('apples');
    await tty.see('Answer 1.');
    await tty.enter('/fork');
    await tty.see('This is a fork.');
    expect(await send('in the fork')).toMatch(/about apples[\s\S]*in the fork/);
    await tty.leave();
    expect((await app.run(['threads'])).stdout.trim().split('\n')).toHaveLength(3);
  });

  test('/compact shows its warnings, and lowers the share of the context in use', async () => {
    const long = Array.from({ length: 2_000 }, (_, n) => `Many words on apple ${n}.`).join(' ');
    const app = await project([long, 'You are welcome.', { refuse: 'No summary today.' }]);
    await app.run(['-p', 'about apples']);
    await app.run(['--continue', '-p', 'thanks']);
    const tty = await terminal(app);
    const used = (screen) => Number(/context (\d+)%/.exec(screen)[1]);
    const before = used(await tty.start('--continue'));
    await tty.enter('/compact');
    const screen = await tty.see('Compacted the context to');
    expect(screen).toMatch(/No\s+summary\s+today/);
    expect(used(screen)).toBeLessThan(before);
    await tty.leave();
    expect(await tty.start('--continue')).toContain('context ? of');
    await tty.leave();
  });

  test('a project is trusted by answering, and the commands describe the set-up at any width', async () => {
    const server = { command: process.execPath, args: [join(import.meta.dirname, 'support/mcp-server.mjs')] };
    const files = {
      '.mcp.json': { mcpServers: { tides: server } },
      '.agents/skills/release/SKILL.md': '---\ndescription: How to cut a release\n---\nTag it.',
    };
    const { app, tty, send } = await chat({ files }, { rows: 40 });
    expect(await tty.start('', 'Trust this project?')).toContain('MCP server tides');
    expect(app.has('started')).toBe(false);
    await tty.press('2');
    await tty.see('cache 0%');
    await send('hello');
    for (const [command, shown] of [
      ['/mcp', 'tides__next'],
      ['/skills', 'How to cut a release'],
      ['/usage', '1 call · '],
      ['/checklist add npm test', 'Each new task must pass: npm test'],
      ['/mode reviewer', 'plan · reviewer · '],
      ['/autonomy act', 'this mode holds it at plan'],
      ['/nonsense', 'There is no /nonsense.'],
      ['/help', 'shift+tab'],
    ]) {
      await tty.enter(command);
      await tty.see(shown);
    }
    await tty.resize(160);
    await tty.see(/^─{160}\nplan · reviewer · \S+ +context /m);
    await tty.resize(40);
    await tty.see(/^─{40}\nplan · reviewer · /m);
    await tty.leave();
  });
});
