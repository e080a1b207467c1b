import type { Experimental_SandboxProcess, Experimental_SandboxSession } from '@ai-sdk/provider-utils';
import { BridleError, type Metadata } from '@bridle/core';
import { z } from 'zod';

/** The part of an AI SDK sandbox session that the workspace uses, and that every provider has. */
export interface SandboxSession
  extends Pick<Experimental_SandboxSession, 'description' | 'readFile' | 'writeBinaryFile' | 'run'> {
  /** Starts a command, and gives its output as streams. */
  readonly spawn: (
    options: Parameters<Experimental_SandboxSession['run']>[0],
  ) => PromiseLike<Experimental_SandboxProcess>;
}

/** A value, or a function that gives it for each thread. */
export type PerThread<Value> =
  Value | ((thread: { threadId: string; metadata: Metadata }) => Value | PromiseLike<Value>);

/** Command patterns such as `git status` or `npm run *`. Deny beats ask, and ask beats allow. */
export interface CommandRules {
  /** Commands that run without asking. They must match word for word, apart from `*`. */
  allow?: readonly string[];
  /** Commands that ask in every autonomy, also behind wrappers and with more arguments. */
  ask?: readonly string[];
  /** Commands that are refused, matched as broadly as `ask`. */
  deny?: readonly string[];
}

/** The options of `workspace()`. */
export interface WorkspaceOptions {
  /** The folder to work in. Default: the current directory, or an AI SDK sandbox's own. */
  root?: PerThread<string>;
  /** More folders that may be read and written. Relative ones start at the root. */
  extraRoots?: PerThread<readonly string[]>;
  /** Which commands run unasked, ask or are refused. */
  rules?: CommandRules;
  /**
   * `auto` (the default) confines commands with the OS sandbox where there is one, `required` refuses to start without
   * it, and `off` is for a host that is already inside a container. An AI SDK sandbox holds both files and commands.
   */
  sandbox?: 'auto' | 'required' | 'off' | PerThread<SandboxSession>;
  /** Hosts that commands in the OS sandbox may reach, such as `example.com` or `*.example.com`. Default: none. */
  allowedHosts?: readonly string[];
  /**
   * What happens when a command in the OS sandbox needs a host or a path beyond these options. With `ask`, the call
   * becomes an approval that shows them. With `deny`, the default, it is refused and you get a `warning` event.
   */
  requests?: 'ask' | 'deny';
  /**
   * Lets commands on macOS listen on and connect to localhost, as many test suites do. That opens the servers of your own
   * machine to them too. On Linux it does nothing, because each thread has a localhost of its own.
   */
  allowLocalhost?: boolean;
  /** Variables for commands, beside a few harmless ones such as PATH: `{ NPM_TOKEN: process.env.NPM_TOKEN }`. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Paths that commands in the OS sandbox cannot read, beside the usual credential folders. The roots stay readable. */
  denyRead?: readonly string[];
  /**
   * Exceptions: paths that commands may read although they are hidden, and `.env` files that need no asking. A function
   * is asked again at each call.
   */
  allowRead?: PerThread<readonly string[]>;
  /** Commands to run after each step that changed files, cheapest first. */
  afterEdit?: readonly string[];
  /**
   * The folder for the checkpoints that `diff` and `restore` use, or `false` to keep none. They outlive `close()`.
   * Default: `bridle/checkpoints` in the user's cache folder.
   */
  checkpoints?: string | false;
  /**
   * Makes `write_file` refuse to replace a file until the model has read all of it. By default the file is replaced,
   * and the model is told how much unseen text went and where a copy is.
   */
  readBeforeWrite?: boolean;
}

const strings = z.array(z.string().min(1));
const callback = z.custom((value) => typeof value === 'function');
const session = z.custom((value) => typeof (value as SandboxSession | null)?.spawn === 'function');
const host = z.string().regex(/^(\*\.)?[^\s/*]+$/, 'expected a host such as example.com or *.example.com');

/** Strict, because a misspelt `deny` would otherwise switch a protection off in silence. */
const schema = z.strictObject({
  root: z.union([z.string().min(1), callback], 'expected a path or a function').optional(),
  extraRoots: z.union([strings, callback], 'expected a list of paths or a function').optional(),
  rules: z.strictObject({ allow: strings, ask: strings, deny: strings }).partial().optional(),
  sandbox: z
    .union(
      [z.enum(['auto', 'required', 'off']), session, callback],
      "expected 'auto', 'required', 'off' or an AI SDK sandbox session",
    )
    .optional(),
  allowedHosts: z.array(host).optional(),
  requests: z.enum(['ask', 'deny']).optional(),
  allowLocalhost: z.boolean().optional(),
  env: z.record(z.string(), z.string().optional()).optional(),
  denyRead: strings.optional(),
  allowRead: z.union([strings, callback], 'expected a list of paths or a function').optional(),
  afterEdit: strings.optional(),
  checkpoints: z.union([z.string().min(1), z.literal(false)], 'expected a folder or false').optional(),
  readBeforeWrite: z.boolean().optional(),
});

export function checkOptions(options: WorkspaceOptions): void {
  // `process.env` is not a plain object, and is a natural thing to pass.
  const env = options?.env?.constructor === Array ? options.env : { ...options?.env };
  const issue = schema.safeParse(typeof options === 'object' ? { ...options, env } : options).error?.issues[0];
  if (!issue) return;
  throw new BridleError('invalid-option', `workspace: ${issue.path.join('.') || 'options'}: ${issue.message}.`);
}
