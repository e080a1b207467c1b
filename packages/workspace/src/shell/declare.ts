import type { Effect, ToolContext } from '@bridle/core';
import { checkPaths } from '../boundary/grants.ts';
import { locate, realPath } from '../boundary/paths.ts';
import { quote } from '../machine/machine.ts';
import { followMoves, secretsNamed } from '../rules/folders.ts';
import type { Rules } from '../rules/rules.ts';
import { readScript } from '../rules/script.ts';
import { checkHost, hostRefusal } from '../sandbox/network/hosts.ts';
import type { Site } from '../site.ts';
import { gitNeeds } from './git-needs.ts';
import { onlyLooks } from './look.ts';
import { effectsOf, type Rights } from './rights.ts';

/** Linux refuses to start a program with an argument or variable over 128 KiB. */
const MAX_COMMAND_BYTES = 100_000;

export interface ShellInput {
  command: string;
  cwd?: string;
  stdin?: string;
  background?: boolean;
  hosts?: string[];
  paths?: string[];
}

/** The effects of a call of `shell`. It throws, in words for the model, on a call that could never run. */
export async function declare(
  site: Site,
  rules: Rules,
  input: ShellInput,
  { autonomy }: ToolContext,
): Promise<Effect[]> {
  const line = lineOf(input);
  if (line.includes('\0')) throw new Error('A command cannot contain a NUL character.');
  if (Buffer.byteLength(line) > MAX_COMMAND_BYTES) {
    throw new Error(`The command is over ${MAX_COMMAND_BYTES} bytes. Put it in a file with write_file.`);
  }
  const cwd = await workingFolder(site, input);
  const script = readScript(input.command);
  const redirects = await Promise.all(
    script.writes.map((path) => path && realPath(site.machine, cwd, path).catch(() => path)),
  );
  const rights: Rights = { readOnly: false, look: false, hosts: [], paths: [], revealed: [] };
  const { confinement } = site;
  if (!confinement) return effectsOf(site.root, rights, redirects);

  const moves = await followMoves(site, cwd, script);
  rights.readOnly = autonomy === 'plan';
  rights.revealed = await secretsNamed(site, moves.folders, script);
  rights.hosts = [...new Set(input.hosts?.map(checkHost))];
  for (const host of rights.hosts) {
    const why = !confinement.reaches(host) && hostRefusal(host);
    if (why)
      throw new Error(`hosts: ${host} is never granted, because ${why}. A server that you start needs no entry.`);
  }
  const git = rights.readOnly ? undefined : await gitNeeds(site, confinement, cwd, script);
  // Where nobody can be asked, git runs without its settings and the result says so.
  const forGit = [...(git?.paths ?? []), ...(confinement.requests === 'ask' ? (git?.settings ?? []) : [])];
  rights.paths = [...new Set([...(await checkPaths(confinement.limits(), cwd, input.paths ?? [])), ...forGit])];

  const wantsMore = input.background || [rights.hosts, rights.paths, rights.revealed].some((list) => list.length > 0);
  // A command that a rule allows, or that asks anyway, runs with the usual rights.
  const wouldAsk = autonomy === 'ask' && !wantsMore && !rules(script, moves);
  rights.look = wouldAsk && (await onlyLooks(site, input.command, script, moves));
  return effectsOf(site.root, rights, redirects);
}

/** The line that bash gets. */
export function lineOf({ command, stdin }: ShellInput): string {
  return stdin === undefined ? command : `printf %s ${quote(stdin)} | { ${command}\n}`;
}

export async function workingFolder(site: Site, { cwd }: ShellInput): Promise<string> {
  if (!cwd) return site.root;
  const real = await locate(site, cwd);
  if ((await site.machine.info(real))?.type === 'directory') return real;
  throw new Error(`cwd: ${cwd} is not a folder. Create it first, or leave cwd out to run in the root.`);
}
