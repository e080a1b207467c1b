import type { Moved } from '../boundary/watch.ts';

/** What the OS sandbox refused a command. `why`: no approval would help. `direct`: it did not use the proxy. */
export type Refusal = { kind: 'host'; host: string; why?: string; direct?: boolean } | ({ kind: 'moved' } & Moved);

/** How to run one command. Only the OS sandbox enforces any of it, apart from `cwd`. */
export interface Launch {
  readOnly: boolean;
  /** For a command that was not asked about: it sees only the roots and the system's programs, and has no network. */
  look?: boolean;
  background?: boolean;
  /** A real path. Default: the root. */
  cwd?: string;
  /** Real paths that it may write beside the roots. */
  paths?: readonly string[];
  /** Hosts that the call itself was granted, and that the thread's log does not have yet. */
  hosts?: readonly string[];
  /** The real paths of the `.env` files that it may read. */
  revealed?: readonly string[];
  onRefusal?(refusal: Refusal): void;
}
