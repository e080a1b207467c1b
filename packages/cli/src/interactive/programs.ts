import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const KEPT_CHARACTERS = 20_000;
const WINDOWS = process.platform === 'win32';

/** Opens a file in the user's editor, and throws if the editor fails. */
export async function editFile(file: string): Promise<void> {
  const editor = process.env.VISUAL || process.env.EDITOR || (WINDOWS ? 'notepad' : 'vi');
  const command = `${editor} ${WINDOWS ? '"%BRIDLE_MESSAGE%"' : '"$BRIDLE_MESSAGE"'}`;
  const env = { ...process.env, BRIDLE_MESSAGE: file };
  const [code] = await once(spawn(command, { shell: true, stdio: 'inherit', env }), 'exit');
  if (code !== 0) throw new Error(`${editor} ended with exit code ${code}, so your text is unchanged.`);
}

/** Opens text in the user's editor, and gives what they saved. */
export async function editExternally(text: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'bridle-'));
  try {
    const file = join(folder, 'message.md');
    await writeFile(file, text);
    await editFile(file);
    return new TextDecoder().decode(await readFile(file)).trimEnd();
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Runs the user's own `!command`, with their environment and no sandbox. Keeps the end of its output. */
export async function runOwnCommand(
  command: string,
  { cwd, signal, onOutput }: { cwd: string; signal: AbortSignal; onOutput(chunk: string): void },
): Promise<{ output: string; ok: boolean }> {
  const shell = (!WINDOWS && process.env.SHELL) || true;
  const child = spawn(command, { cwd, shell, detached: !WINDOWS, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  let cut = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      cut ||= output.length + chunk.length > KEPT_CHARACTERS;
      output = (output + chunk).slice(-KEPT_CHARACTERS);
      onOutput(chunk);
    });
  }
  const kill = (): void => {
    child.stdout.destroy();
    child.stderr.destroy();
    try {
      if (child.pid) process.kill(WINDOWS ? child.pid : -child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };
  signal.addEventListener('abort', kill);
  const [code] = await once(child, 'close').finally(() => signal.removeEventListener('abort', kill));
  const end = code === 0 ? '' : `\n[${signal.aborted ? 'aborted' : `exit code ${code}`}]`;
  return { output: `${cut ? '[earlier output left out]\n' : ''}${output.trimEnd()}${end}`, ok: code === 0 };
}
