import { join } from 'node:path';
import {
  builtinModes,
  type Command,
  loadCommands,
  loadModes,
  type Mode,
  type PermissionRule,
  projectFolders,
  type Skill,
  skills,
} from '@bridle/conventions';
import { loadMcpConfig, type McpServer } from '@bridle/mcp';
import { readClaudeSettings } from './claude-settings.ts';
import { type Config, loadConfig } from './config.ts';
import { CONFIG_FOLDER, inHome } from './folders.ts';
import { readLayer } from './layer.ts';
import type { IsTrusted, TrustRequest } from './trust.ts';

/** What the user's and the project's files add up to. */
export interface Sources {
  /** Where the agent works and may write. */
  root: string;
  /** From the top of the project down to `root`. */
  folders: string[];
  /** Lowest precedence first. */
  configs: Config[];
  permissions: PermissionRule[];
  servers: Record<string, McpServer>;
  modes: Record<string, Mode>;
  /** Skills too. One whose shell lines are not trusted has no `render`. */
  commands: Record<string, Command>;
  skillFolders: string[];
  /** The user's own, from their home or configuration folder. */
  ownSkills: Skill[];
}

export interface Project {
  root: string;
  requests: TrustRequest[];
  /** Whether the project names checks or a judge, trusted or not. */
  expectsVerdict: boolean;
  sources(isTrusted: IsTrusted): Sources;
}

const COMMANDS = ['.bridle/commands', '.agents/commands', '.claude/commands', '.opencode/commands'];
const SKILLS = ['.bridle/skills', '.agents/skills', '.claude/skills'];

/** Reads every file once and starts nothing, so what takes effect is exactly what the user was shown. */
export async function readProject(root: string, onWarning: (message: string) => void): Promise<Project> {
  const options = { onWarning };
  const folders = await projectFolders(root);
  const nearestFirst = (names: string[]): string[] =>
    folders.toReversed().flatMap((folder) => names.map((name) => join(folder, name)));
  const ownCommandFolders = [join(CONFIG_FOLDER, 'commands'), ...inHome('.claude/commands')];
  const ownSkillFolders = [join(CONFIG_FOLDER, 'skills'), ...inHome('.agents/skills', '.claude/skills')];
  const skillFolders = [...nearestFirst(SKILLS), ...ownSkillFolders];
  // The skills plugin gives its warnings when a run starts.
  const [skillSet, quiet] = [skills({ root, dirs: skillFolders }), { onWarning(): void {} }];

  const userConfig = loadConfig(join(CONFIG_FOLDER, 'config.json'));
  const [userServers, userModes, claude, written, skillCommands, skillList] = await Promise.all([
    loadMcpConfig(join(CONFIG_FOLDER, 'mcp.json'), options),
    loadModes([join(CONFIG_FOLDER, 'modes'), ...inHome('.claude/agents')], options),
    readClaudeSettings(folders, onWarning),
    loadCommands([...nearestFirst(COMMANDS), ...ownCommandFolders], options),
    skillSet.commands(quiet),
    skillSet.list(quiet),
  ]);
  const known: Record<string, Mode> = { ...builtinModes, ...userModes };
  // A project's "ask" widens things for a user whose Claude Code starts in plan.
  const plans = claude.some(({ own, config }) => own && config?.autonomy === 'plan');
  const users: Config = { ...(plans && { autonomy: 'plan' }), ...userConfig };
  const layers = await Promise.all(folders.map((folder) => readLayer(folder, root, users, known, onWarning)));

  const isOwn = ({ path }: { path: string }): boolean =>
    [...ownCommandFolders, ...ownSkillFolders].some((folder) => path.startsWith(join(folder, '/')));
  const commands = Object.values({ ...skillCommands, ...written }).map((command) => {
    if (!command.shellLines || isOwn(command)) return { command };
    const folder = folders.findLast((folder) => command.path.startsWith(join(folder, '/'))) ?? root;
    return { command, request: { folder, lines: [`/${command.name} runs: ${JSON.stringify(command.shellLines)}`] } };
  });

  return {
    root,
    requests: [...layers, ...claude, ...commands].flatMap(({ request }) => (request?.lines.length ? request : [])),
    expectsVerdict: layers.some((layer) => layer.expectsVerdict),
    sources(isTrusted) {
      const granted = claude.filter(({ request }) => !request || isTrusted(request));
      const claudeConfigs = (own: boolean): Config[] => granted.flatMap((it) => (it.own === own && it.config) || []);
      const active = layers.map((layer) => (isTrusted(layer.request) ? layer.trusted : layer.untrusted));
      const usable = commands.map(({ command, request }) =>
        !request || isTrusted(request) ? command : { ...command, render: undefined },
      );
      return {
        root,
        folders,
        configs: [...claudeConfigs(true), userConfig, ...claudeConfigs(false), ...active.map(({ config }) => config)],
        permissions: granted.flatMap(({ rule }) => rule ?? []),
        servers: Object.assign({}, userServers, ...active.map(({ servers }) => servers)),
        modes: Object.assign({}, known, ...active.map(({ modes }) => modes)),
        commands: Object.fromEntries(usable.map((command) => [command.name, command])),
        skillFolders,
        ownSkills: skillList.filter(isOwn),
      };
    },
  };
}
