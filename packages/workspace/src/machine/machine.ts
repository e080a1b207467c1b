import type { FileInfo } from '../environment.ts';

export const CHUNK_BYTES = 65_536;

/** A command that has started. */
export interface Process {
  /** The exit code, once the output has been delivered. */
  readonly exited: Promise<number>;
  /** Ends the command and what it started, after which `exited` settles. */
  stop(): void;
}

export interface DirectoryEntry {
  name: string;
  type: FileInfo['type'];
}

/** The files of this machine or of an AI SDK sandbox. Paths are absolute, and the boundary has already passed them. */
export interface Machine {
  info(path: string): Promise<FileInfo | undefined>;
  /** With `scratch`, each chunk may be overwritten by the next. */
  read(path: string, scratch?: Uint8Array): AsyncIterable<Uint8Array>;
  /** Atomic. It creates missing folders and keeps an existing file's permissions. */
  write(path: string, bytes: Uint8Array): Promise<void>;
  remove(path: string): Promise<void>;
  entries(folder: string): Promise<DirectoryEntry[]>;
  /** Everything but folders and `.git`, relative to `folder`, without following links. */
  walk(folder: string): AsyncIterable<string>;
  /** Ripgrep's output. Leaving the loop ends the search. Undefined where there is no ripgrep. */
  readonly ripgrep: ((args: string[], folder: string, signal?: AbortSignal) => AsyncIterable<Uint8Array>) | undefined;
}

/** With `--crlf`, `$` matches at the end of a line however that ends. With `--binary`, a NUL does not hide a file. */
export const RIPGREP_FLAGS = ['--no-config', '--no-require-git', '--no-messages', '--crlf', '--binary'];

export function quote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}
