import { join } from 'node:path';
import {
  instructionFiles,
  type MemoryPlugin,
  memory,
  type PermissionRulesPlugin,
  permissionRules,
  type SkillsPlugin,
  skills,
} from '@bridle/conventions';
import type { Plugin } from '@bridle/core';
import type { McpPlugin } from '@bridle/mcp';
import { brave, searxng, web } from '@bridle/web';
import { type Workspace, workspace } from '@bridle/workspace';
import { asUsageError } from '../exit.ts';
import { CONFIG_FOLDER, DATA_FOLDER, inHome, projectData } from './folders.ts';
import type { Sources } from './project.ts';
import { connectServers, SIGN_INS_FOLDER } from './servers.ts';
import type { Settings } from './settings.ts';
import { SkillAccess } from './skill-access.ts';

/** The plugins that outlive a change of model or mode, and that sub-agents share. */
export interface Toolkit {
  plugins: Plugin[];
  workspace: Workspace;
  permissions: Plugin;
  skills: SkillsPlugin;
  skillAccess: SkillAccess;
  memory: MemoryPlugin;
  mcp: McpPlugin;
  close(): Promise<unknown>;
}

export async function openToolkit(sources: Sources, settings: Settings): Promise<Toolkit> {
  const { root, folders, servers, skillFolders } = sources;
  const permissions = permissionRules(sources.permissions);
  const skillAccess = new SkillAccess(sources.ownSkills);
  const files = await openWorkspace(sources, settings, permissions, skillAccess).catch(asUsageError);
  const [{ searxngUrl }, braveKey] = [settings, process.env.BRAVE_API_KEY];
  const search = searxngUrl ? searxng({ url: searxngUrl }) : braveKey ? brave({ apiKey: braveKey }) : undefined;
  const instructions = instructionFiles({
    root,
    project: folders[0],
    files: [...['soul.md', 'AGENTS.md'].map((name) => join(CONFIG_FOLDER, name)), ...inHome('.claude/CLAUDE.md')],
    rules: [...inHome('.claude/rules'), '.claude/rules', '.cursor/rules'],
  });
  const skillSet = skills({ root, dirs: skillFolders });
  const memories = memory({ dir: join(projectData(root), 'memory') });
  const connected = await connectServers(servers);
  return {
    plugins: [skillAccess.plugin, files, permissions, instructions, skillSet, memories, web({ search }), connected],
    workspace: files,
    permissions,
    skills: skillSet,
    skillAccess,
    memory: memories,
    mcp: connected,
    close: () => Promise.allSettled([files.close(), connected.close()]),
  };
}

async function openWorkspace(
  { root, folders }: Sources,
  { rules, sandbox, afterEdit, allowedHosts, allowLocalhost, extraRoots, passEnv }: Settings,
  permissions: PermissionRulesPlugin,
  skillAccess: SkillAccess,
): Promise<Workspace> {
  const both = (key: 'allow' | 'ask' | 'deny'): string[] => [...(rules?.[key] ?? []), ...permissions.commandRules[key]];
  const own = [
    join(DATA_FOLDER, 'threads'),
    join(DATA_FOLDER, 'projects'),
    SIGN_INS_FOLDER,
    join(CONFIG_FOLDER, 'mcp.json'),
  ];
  // Commands can read the whole project, also from a subfolder.
  const hidden = await Promise.all([...new Set([root, folders[0] ?? root])].map((at) => permissions.hiddenPaths(at)));
  return workspace({
    root,
    rules: { allow: both('allow'), ask: both('ask'), deny: both('deny') },
    sandbox,
    afterEdit,
    allowedHosts,
    allowLocalhost,
    extraRoots,
    env: Object.fromEntries(passEnv.map((name) => [name, process.env[name]])),
    denyRead: [...new Set([...own, ...hidden.flat()])],
    allowRead: ({ threadId }) => skillAccess.foldersOf(threadId),
    readBeforeWrite: true,
    requests: 'ask',
  });
}
