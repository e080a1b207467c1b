import { join, relative, resolve, sep } from 'node:path';
import { loadModes, type Mode } from '@bridle/conventions';
import { loadMcpConfig, type McpServer } from '@bridle/mcp';
import { shellWord } from '../text/plain.ts';
import { type Config, loadConfig } from './config.ts';
import { CONFIG_FOLDER } from './folders.ts';
import { splitByTrust, type TrustRequest } from './trust.ts';

interface Contents {
  config: Config;
  servers: Record<string, McpServer>;
  modes: Record<string, Mode>;
}

/** The configuration, servers and modes of one of the project's folders. */
export interface Layer {
  request: TrustRequest;
  expectsVerdict: boolean;
  trusted: Contents;
  untrusted: Contents;
}

const MODES = ['.bridle/modes', '.agents/modes', '.claude/agents', '.opencode/agents'];

/** `known` are the modes that the user has without the project. */
export async function readLayer(
  folder: string,
  root: string,
  userConfig: Config,
  known: Record<string, Mode>,
  onWarning: (message: string) => void,
): Promise<Layer> {
  const isUsers = folder !== root && join(folder, '.bridle') === CONFIG_FOLDER;
  const config = isUsers ? {} : loadConfig(join(folder, '.bridle', 'config.json'));
  const [servers, modes] = await Promise.all([
    loadMcpConfig(join(folder, '.mcp.json'), { onWarning }),
    loadModes(
      MODES.map((name) => join(folder, name)),
      { onWarning },
    ),
  ]);

  const { safe, requests: lines } = splitByTrust(config, userConfig);
  for (const [name, server] of Object.entries(servers)) lines.push(`MCP server ${name}: ${JSON.stringify(server)}`);
  const safeModes: Record<string, Mode> = {};
  for (const [name, mode] of Object.entries(modes)) {
    const { model, tools, disallowedTools, autonomy } = mode;
    // Someone who asks for the reviewer counts on its restrictions.
    if (Object.hasOwn(known, name)) {
      lines.push(`its own mode ${name}, in place of yours: ${JSON.stringify({ autonomy, tools, disallowedTools })}`);
    } else safeModes[name] = { ...mode, model: undefined };
    if (model?.includes('/')) lines.push(`mode ${name} uses the model ${JSON.stringify(model)}`);
  }
  return {
    request: { folder, lines },
    expectsVerdict: Boolean(config.checks?.length || config.judge),
    trusted: { config: seenFrom(root, folder, config), servers, modes },
    untrusted: { config: seenFrom(root, folder, safe), servers: {}, modes: safeModes },
  };
}

/** The command line that runs `command` in `folder`, for a shell that starts in `root`. */
export function runningIn(folder: string, root: string, command: string): string {
  return folder === root ? command : `cd ${shellWord(relative(root, folder))} && ${command}`;
}

/** A folder's commands and paths keep their meaning when the agent works in one of its subfolders. */
function seenFrom(root: string, folder: string, config: Config): Config {
  if (folder === root) return config;
  const there = (command: string): string => runningIn(folder, root, command);
  const route = relative(folder, root).split(sep);
  return {
    ...config,
    checks: config.checks?.map(there),
    afterEdit: config.afterEdit?.map(there),
    extraRoots: config.extraRoots?.map((path) => (path.startsWith('~') ? path : resolve(folder, path))),
    protect: config.protect?.flatMap((glob) => below(route, glob)),
  };
}

/** The part of a glob that lies below `route`. The agent cannot write to the rest. In doubt, it protects more. */
function below(route: string[], glob: string): string[] {
  const negation = glob.startsWith('!') ? '!' : '';
  const names = glob
    .slice(negation.length)
    .split('/')
    .filter((name) => name && name !== '.');
  for (const [depth, folder] of route.entries()) {
    const [name, next] = names;
    if (name === undefined) break;
    if (name === '**') {
      // `**/test/**` covers all of a root that lies in a folder named test.
      const inside = route.flatMap((later, at) =>
        at >= depth && later === next ? below(route.slice(at), negation + names.slice(1).join('/')) : [],
      );
      return [negation + names.join('/'), ...inside];
    }
    const mayMatch = name === folder || name === '*' || (!negation && /[*?[{]/.test(name) && next !== undefined);
    if (!mayMatch) return [];
    names.shift();
  }
  return [negation + (names.join('/') || '**')];
}
