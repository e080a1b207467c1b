import type { Experimental_SandboxSession } from '@ai-sdk/provider-utils';
import type { Metadata } from '@bridle/core';

/** A value, or a function that gives it for each thread. */
type PerThread<Value> = Value | ((thread: { threadId: string; metadata: Metadata }) => Value | PromiseLike<Value>);

/** Command patterns such as `git status` or `npm run *`. Deny beats ask, and ask beats allow. */
export interface CommandRules {
  allow?: readonly string[];
  ask?: readonly string[];
  deny?: readonly string[];
}

/** The options of `workspace()`. */
export interface WorkspaceOptions {
  /** The folder to work in. Default: the current directory, or an AI SDK sandbox's own. */
  root?: PerThread<string>;
  /** More folders that may be read and written. Relative ones start at the root. */
  extraRoots?: PerThread<readonly string[]>;
  rules?: CommandRules;
  /**
   * `auto` (the default) confines commands with the OS sandbox where there is one, `required` refuses to start without
   * it, and `off` is for a host that is already inside a container. An AI SDK sandbox holds both files and commands.
   */
  sandbox?: 'auto' | 'required' | 'off' | PerThread<Experimental_SandboxSession>;
  /** Hosts that commands in the OS sandbox may reach, such as `example.com` or `*.example.com`. Default: none. */
  allowedHosts?: readonly string[];
  /** Variables for commands, beside a few harmless ones such as PATH: `{ NPM_TOKEN: process.env.NPM_TOKEN }`. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Paths that commands in the OS sandbox cannot read, beside the usual credential folders. The roots stay readable. */
  denyRead?: readonly string[];
  /** Commands to run after each step that changed files, cheapest first. */
  afterEdit?: readonly string[];
}
