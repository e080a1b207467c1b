import { accessSync, constants, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { reaper } from '../machine/reaper.ts';

const made = new Map<string, string>();

/** Where the sandbox keeps what must outlive the host: package caches, and files that it moved out of a root. */
export function statePath(): string {
  const base = process.env.XDG_STATE_HOME ?? '';
  return join(isAbsolute(base) ? base : join(homedir(), '.local/state'), 'bridle/sandbox');
}

/** That folder, made if need be. A user with no home to write in gets a temporary one. */
export function stateFolder(): string {
  const path = statePath();
  const folder = made.get(path) ?? make(path);
  made.set(path, folder);
  return folder;
}

function make(path: string): string {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    accessSync(path, constants.W_OK);
    return realpathSync(path);
  } catch {
    return join(reaper().folder, 'state');
  }
}
