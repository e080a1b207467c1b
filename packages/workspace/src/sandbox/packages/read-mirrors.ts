import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { readCargo } from './cargo.ts';
import { readMaven } from './maven.ts';
import { Mirrors } from './mirrors.ts';
import { readNpm } from './npm.ts';

/** The variables that name a mirror. */
const MIRROR_VARIABLES =
  /^((npm|pnpm)_config_registry|NPM_CONFIG_REGISTRY|(COREPACK_NPM|YARN)_REGISTRY|(PIP|UV)_(EXTRA_)?INDEX_URL|UV_(DEFAULT_)?INDEX|PIP_FIND_LINKS|GOPROXY|CARGO_REGISTRIES_\w+_INDEX)$/;

/** Reads the mirrors that the user has configured. `passed` is the host's `env`, which commands get as it is. */
export async function readMirrors(
  passed: Readonly<Record<string, string | undefined>>,
  isDenied: (path: string) => boolean,
): Promise<Mirrors> {
  const mirrors = new Mirrors(isDenied);
  for (const name of new Set([...Object.keys(process.env), ...Object.keys(passed)])) {
    const value = MIRROR_VARIABLES.test(name) && (passed[name] ?? process.env[name]);
    if (value) mirrors.variables[name] = mirrors.withoutLogins(value);
  }
  for (const file of plainFiles()) {
    const text = mirrors.read(file);
    const clean = text && mirrors.withoutLogins(text);
    if (clean && clean !== text) mirrors.standIn(file, clean);
  }
  readNpm(mirrors);
  await readCargo(mirrors);
  await readMaven(mirrors);
  return mirrors;
}

/** The settings of pip, uv and Go, which keep a login only inside an address. */
function plainFiles(): string[] {
  const { XDG_CONFIG_HOME, PIP_CONFIG_FILE, UV_CONFIG_FILE } = process.env;
  const folders = new Set([XDG_CONFIG_HOME || '.config', '.config', 'Library/Application Support']);
  const inFolders = [...folders].flatMap((folder) =>
    ['pip/pip.conf', 'uv/uv.toml', 'go/env'].map((name) => join(folder, name)),
  );
  const files = [...inFolders, '.pip/pip.conf', '/etc/pip.conf', '/etc/uv/uv.toml', PIP_CONFIG_FILE, UV_CONFIG_FILE];
  return files.flatMap((file) => (file ? resolve(homedir(), file) : []));
}
