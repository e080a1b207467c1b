import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';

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
  '.npm/_logs',
  '.cargo/credentials',
  '.m2/settings-security.xml',
  '.config/pnpm/auth.ini',
  '.local/share/uv/credentials',
];

/** What a shell or a login runs. Relative ones are under the home folder. */
const START_UP = [
  ...['.profile', '.bashrc', '.bash_profile', '.bash_login', '.bash_logout', '.bash_aliases', '.bashrc.d', '.kshrc'],
  ...['.zshrc', '.zshenv', '.zprofile', '.zlogin', '.zlogout', '.oh-my-zsh', '.cshrc', '.tcshrc', '.login'],
  ...['.xprofile', '.pam_environment', '.cargo/env', '.nvm/nvm.sh', '.config/fish', '.config/nushell', '.config/zsh'],
  ...['.config/environment.d', '.config/autostart', '.config/systemd', 'Library/LaunchAgents'],
  ...[
    '/etc/profile',
    '/etc/profile.d',
    '/etc/bash.bashrc',
    '/etc/bashrc',
    '/etc/zsh',
    '/etc/zshrc',
    '/etc/environment',
  ],
];

export function startUpPaths(): string[] {
  const home = homedir();
  return START_UP.map((path) => resolve(home, path));
}

/** Configuration in the home folder that git and Bridle obey in every project. */
export function userConfiguration(): string[] {
  const home = homedir();
  return ['.gitconfig', '.config/git', '.config/bridle'].map((path) => join(home, path));
}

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
