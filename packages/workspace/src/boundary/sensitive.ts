import { homedir } from 'node:os';
import { basename, join } from 'node:path';

/** Files and folders whose content is later run or obeyed outside the sandbox. `.git` is handled apart. */
export const CONFIGURATION = ['.bridle', '.mcp.json', '.claude', '.husky', '.githooks', '.gitconfig', '.gitmodules'];

/** Under the home folder. */
const CREDENTIALS = [
  '.ssh',
  '.gnupg',
  '.aws',
  '.azure',
  '.kube',
  '.docker',
  '.netrc',
  '.npmrc',
  '.pypirc',
  '.pgpass',
  '.git-credentials',
  '.vault-token',
  '.terraform.d',
  '.password-store',
  '.bash_history',
  '.zsh_history',
  '.cargo/credentials.toml',
  '.config/gcloud',
  '.config/gh',
  '.config/git/credentials',
  '.local/share/keyrings',
  'Library/Keychains',
  '.claude',
  '.claude.json',
  '.codex',
  // The sandbox would otherwise leave this writable, and so shared between roots.
  '.npm/_logs',
];

export function credentialPaths(): string[] {
  return CREDENTIALS.map((path) => join(homedir(), path));
}

/** Whether a relative path is in git's own folder or is configuration. Case is ignored, as on macOS. */
export function isConfiguration(path: string): boolean {
  const names = path.toLowerCase().split('/');
  return names.some((name) => name === '.git' || CONFIGURATION.includes(name));
}

/** `.env` and `.env.local`, but not `.env.example`. */
export function isEnvFile(path: string): boolean {
  const name = basename(path);
  return /^\.env(\..+)?$/i.test(name) && !/\.(example|sample|template|dist)$/i.test(name);
}
