import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';

/**
 * Waits for its input to close, which happens however the host ends, SIGKILL included. So the host needs no signal
 * handlers. Each list of processes replaces the last.
 */
const SCRIPT = `
records=()
while IFS= read -r -d '' message; do
  case $message in
    kill:*) pids=\${message#kill:} ;;
    moves:*) records+=("\${message#moves:}") ;;
  esac
done
[ -z "$pids" ] || kill -KILL -- $pids
for record in "\${records[@]}"; do
  [ ! -s "$record" ] || sleep 0.1
  found=
  while IFS= read -r -d '' from && IFS= read -r -d '' to; do
    [ -e "$from" ] || [ -L "$from" ] || continue
    found=1
    cd -P "\${from%/*}" && [ "$PWD" = "\${from%/*}" ] && mkdir -p "\${to%/*}" && mv "./\${from##*/}" "$to"
  done < "$record"
  [ -n "$found" ] || rm -f "$record"
done
chmod -R u+rwx "$1"; rm -rf "$1"`;

/** What cleans up after this process. */
export interface Reaper {
  /** A private folder that is removed when the host ends. */
  readonly folder: string;
  /** Kills a process, or with a negative id a group, if the host ends before the returned function is called. */
  watch(pid: number): () => void;
  /**
   * Names a file of paths, each followed by a destination, all ending in NUL. When the host ends, what is at those paths
   * is moved. The file is removed if nothing was.
   */
  moveListed(record: string): void;
}

let shared: Reaper | undefined;

export function reaper(): Reaper {
  shared ??= startReaper();
  return shared;
}

function startReaper(): Reaper {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-')));
  const child = spawn(systemProgram('bash') ?? 'bash', ['--norc', '-c', SCRIPT, 'bridle-reaper', folder], {
    cwd: '/',
    env: { PATH: systemPath().join(delimiter) },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Without bash no command can start either, and that is where the error is reported.
  child.on('error', () => {}).unref();
  (child.stdin as Socket).on('error', () => {}).unref();
  const send = (message: string): void => void child.stdin.write(`${message}\0`);
  const pids = new Set<number>();
  const sendPids = (): void => send(`kill:${[...pids].join(' ')}`);
  return {
    folder,
    watch(pid): () => void {
      pids.add(pid);
      sendPids();
      return () => void (pids.delete(pid) && sendPids());
    },
    moveListed: (record) => send(`moves:${record}`),
  };
}

/** Finds a program that runs outside the sandbox. */
export function systemProgram(name: string): string | undefined {
  return systemPath()
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/** `npm start` puts the project's node_modules/.bin first on PATH, and the model may be able to write there. */
function systemPath(): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const trusted = folders.filter((folder) => isAbsolute(folder) && !folder.includes('node_modules'));
  const isSystem = (folder: string): boolean => folder === '/usr/bin' || folder === '/bin';
  return [...trusted.filter(isSystem), ...trusted.filter((folder) => !isSystem(folder))];
}
