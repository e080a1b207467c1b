import { join } from 'node:path';
import { instructionFiles, memory, skills } from '@bridle/conventions';
import type { Plugin } from '@bridle/core';
import { mcp } from '@bridle/mcp';
import { brave, searxng, web } from '@bridle/web';
import { type Workspace, workspace } from '@bridle/workspace';
import { CONFIG_FOLDER, DATA_FOLDER, projectData } from './folders.ts';
import type { Sources } from './project.ts';
import type { Settings } from './settings.ts';

/** The plugins that outlive a change of model or mode, and that sub-agents share. */
export interface Toolkit {
  plugins: Plugin[];
  workspace: Workspace;
  skills: ReturnType<typeof skills>;
  mcp: Awaited<ReturnType<typeof mcp>>;
  close(): Promise<unknown>;
}

export async function openToolkit({ root, servers, skillFolders }: Sources, settings: Settings): Promise<Toolkit> {
  const { rules, sandbox, afterEdit, allowedHosts, extraRoots, passEnv, searxngUrl } = settings;
  const files = workspace({
    root,
    rules,
    sandbox,
    afterEdit,
    allowedHosts,
    extraRoots,
    env: Object.fromEntries(passEnv.map((name) => [name, process.env[name]])),
    denyRead: [join(DATA_FOLDER, 'threads'), join(DATA_FOLDER, 'projects'), join(CONFIG_FOLDER, 'mcp.json')],
  });
  const braveKey = process.env.BRAVE_API_KEY;
  const search = searxngUrl ? searxng({ url: searxngUrl }) : braveKey ? brave({ apiKey: braveKey }) : undefined;
  const skillSet = skills({ root, dirs: skillFolders });
  const connected = await mcp({ servers });
  return {
    plugins: [
      files,
      instructionFiles({ root, files: ['soul.md', 'AGENTS.md'].map((name) => join(CONFIG_FOLDER, name)) }),
      skillSet,
      memory({ dir: join(projectData(root), 'memory') }),
      web({ search }),
      connected,
    ] as Plugin[],
    workspace: files,
    skills: skillSet,
    mcp: connected,
    close: () => Promise.allSettled([files.close(), connected.close()]),
  };
}
