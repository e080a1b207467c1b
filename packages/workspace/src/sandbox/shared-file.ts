import { hash } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { reaper } from '../machine/reaper.ts';

/** A file with this text, for commands to be shown. It lies where they cannot write, and lasts as long as the host. */
export function sharedFile(text: string): string {
  const path = join(reaper().folder, `file-${hash('sha256', text).slice(0, 24)}`);
  if (!existsSync(path)) writeFileSync(path, text);
  return path;
}
