import { execFile } from 'node:child_process';
import { systemProgram } from '../machine/reaper.ts';

/** Nothing of the user's or the system's settings is read, so these are all that there are. */
const SETTINGS = ['core.quotePath=false', 'core.protectNTFS=false', 'core.looseCompression=1', 'gc.packRefs=false'];

let program: string | null | undefined;

export function gitProgram(): string | undefined {
  program ??= systemProgram('git');
  return program;
}

export interface GitOptions {
  /** A git directory of our own. */
  folder: string;
  cwd: string;
  env?: Record<string, string>;
  settings?: readonly string[];
  /** Given on standard input, each ended by a NUL. */
  input?: readonly string[];
  signal?: AbortSignal;
}

/** Runs git with none of the host's environment, and so none of the user's configuration, hooks or filters. */
export function git(args: readonly string[], options: GitOptions): Promise<string> {
  const { folder, cwd, settings = [], input = [], signal } = options;
  const env = {
    ...{ GIT_DIR: folder, GIT_WORK_TREE: cwd, HOME: folder, LC_ALL: 'C' },
    ...{ GIT_CONFIG_NOSYSTEM: '1', GIT_ATTR_NOSYSTEM: '1', GIT_LITERAL_PATHSPECS: '1', GIT_OPTIONAL_LOCKS: '0' },
    ...options.env,
  };
  const all = [...[...SETTINGS, ...settings].flatMap((setting) => ['-c', setting]), ...args];
  return new Promise((resolve, reject) => {
    const child = execFile(gitProgram() ?? 'git', all, { cwd, env, signal, maxBuffer: 2 ** 28 }, (error, out, err) => {
      if (error) reject(new Error(`git ${args[0]} failed: ${err.trim().slice(-500) || error.code}`, { cause: error }));
      else resolve(out);
    });
    // If git ends before it has read everything, its exit code says why.
    child.stdin?.on('error', () => {}).end(input.map((line) => `${line}\0`).join(''));
  });
}

/** The records of output that `-z` asked for. */
export function fields(output: string): string[] {
  return output.split('\0').slice(0, -1);
}
