export type { CommandRules, WorkspaceOptions } from './options.ts';
export { type Workspace, workspace } from './workspace.ts';
