import { readlinkSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ancestors } from '../boundary/grants.ts';
import { contains } from '../boundary/paths.ts';
import { statOf } from '../boundary/scan.ts';
import type { Program } from '../machine/process.ts';
import { systemProgram } from '../machine/reaper.ts';
import { hostSockets } from './host-sockets.ts';
import { socketFilter } from './socket-filter.ts';
import { type Layer, layers, type Rule } from './view.ts';

/** The system's programs and what they need to start. Not all of /usr, since applications live in /usr/src. */
export const SYSTEM_FOLDERS = [
  ...['/bin', '/sbin', '/lib', '/lib64', '/usr/bin', '/usr/sbin', '/usr/lib', '/usr/lib64', '/usr/libexec'],
  ...['/usr/share', '/usr/local/bin', '/usr/local/lib', '/usr/local/libexec', '/nix/store'],
];
const SYSTEM_FILES = ['/etc/ld.so.cache', '/etc/alternatives', '/etc/localtime'];

/** Where a system's services keep their sockets. Commands see neither of the host's. */
export const SOCKET_FOLDERS = ['/tmp', '/run'];

/** One command for the OS sandbox. */
export interface Confined {
  script: string;
  cwd: string;
  env: Record<string, string>;
  temp: string;
  rules: Rule[];
  /** Paths whose folders must stay where they are, though nothing may be there. */
  anchored: readonly string[];
  /** `look` sees only what the rules show, and the system's programs. Only `write` can use unix sockets. */
  mode: 'write' | 'plan' | 'look';
}

/** The program that runs a command under bubblewrap. `enter` leads into the network that it is to use. */
export function bubblewrap(command: Confined, shell: string, enter: readonly string[] | undefined): Program {
  const { script, cwd, env, mode } = command;
  const filter = mode === 'write' ? undefined : socketFilter();
  const options = [
    ...['--unshare-user', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL', '--new-session', '--die-with-parent'],
    ...(enter ? [] : ['--unshare-net']),
    ...(filter ? ['--seccomp', '4'] : []),
    ...(mode === 'look' ? narrowMounts(command) : wideMounts(command)),
    ...['--chdir', cwd],
    // Not in the sandbox program's own environment, where LD_LIBRARY_PATH would load a command's code outside it.
    ...Object.entries(env).flatMap(([name, value]) => ['--setenv', name, value]),
  ];
  if (options.some((option) => option.includes('\0'))) throw new Error('A variable cannot contain a NUL character.');
  return {
    argv: [...(enter ?? []), systemProgram('bwrap') as string, '--args', '3', shell, '-c', script, 'bash'],
    cwd: '/',
    env: {},
    inputs: [`${options.join('\0')}\0`, ...(filter ? [filter] : [])],
    isSandbox: true,
  };
}

function narrowMounts({ rules }: Confined): string[] {
  const links = SYSTEM_FOLDERS.filter((path) => statOf(path)?.isSymbolicLink());
  const system = [...SYSTEM_FOLDERS, ...SYSTEM_FILES].filter((path) => !links.includes(path));
  const view = layers('none', present([...system.map((path): Rule => ({ path, kind: 'show' })), ...rules]));
  return [
    ...links.flatMap((path) => ['--symlink', readlinkSync(path), path]),
    ...['--dev', '/dev', '--proc', '/proc', '--tmpfs', '/tmp'],
    ...mounts(view),
  ];
}

function wideMounts({ rules, temp, anchored }: Confined): string[] {
  const all = present([
    { path: '/tmp', kind: 'write', source: temp },
    { path: '/run', kind: 'hide' },
    ...rules,
    ...hostSockets().map((path): Rule => ({ path, kind: 'hide' })),
  ]);
  const view = layers('read', all);
  const tops = new Set(
    view.filter(({ parent }) => parent?.source === temp).flatMap(({ path }) => placeInTmp(path, temp)),
  );
  return [
    ...['--ro-bind', '/', '/'],
    ...pins(view, anchored).flatMap((folder) => ['--ro-bind', folder, folder]),
    ...['--dev', '/dev', '--proc', '/proc'],
    ...mounts(
      [...[...tops].map((path) => ({ path, access: 'none' as const })), ...view].sort(
        (a, b) => a.path.length - b.path.length,
      ),
    ),
  ];
}

/**
 * A mount below /tmp needs its place made in the thread's folder, where a command may have put a link. So only the
 * first level is made there, and the rest in memory: it returns that first level, if the path is deeper.
 */
function placeInTmp(path: string, temp: string): string[] {
  const name = path.split('/')[2];
  if (!name) return [];
  const place = statOf(join(temp, name));
  if (place && !place.isDirectory()) rmSync(join(temp, name), { force: true });
  return path === `/tmp/${name}` ? [] : [`/tmp/${name}`];
}

/**
 * The folders between a writable one and a guard in it. Renaming one would carry the guard away from its name, and the
 * kernel refuses that for a mount point, even a covered one. Being covered, these do not split the root into several
 * file systems, between which files could not be renamed or linked.
 */
function pins(view: readonly Layer[], anchored: readonly string[]): string[] {
  const writable = view.filter(({ access, source }) => access === 'write' && !source);
  const guarded = [...view.filter(({ over }) => over === 'write').map(({ path }) => path), ...anchored];
  const folders = new Set(guarded.flatMap(ancestors));
  const isInside = (folder: string): boolean => writable.some(({ path }) => contains(path, dirname(folder)));
  return [...folders].filter((folder) => folder !== '/' && isInside(folder) && statOf(folder)?.isDirectory()).sort();
}

function mounts(view: readonly Pick<Layer, 'path' | 'access' | 'source' | 'standIn'>[]): string[] {
  const emptied: string[] = [];
  const options = view.flatMap(({ path, access, source = path, standIn }) => {
    if (access !== 'none') return [access === 'write' ? '--bind' : '--ro-bind', source, path];
    // A device cannot be opened on a mount that forbids devices.
    if (!statOf(path)?.isDirectory()) return ['--ro-bind', standIn ?? '/dev/null', path];
    emptied.push(path);
    return ['--tmpfs', path];
  });
  // A write to a hidden folder should fail, and not vanish.
  const stillEmpty = emptied.filter((path) => view.findLast((layer) => layer.path === path)?.access === 'none');
  return [...options, ...stillEmpty.flatMap((path) => ['--remount-ro', path])];
}

/** A mount on an absent path would leave a placeholder there. */
function present(rules: readonly Rule[]): Rule[] {
  return rules.filter(({ path }) => statOf(path));
}
