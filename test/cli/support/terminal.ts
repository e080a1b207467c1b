import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { BIN } from './project.ts';

/** Tries until `attempt` stops throwing. Vitest's own `waitFor` works only inside a test. */
async function eventually(attempt, timeout = 40_000) {
  for (const end = Date.now() + timeout; ; await sleep(40)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** An interactive bash in a tmux server of its own, in the project's folder. */
export async function terminal({ folder, root, env, onEnd }, { columns = 80, rows = 30 } = {}) {
  const tmux = async (...args) =>
    (await promisify(execFile)('tmux', ['-u', '-f', '/dev/null', '-S', join(folder, 'tmux'), ...args], { env })).stdout;
  const file = (name) => readFileSync(join(folder, name), 'utf8');
  writeFileSync(
    join(folder, 'bridle'),
    `#!/bin/sh\necho $$ > '${folder}/pid'\nexec '${process.execPath}' '${BIN}' "$@"\n`,
    {
      mode: 0o755,
    },
  );
  // Each prompt records the last exit code and the line settings, before bash's own editor changes them.
  const record = `echo "$? $(stty -g)" >> "${folder}/prompts"`;
  writeFileSync(
    join(folder, 'bashrc'),
    `PS1='$ '\nPATH='${folder}':$PATH\nPROMPT_COMMAND='${record}'\nunset HISTFILE\n`,
  );
  const bash = `exec bash --noprofile --rcfile '${folder}/bashrc'`;
  await tmux('new-session', '-d', '-x', String(columns), '-y', String(rows), '-c', root, bash);
  onEnd(() => tmux('kill-session').catch(() => {}));

  const prompts = () => file('prompts').trim().split('\n');
  await eventually(() => expect(prompts()[0]).toBeTruthy());
  let promptsBefore = 0;

  const self = {
    tmux,
    /** What the terminal shows. Pass `-e` for colours, and `-S-` for what has scrolled away. */
    screen: (...flags) => tmux('capture-pane', '-p', ...flags),
    press: (...keys) => tmux('send-keys', ...keys),
    type: (text) => tmux('send-keys', '-l', '--', text),
    resize: (width, height = rows) => tmux('resize-window', '-x', String(width), '-y', String(height)),
    pid: () => Number(file('pid')),
    async enter(text) {
      await self.type(text);
      await self.press('Enter');
    },
    /** Waits until the terminal shows `pattern`, and gives what it shows. */
    see: (pattern, timeout) =>
      eventually(async () => {
        const screen = await self.screen();
        const found = typeof pattern === 'string' ? screen.includes(pattern) : pattern.test(screen);
        if (!found) throw new Error(`The terminal does not show ${pattern}:\n${screen}`);
        return screen;
      }, timeout),
    async start(flags = '', ready = / · cache \d+%/) {
      promptsBefore = prompts().length;
      await tmux('send-keys', '-R', ';', 'clear-history');
      await self.enter(`bridle ${flags}`);
      return self.see(ready);
    },
    /** Waits for the shell, checks that the terminal is as it was found, and gives the exit code. */
    async ended() {
      await eventually(() => expect(prompts().length).toBeGreaterThan(promptsBefore));
      const [code, settings] = prompts().at(-1).split(' ');
      expect(settings).toBe(prompts()[0].split(' ')[1]);
      await eventually(async () => {
        expect(await tmux('display', '-p', 'cursor #{cursor_flag} alternate #{alternate_on}')).toBe(
          'cursor 1 alternate 0\n',
        );
      });
      return Number(code);
    },
    async leave() {
      await self.press('C-d');
      expect(await self.ended()).toBe(0);
    },
  };
  return self;
}
