import { changesConfiguration, realPath, shown } from './boundary/paths.ts';
import { isEnvFile } from './boundary/sensitive.ts';
import type { Ruling } from './rules/rules.ts';
import { envFilesNamed, type Script } from './rules/script.ts';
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

/** What it says about a command, given what the host's rules said. */
export async function gateCommand(site: Site, script: Script, ruling: Ruling | undefined): Promise<Ruling | undefined> {
  if (ruling?.decision === 'deny') return ruling;
  for (const path of envFilesNamed(script)) {
    if (!site.readable.includes(await realPath(site.machine, site.root, path))) return askToReveal(path);
  }
  for (const path of script.writes) {
    if (path === undefined) continue;
    const real = await realPath(site.machine, site.root, path);
    if (await changesConfiguration(site, path, real)) return askToConfigure(site, real);
  }
  if (ruling || site.sandbox !== 'missing') return ruling;
  return { decision: 'ask', reason: 'There is no sandbox, so this command would run with all of your rights.' };
}

function askToConfigure(site: Site, real: string): Ruling {
  return { decision: 'ask', reason: `${shown(site, real)} is configuration that can make programs run later.` };
}

function askToReveal(path: string): Ruling {
  return { decision: 'ask', reason: `${path} may hold secrets.` };
}
