import { randomUUID } from 'node:crypto';
import { basename, dirname } from 'node:path/posix';
import type { FileInfo } from '../environment.ts';
import type { SandboxSession } from '../options.ts';
import { type DirectoryEntry, type Machine, type Process, quote, RIPGREP_FLAGS } from './machine.ts';
import { NUL, records } from './records.ts';

const STOP_WAIT_MS = 2000;

/** Sets `t` to the type of `$p`. */
const TYPE_OF = `if [ -L "$p" ]; then t=symlink; elif [ -d "$p" ]; then t=directory; elif [ -f "$p" ]; then t=file; elif [ -e "$p" ]; then t=other; else t=; fi`;

/**
 * An AI SDK sandbox's files. A session's own `stat` follows links, and not every provider has it, so paths are examined
 * with the shell.
 */
export async function remoteMachine(session: SandboxSession): Promise<Machine> {
  async function script(command: string): Promise<string> {
    const { exitCode, stdout, stderr } = await session.run({ command });
    if (exitCode !== 0) throw new Error(stderr.trim() || `The sandbox failed with exit code ${exitCode}.`);
    return stdout;
  }

  async function* stream(command: string, folder: string, abortSignal?: AbortSignal): AsyncIterable<Uint8Array> {
    const child = await session.spawn({ command, workingDirectory: folder, abortSignal });
    const complaint = new Response(child.stderr).text().catch(() => '');
    const exit = Promise.resolve(child.wait());
    exit.catch(() => {});
    try {
      yield* child.stdout;
      if ((await exit).exitCode > 1 && (await complaint)) throw new Error((await complaint).trim());
    } finally {
      await child.kill();
    }
  }

  // An imitation of ripgrep, as in just-bash, lacks these flags.
  const flags = RIPGREP_FLAGS.join(' ');
  const found = await script(
    `if rg ${flags} --version >/dev/null 2>&1; then echo 'rg ${flags}'; elif command -v rg >/dev/null; then echo rg; fi`,
  );
  const rg = found.trim();

  return {
    async info(path): Promise<FileInfo | undefined> {
      const output = await script(
        `p=${quote(path)}; ${TYPE_OF}; echo "$t"; case "$t" in symlink) readlink "$p";; file) stat -c '%s %a' "$p";; esac`,
      );
      const type = output.slice(0, output.indexOf('\n')) as FileInfo['type'] | '';
      const detail = output.slice(type.length + 1, -1);
      if (type === '') return undefined;
      if (type === 'symlink') return { type, size: 0, target: detail };
      if (type !== 'file') return { type, size: 0 };
      const [size, mode = ''] = detail.split(' ');
      return { type, size: Number(size), executable: (Number.parseInt(mode, 8) & 0o100) !== 0 };
    },
    async *read(path): AsyncIterable<Uint8Array> {
      const bytes = await session.readFile({ path });
      if (!bytes) throw new Error(`${path} does not exist.`);
      yield* bytes;
    },
    async write(path, content): Promise<void> {
      const draft = `${dirname(path)}/.bridle-${randomUUID()}.tmp`;
      const [from, to] = [quote(draft), quote(path)];
      await session.writeBinaryFile({ path: draft, content });
      await script(
        `if [ -f ${to} ]; then chmod "$(stat -c %a ${to})" ${from}; fi && mv -f ${from} ${to} || { rm -f ${from}; exit 1; }`,
      );
    },
    async remove(path): Promise<void> {
      await script(`rm -f ${quote(path)}`);
    },
    async entries(folder): Promise<DirectoryEntry[]> {
      const output = await script(
        `cd ${quote(folder)} && for p in ./* ./.*; do ${TYPE_OF}; printf '%s\\0' "$t/$p"; done`,
      );
      return output
        .split('\0')
        .map((line) => ({ name: basename(line), type: line.split('/')[0] as FileInfo['type'] }))
        .filter(({ name, type }) => type && name !== '.' && name !== '..');
    },
    async *walk(folder): AsyncIterable<string> {
      const names = stream('find . -name .git -prune -o ! -type d -print0', folder);
      for await (const { text } of records(names, NUL)) yield text.slice('./'.length);
    },
    ripgrep: rg ? (args, folder, signal) => stream(`${rg} ${args.map(quote).join(' ')}`, folder, signal) : undefined,
  };
}

/** Starts a command in an AI SDK sandbox. */
export async function startRemote(
  session: SandboxSession,
  options: { command: string; workingDirectory: string; env: Record<string, string> },
  onOutput: (chunk: Uint8Array) => void,
): Promise<Process> {
  const child = await session.spawn(options);
  const abandoned = Promise.withResolvers<number>();
  const drain = async (stream: ReadableStream<Uint8Array>): Promise<void> => {
    for await (const chunk of stream) onOutput(chunk);
  };
  const drained = Promise.allSettled([drain(child.stdout), drain(child.stderr)]);
  const finished = Promise.resolve(child.wait()).then(async ({ exitCode }) => {
    // A descendant may hold the streams open.
    const timer = setTimeout(abandoned.resolve, STOP_WAIT_MS, exitCode);
    await drained;
    clearTimeout(timer);
    return exitCode;
  });
  return {
    exited: Promise.race([finished, abandoned.promise]),
    stop(): void {
      // A sandbox that no longer answers must not hold up the run.
      const timer = setTimeout(abandoned.resolve, STOP_WAIT_MS, 137);
      void Promise.allSettled([child.kill(), finished]).then(() => clearTimeout(timer));
    },
  };
}
