import type { Plugin } from '@bridle/core';
import type { WorkspaceOptions } from './options.ts';

/** The workspace plugin. */
export interface Workspace extends Plugin {
  /** Stops every background command and removes the temporary folders. */
  close(): Promise<void>;
}

/** File and shell tools inside a boundary. */
export function workspace(_options: WorkspaceOptions = {}): Workspace {
  return { name: 'workspace', close: async () => {} };
}
