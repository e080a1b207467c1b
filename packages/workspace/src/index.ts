export type { CheckpointOptions, CommandOptions } from './checks/index.ts';
export type { CommandRules, PerThread, SandboxSession, WorkspaceOptions } from './options.ts';
export type { ExposedPort } from './sandbox/network/expose.ts';
export { type Workspace, workspace } from './workspace.ts';
