/** How a command ended. */
export interface CommandResult {
  /** 128 plus the signal's number if a signal ended it. */
  exitCode: number;
  /** Standard output and error in the order written: the head and the tail, with a marker where the middle was cut. */
  output: string;
  timedOut: boolean;
}

/** What is at a path. A symbolic link is described, not followed. */
export interface FileInfo {
  type: 'file' | 'directory' | 'symlink' | 'other';
  size: number;
  /** Differs whenever the content may differ (inode and change times). Absent where the sandbox cannot tell. */
  stamp?: string;
  /** Whether its owner may run it. Only files have it. */
  executable?: boolean;
  /** Where a symbolic link points, as written in it. */
  target?: string;
}

/** One thread's workspace as the host's own checks see it, on this machine or in an AI SDK sandbox. Nothing here asks. */
export interface Environment {
  /** Absolute, with links resolved. Paths below are relative to it, with forward slashes. */
  readonly root: string;
  /**
   * Runs a host's command in the root, confined like the model's (read-only in `plan`), and warns once if nothing
   * confines it. It rejects only on abort or if the command cannot start. Default timeout: 120 s.
   */
  run(command: string, options?: { timeoutMs?: number; abortSignal?: AbortSignal }): Promise<CommandResult>;
  /** Undefined if nothing is there. Calls that share `folders` resolve each folder once. */
  info(path: string, folders?: Map<string, Promise<string>>): Promise<FileInfo | undefined>;
  /** A regular file's bytes. It throws on anything else, and on a path that leads out of the workspace. */
  read(path: string): AsyncIterable<Uint8Array>;
  /**
   * Files, hidden ones included, in no order. It never enters `.git` or a linked folder. Symbolic links and what
   * .gitignore hides are left out unless `ignored` is set. `under` names one folder, which may be missing.
   */
  list(options?: { under?: string; ignored?: boolean }): AsyncIterable<string>;
}
