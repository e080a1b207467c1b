import { homedir } from 'node:os';
import { basename, isAbsolute, join, resolve } from 'node:path';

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

/** Variables that move what is usually in the home folder, each with the start of the paths that it replaces. */
const RELOCATED = {
  XDG_CONFIG_HOME: /^\.config\//,
  XDG_DATA_HOME: /^\.local\/share\//,
  CARGO_HOME: /^\.cargo\//,
  NVM_DIR: /^\.nvm\//,
  ZDOTDIR: /^(?=\.z)/,
};

/** Each path under the home folder, and also where a variable has moved it. */
function inHome(paths: readonly string[]): string[] {
  const home = homedir();
  const moved = Object.entries(RELOCATED).flatMap(([name, start]) => {
    const folder = process.env[name] ?? '';
    const affected = isAbsolute(folder) ? paths.filter((path) => start.test(path)) : [];
    return affected.map((path) => join(folder, path.replace(start, '')));
  });
  return [...new Set([...paths.map((path) => resolve(home, path)), ...moved])];
}

export function startUpPaths(): string[] {
  return inHome(START_UP);
}

/** Configuration in the home folder that git and Bridle obey in every project. */
export function userConfiguration(): string[] {
  return [...inHome(['.gitconfig']), ...userConfigurationFolders()];
}

export function userConfigurationFolders(): string[] {
  return inHome(['.config/git', '.config/bridle']);
}

/** The files with the user's settings for git. */
export function userGitFiles(): string[] {
  return inHome(['.gitconfig', '.config/git/config']);
}

export function credentialPaths(): string[] {
  return inHome(CREDENTIALS);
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
