import { rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { inPrivateFolder, readSmallFile } from '../setup/files.ts';
import { DATA_FOLDER } from '../setup/folders.ts';

// A killed run's lease takes 15 s to lapse. Knowing which process held it saves the wait.

export function recordOwner(threadId: string): void {
  writeFileSync(inPrivateFolder(ownerFile(threadId)), `${process.pid} ${hostname()}`);
}

export function forgetOwner(threadId: string): void {
  rmSync(ownerFile(threadId), { force: true });
}

export function ownerDied(threadId: string): boolean {
  const [pid, host] = readSmallFile(ownerFile(threadId))?.split(' ') ?? [];
  if (host !== hostname()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

function ownerFile(threadId: string): string {
  return join(DATA_FOLDER, 'threads', `${encodeURIComponent(threadId)}.owner`);
}
