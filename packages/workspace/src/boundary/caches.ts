import { join } from 'node:path';
import { quote } from '../machine/machine.ts';

/** Caches that their tools write to on every run, and can fill again. */
const SCRATCH = {
  npm_config_cache: 'npm',
  GOCACHE: 'go-build',
  GOLANGCI_LINT_CACHE: 'golangci-lint',
  STATICCHECK_CACHE: 'staticcheck',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  CCACHE_DIR: 'ccache',
  ZIG_GLOBAL_CACHE_DIR: 'zig',
};

/**
 * Gives a confined command caches in its temporary folder. ~/.cache also holds what cannot be had again offline, such as
 * browsers and virtual environments, so its entries are linked into the new folder, where they stay read-only.
 * `setUp` must run inside the sandbox: an earlier command may have put links of its own in `temp`.
 */
export function privateCaches(temp: string): { variables: Record<string, string>; setUp: string } {
  const general = join(temp, '.cache');
  const scratch = Object.entries(SCRATCH).map(([name, folder]) => [name, join(temp, `.${folder}-cache`)]);
  return {
    variables: { XDG_CACHE_HOME: general, ...Object.fromEntries(scratch) },
    setUp: `(mkdir ${quote(general)} && shopt -s failglob && ln -s ~/.cache/* ${quote(general)}) 2>/dev/null`,
  };
}
