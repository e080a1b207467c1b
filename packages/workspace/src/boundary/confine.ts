import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { rgPath } from '@vscode/ripgrep';
import { localMachine } from '../machine/local.ts';
import { type Process, quote } from '../machine/machine.ts';
import { bash, runCommandScript, startLocal } from '../machine/process.ts';
import { reaper, systemProgram } from '../machine/reaper.ts';
import { privateCaches } from './caches.ts';
import { gitSetting } from './git-settings.ts';
import { findGuards, ignoreLines, removeMade } from './guards.ts';
import { type Boundary, contains, realPath } from './paths.ts';
import { holdPlaceholders } from './placeholders.ts';
import type { SandboxRuntime } from './sandbox-runtime.ts';

/** The runtime lets every command write here. */
const SHARED_TEMP = ['/tmp/claude', '/private/tmp/claude'];

/** What one command may do, beyond its boundary. */
export interface Rights {
  readOnly: boolean;
  hosts: readonly string[];
  /** `.env` files that stay readable. */
  revealed: readonly string[];
  /** Folders that hold other threads' roots. */
  neighbours: readonly string[];
}

/** Starts the command in BRIDLE_COMMAND under the OS sandbox. */
export async function startConfined(
  runtime: SandboxRuntime,
  boundary: Boundary,
  rights: Rights,
  options: { env: Record<string, string>; background?: boolean },
  onOutput: (chunk: Uint8Array) => void,
): Promise<Process> {
  const { root, roots, temp, readable } = boundary;
  const guards = await findGuards(boundary);
  const open = [...roots, temp, ...readable];
  const isOpen = (path: string): boolean => open.some((folder) => contains(folder, path));
  const outside = [reaper().folder, ...rights.neighbours, ...boundary.hidden].filter((path) => !isOpen(path));
  const masked = guards.envFiles.filter((path) => ![...rights.revealed, ...readable].includes(path));
  // The host runs these outside the sandbox, and they may be installed inside a root.
  const ownPrograms = [dirname(rgPath), runtimeFolder()];
  const relays = [runtime.getLinuxHttpSocketPath(), runtime.getLinuxSocksSocketPath()].flatMap((path) => path ?? []);

  const commandId = randomUUID();
  const ignoreFile = join(reaper().folder, `ignore-${commandId}`);
  await writeFile(ignoreFile, [await usersIgnoreList(), ...ignoreLines(root, guards), ''].join('\n'));
  const settings = Number(options.env.GIT_CONFIG_COUNT ?? 0);
  const caches = privateCaches(temp);
  const env = {
    ...caches.variables,
    ...options.env,
    GIT_CONFIG_COUNT: String(settings + 1),
    [`GIT_CONFIG_KEY_${settings}`]: 'core.excludesFile',
    [`GIT_CONFIG_VALUE_${settings}`]: ignoreFile,
  };

  let wrapped = false;
  const dropPlaceholders = holdPlaceholders(rights.readOnly ? [] : roots);
  const release = async (): Promise<void> => {
    runtime.unregisterCommandNetworkLists(commandId);
    if (wrapped) runtime.cleanupAfterCommand();
    dropPlaceholders();
    await rm(ignoreFile, { force: true });
    for (const path of rights.readOnly ? [] : guards.forbidden) {
      if (await removeMade(path)) onOutput(Buffer.from(`\n[Removed ${path}: commands may not configure git.]\n`));
    }
  };
  try {
    runtime.registerCommandNetworkLists(commandId, { allowedDomains: [...rights.hosts] });
    const filesystem = {
      denyRead: literal([...outside, ...boundary.hidden.filter((path) => !open.includes(path)), ...masked]),
      allowRead: literal([...open, ...ownPrograms, ...relays, ignoreFile]),
      allowWrite: literal(rights.readOnly ? [temp] : [...roots, temp]),
      denyWrite: literal([
        ...guards.readOnly,
        ...ownPrograms,
        ...SHARED_TEMP.filter((path) => existsSync(path) && !open.some((folder) => contains(path, folder))),
      ]),
    };
    const inner = `export TMPDIR=${quote(temp)}; ${sealed(outside, `${caches.setUp}; ${runCommandScript()}`)}`;
    const script = await runtime.wrapWithSandbox(inner, bash(), { filesystem }, undefined, { commandId });
    wrapped = true;
    const child = await startLocal(script, { ...options, cwd: root, env }, onOutput);
    return { stop: child.stop, exited: child.exited.finally(release) };
  } catch (error) {
    await release();
    throw error;
  }
}

/**
 * On Linux a hidden folder is an empty one in memory, where a write should fail and not vanish. A host that runs as root
 * would pass on the capability to ignore that, so its commands give up all of theirs.
 */
function sealed(hidden: readonly string[], script: string): string {
  if (process.platform !== 'linux') return script;
  const seal = `${quote(systemProgram('chmod') ?? '/bin/chmod')} a-w ${hidden.map(quote).join(' ')} 2>/dev/null; `;
  const setpriv = process.geteuid?.() === 0 && systemProgram('setpriv');
  if (!setpriv) return seal + script;
  const drop = `${quote(setpriv)} --bounding-set=-all --inh-caps=-all`;
  return `${seal}${drop} true 2>/dev/null && exec ${drop} ${quote(bash())} -c ${quote(script)}; ${script}`;
}

/** Marked, so that a folder named `[draft] *` is not taken for a pattern. */
function literal(paths: readonly string[]): { path: string; literal: true }[] {
  return [...new Set(paths)].map((path) => ({ path, literal: true }));
}

function runtimeFolder(): string {
  return dirname(createRequire(import.meta.url).resolve('@anthropic-ai/sandbox-runtime/package.json'));
}

/** The list that ours takes the place of. */
async function usersIgnoreList(): Promise<string> {
  const config = await realPath(localMachine, '/', join(homedir(), '.gitconfig')).catch(() => undefined);
  const named = config && (await gitSetting(localMachine, config, 'excludesFile'));
  return readFile((named || '~/.config/git/ignore').replace(/^~/, homedir), 'utf8').catch(() => '');
}
