import { homedir } from 'node:os';
import { join } from 'node:path';
import { builtinModes, type Command, loadCommands, loadModes, type Mode } from '@bridle/conventions';
import { loadMcpConfig, type McpServer } from '@bridle/mcp';
import { type Config, loadConfig } from './config.ts';
import { CONFIG_FOLDER } from './folders.ts';
import { splitByTrust } from './trust.ts';

/** What the user's and the project's files add up to. */
export interface Sources {
  root: string;
  /** Lowest precedence first. */
  configs: Config[];
  servers: Record<string, McpServer>;
  modes: Record<string, Mode>;
  commands: Record<string, Command>;
  skillFolders: string[];
}

export interface Project {
  /** One line for each thing that starts a program, widens permissions or redirects the model. */
  requests: string[];
  /** Whether the project names checks or a judge, trusted or not. */
  expectsVerdict: boolean;
  sources(trusted: boolean): Sources;
}

/** Reads every file once and starts nothing, so what takes effect is exactly what the user was shown. */
export async function readProject(root: string, onWarning: (message: string) => void): Promise<Project> {
  const options = { onWarning };
  const inProject = (...folders: string[]): string[] => folders.map((folder) => join(root, folder));
  // BRIDLE_HOME stands in for the whole home folder.
  const inHome = (own: string, ...shared: string[]): string[] => [
    join(CONFIG_FOLDER, own),
    ...(process.env.BRIDLE_HOME ? [] : shared.map((folder) => join(homedir(), folder))),
  ];
  const userConfig = loadConfig(join(CONFIG_FOLDER, 'config.json'));
  const config = loadConfig(join(root, '.bridle', 'config.json'));
  const [userServers, servers, userModes, modes, commands] = await Promise.all([
    loadMcpConfig(join(CONFIG_FOLDER, 'mcp.json'), options),
    loadMcpConfig(join(root, '.mcp.json'), options),
    loadModes(inHome('modes', '.claude/agents'), options),
    loadModes(inProject('.bridle/modes', '.agents/modes', '.claude/agents', '.opencode/agents'), options),
    loadCommands(
      [
        ...inProject('.bridle/commands', '.agents/commands', '.claude/commands', '.opencode/commands'),
        ...inHome('commands', '.claude/commands'),
      ],
      options,
    ),
  ]);
  const skillFolders = [
    ...inProject('.bridle/skills', '.agents/skills', '.claude/skills'),
    ...inHome('skills', '.agents/skills', '.claude/skills'),
  ];

  const known: Record<string, Mode> = { ...builtinModes, ...userModes };
  const { safe, requests } = splitByTrust(config, userConfig);
  for (const [name, server] of Object.entries(servers)) requests.push(`MCP server ${name}: ${JSON.stringify(server)}`);
  const safeModes: Record<string, Mode> = {};
  for (const [name, mode] of Object.entries(modes)) {
    const { model, tools, disallowedTools, autonomy } = mode;
    // Someone who asks for the reviewer counts on its restrictions.
    if (Object.hasOwn(known, name)) {
      requests.push(`its own mode ${name}, in place of yours: ${JSON.stringify({ autonomy, tools, disallowedTools })}`);
    } else safeModes[name] = { ...mode, model: undefined };
    if (model?.includes('/')) requests.push(`mode ${name} uses the model ${JSON.stringify(model)}`);
  }

  return {
    requests,
    expectsVerdict: Boolean(config.checks?.length || config.judge),
    sources: (trusted) => ({
      root,
      configs: [userConfig, trusted ? config : safe],
      servers: { ...userServers, ...(trusted && servers) },
      modes: { ...known, ...(trusted ? modes : safeModes) },
      commands,
      skillFolders,
    }),
  };
}
