import type { Autonomy } from '@bridle/core';

/** A role: instructions, and limits on what the agent may do in it. */
export interface Mode {
  /** What a user or a parent agent calls it. */
  name: string;
  /** When to use it. A parent agent chooses by this. */
  description: string;
  /** Added to the agent's own. */
  instructions: string;
  /** The only tools that it has, by Bridle's or Claude Code's names. `*` matches any characters. */
  tools?: readonly string[];
  /** Tools that it never has. */
  disallowedTools?: readonly string[];
  /** As the file names it. `applyMode` passes it to `resolveModel`. */
  model?: string;
  /** The most that it may have. It never raises the user's choice. */
  autonomy?: Autonomy;
  /** The most steps that one task may take. */
  steps?: number;
  /** The file that defines it. */
  path?: string;
}
