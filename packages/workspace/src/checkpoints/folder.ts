import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';

type Options = { checkpoints?: string | false };

/** Where this workspace keeps its checkpoints, if it keeps any. */
export function checkpointFolder({ checkpoints = defaultFolder() }: Options): string | undefined {
  return checkpoints === false ? undefined : resolve(checkpoints.replace(/^~(?=\/|$)/, homedir));
}

/** The folders to hide from the model. The default is always one, since other workspaces keep their checkpoints there. */
export function checkpointFolders(options: Options): string[] {
  return [...new Set([defaultFolder(), checkpointFolder(options) ?? defaultFolder()])];
}

function defaultFolder(): string {
  const named = process.env.XDG_CACHE_HOME;
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return join(named && isAbsolute(named) ? named : usual, 'bridle', 'checkpoints');
}
