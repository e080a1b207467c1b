import { resolve } from 'node:path/posix';
import type { Effect, PluginContext } from '@bridle/core';
import { changesConfiguration, locate, realPath, shown } from './boundary/paths.ts';
import { isEnvFile } from './boundary/sensitive.ts';
import { followMoves, secretsNamed } from './rules/folders.ts';
import type { Rules, Ruling } from './rules/rules.ts';
import { readScript } from './rules/script.ts';
import { CANNOT_ASK, describeNeeds, refusalWarning } from './shell/notes.ts';
import { type Rights, rightsIn } from './shell/rights.ts';
import type { Site } from './site.ts';

/** The file tools that show a file's content, and those that change it. An edit's errors and preview do both. */
const REVEALING = ['read_file', 'grep', 'edit_file', 'write_file'];
const WRITING = ['write_file', 'edit_file'];

/** What the workspace says about a file tool's call, whatever the autonomy. */
export async function gateFile(site: Site, toolName: string, path: string, real: string): Promise<Ruling | undefined> {
  if (!REVEALING.includes(toolName)) return undefined;
  if (WRITING.includes(toolName) && (await changesConfiguration(site, path, real))) return askToConfigure(site, real);
  const secret = (isEnvFile(path) || isEnvFile(real)) && !site.readable.includes(real);
  if (!secret || (toolName === 'write_file' && !(await site.machine.info(real)))) return undefined;
  return askToReveal(path);
}

/** What it says about a call of `shell`. It may be a sub-agent's, so all is read from its input and its effects. */
export async function gateCommand(
  site: Site,
  rules: Rules,
  input: { command: string; cwd?: unknown },
  effects: readonly Effect[] | undefined,
  ctx: Pick<PluginContext, 'autonomy' | 'emit'>,
): Promise<Ruling | undefined> {
  const script = readScript(input.command);
  const cwd = typeof input.cwd === 'string' ? await locate(site, input.cwd).catch(() => site.root) : site.root;
  const { folders, staysInside } = await followMoves(site, cwd, script);
  const rights = rightsIn(effects);
  const ruling = rules(script, { staysInside, isFree: site.sandbox === 'os' && ctx.autonomy === 'act' });
  if (ruling?.decision === 'deny') return ruling;
  const request = gateRequest(site, rights, ctx);
  if (request?.decision === 'deny') return request;

  const secrets = [...rights.revealed, ...(await secretsNamed(site, folders, script))];
  const asks = [request, secrets[0] === undefined ? undefined : askToReveal(shown(site, secrets[0]))];
  for (const path of script.writes) {
    if (path === undefined) continue;
    const real = await realPath(site.machine, cwd, path);
    if (await changesConfiguration(site, resolve(cwd, path), real)) asks.push(askToConfigure(site, real));
  }
  const reasons = [...asks, ruling].flatMap((answer) => (answer?.decision === 'ask' && answer.reason) || []);
  if (reasons.length > 0) return { decision: 'ask', reason: reasons.join(' ') };
  if (rights.look && site.sandbox === 'os') return { decision: 'allow' };
  if (ruling || site.sandbox !== 'missing') return ruling;
  return { decision: 'ask', reason: 'There is no sandbox, so this command would run with all of your rights.' };
}

/** A command that needs more than the sandbox gives asks, whatever the autonomy and the rules. */
function gateRequest(site: Site, rights: Rights, ctx: Pick<PluginContext, 'emit'>): Ruling | undefined {
  const { confinement } = site;
  if (!confinement) return undefined;
  if (rights.readOnly && rights.hosts.length > 0)
    return { decision: 'deny', reason: 'There is no network while planning.' };
  const needs = describeNeeds({ ...rights, hosts: rights.hosts.filter((host) => !confinement.reaches(host)) });
  if (!needs) return undefined;
  if (confinement.requests === 'ask') return { decision: 'ask', reason: `This command asks to ${needs}.` };
  ctx.emit({ type: 'warning', message: refusalWarning(needs) });
  return { decision: 'deny', reason: `This command would have to ${needs}. ${CANNOT_ASK}` };
}

function askToConfigure(site: Site, real: string): Ruling {
  return { decision: 'ask', reason: `${shown(site, real)} is configuration that can make programs run later.` };
}

function askToReveal(path: string): Ruling {
  return { decision: 'ask', reason: `${path} may hold secrets.` };
}
