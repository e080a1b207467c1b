import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute } from 'node:path';
import { findGuards, real, withHooksMade } from '../boundary/guards.ts';
import { type Boundary, contains, isHidden } from '../boundary/paths.ts';
import { repositoryOf } from '../boundary/repository.ts';
import { statOf } from '../boundary/scan.ts';
import { isWatched, type Moved, sweep, watch } from '../boundary/watch.ts';
import type { Process } from '../machine/machine.ts';
import { ownPrograms } from '../machine/own-programs.ts';
import { bash, startLocal } from '../machine/process.ts';
import { reaper } from '../machine/reaper.ts';
import { bubblewrap, type Confined, SOCKET_FOLDERS } from './bubblewrap.ts';
import type { Launch } from './launch.ts';
import type { Network } from './network/network.ts';
import { openPaths } from './openings.ts';
import { seatbelt } from './seatbelt.ts';
import { hideEnvFiles } from './secrets.ts';
import type { Rule } from './view.ts';

/** In a variable the command needs no quoting. */
const RUN_NEXT = 'c=$BRIDLE_NEXT; unset BRIDLE_NEXT; exec "$BASH" -c "$c" bash';

/** What a command gets beside its boundary. */
export interface Provisions {
  env: Record<string, string>;
  /** Folders that hold other threads' roots. */
  neighbours: readonly string[];
  network?: Network;
  rules?: readonly Rule[];
  /** Scripts to run first, inside the sandbox. */
  setUp?: readonly string[];
  allowLocalhost?: boolean;
}

/** Starts one command under the OS sandbox, and guards the roots for as long as it runs. */
export async function startConfined(
  boundary: Boundary,
  command: string,
  launch: Launch,
  { env, neighbours, network, rules: provided = [], setUp = [], allowLocalhost = false }: Provisions,
  onOutput: (chunk: Uint8Array) => void,
): Promise<Process> {
  const { root, roots, temp, hidden, readable } = boundary;
  const { look = false, cwd = root, revealed = [] } = launch;
  const readOnly = launch.readOnly || look;
  const granted = readOnly ? [] : (launch.paths ?? []);
  const as = (kind: Rule['kind'], paths: readonly string[]): Rule[] => paths.map((path) => ({ path, kind }));
  const onMoved = (moved: Moved): void => launch.onRefusal?.({ kind: 'moved', ...moved });

  if (!statOf(cwd)) throw new Error(`The command could not start: ${cwd} no longer exists.`);
  // What a running command has just made must not pass for the user's.
  sweep();
  const outside = granted
    .map((path) => path.replace(/(?<=.)\/$/, ''))
    .filter((path) => !roots.some((folder) => contains(folder, path)));
  const found = await findGuards(roots, outside, look ? Number.POSITIVE_INFINITY : undefined);
  const secrets = await hideEnvFiles(
    found.envFiles.filter((path) => !revealed.includes(path) && !readable.includes(path)),
    look,
  );
  const opened = openPaths(roots, readOnly ? { ...found, watched: [] } : withHooksMade(found), granted);
  // What another command made a moment ago is about to be moved, and its mount with it.
  const unwatch = watch(readOnly ? [] : [...opened.watched, ...opened.readOnly.filter(isWatched)], onMoved);
  const finish = (): void => {
    unwatch();
    opened.close().forEach(onMoved);
  };

  try {
    const isOpen = (path: string): boolean => [...roots, ...readable].some((folder) => contains(folder, path));
    const confined: Confined = {
      script: setUp.length === 0 ? command : `{ (${setUp.join('); (')}); } >/dev/null 2>&1; ${RUN_NEXT}`,
      cwd,
      env: { ...env, ...gitVariables(env, secrets.gitSettings), ...(setUp.length > 0 && { BRIDLE_NEXT: command }) },
      temp,
      mode: look ? 'look' : readOnly ? 'plan' : 'write',
      anchored: [...opened.watched, ...(process.platform === 'linux' ? opened.files : [])],
      rules: [
        ...as('show', look ? [] : neededFromHost(boundary, neighbours, env)),
        ...as('hide', [...neighbours.filter((path) => !isOpen(path)), ...hidden]),
        ...as('show', look ? readable.filter((path) => roots.some((folder) => contains(folder, path))) : readable),
        ...as(readOnly ? 'show' : 'write', [...roots, ...opened.writable]),
        ...as(look ? 'show' : 'write', [temp]),
        ...provided,
        ...as('lock', [...opened.readOnly, ...ownPrograms()]),
        ...as('hide', found.shut),
        ...secrets.rules,
      ],
    };
    const program =
      process.platform === 'linux'
        ? bubblewrap(confined, bash(), network?.enter)
        : await seatbelt(confined, bash(), network, allowLocalhost);
    const child = await startLocal({ ...program, background: launch.background }, onOutput);
    return { stop: child.stop, exited: child.exited.finally(finish) };
  } catch (error) {
    finish();
    throw error;
  }
}

/**
 * The host's /tmp and /run are out of sight, but the home folder, a toolchain that a variable names, or the root's
 * repository may lie there. A link is not followed, because a command may have made it.
 */
function neededFromHost(boundary: Boundary, neighbours: readonly string[], env: Record<string, string>): string[] {
  const { top, common } = repositoryOf(boundary.root) ?? {};
  const named = Object.values(env).flatMap((value) => value.split(delimiter).filter(isAbsolute));
  const isCovered = (path: string): boolean => SOCKET_FOLDERS.some((folder) => path.startsWith(`${folder}/`));
  const paths = [
    homedir(),
    top,
    common,
    ...named.flatMap((path) => (basename(path) === 'bin' ? [path, dirname(path)] : path)),
  ];
  return [...new Set(paths)].flatMap((path) => {
    if (!path || !isCovered(path) || real(path)[0] !== path || isHidden(boundary, path)) return [];
    return [reaper().folder, ...neighbours].some((folder) => contains(folder, path)) ? [] : path;
  });
}

function gitVariables(env: Record<string, string>, settings: readonly [string, string][]): Record<string, string> {
  if (settings.length === 0) return {};
  const first = Number(env.GIT_CONFIG_COUNT ?? 0);
  const pairs = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { GIT_CONFIG_COUNT: String(first + settings.length), ...Object.fromEntries(pairs) };
}
