import { mkdirSync, readlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { real } from '../../boundary/guards.ts';
import { contains } from '../../boundary/paths.ts';
import { statOf } from '../../boundary/scan.ts';
import { quote } from '../../machine/machine.ts';
import { sharedFile } from '../shared-file.ts';
import type { Rule } from '../view.ts';
import { cacheFolder, nameFor } from './cache-folder.ts';
import { managers } from './managers.ts';
import { mavenSettings } from './maven.ts';
import type { Mirrors } from './mirrors.ts';

/** Caches that start empty, because their tools can fill them again or cannot share them. */
const SCRATCH = {
  GOCACHE: 'go-build',
  GOLANGCI_LINT_CACHE: 'golangci-lint',
  STATICCHECK_CACHE: 'staticcheck',
  UV_CACHE_DIR: 'uv',
  YARN_CACHE_FOLDER: 'yarn',
  CCACHE_DIR: 'ccache',
  ZIG_GLOBAL_CACHE_DIR: 'zig',
  GRADLE_USER_HOME: 'gradle',
  pnpm_config_cache_dir: 'pnpm-cache',
  pnpm_config_state_dir: 'pnpm-state',
};

/** What one command needs to use the caches. */
export interface CacheUse {
  variables: Record<string, string>;
  rules: Rule[];
  /** To run first, inside the sandbox: an earlier command may have put links of its own in the caches. */
  setUp: string[];
}

/** The caches of one root. The user's own stay read-only. */
export class Caches {
  readonly #root: string;
  readonly #folder: string;
  readonly #seeded = new Set<string>();

  constructor(root: string) {
    this.#root = root;
    this.#folder = cacheFolder(root);
  }

  /** False once the root has been removed or replaced, or the caches have been. */
  get isCurrent(): boolean {
    return basename(dirname(this.#folder)) === nameFor(this.#root) && statOf(this.#folder) !== undefined;
  }

  use(
    command: string,
    writable: readonly string[],
    mirrors: Mirrors,
    proxy: { port: number; token?: string },
  ): CacheUse {
    const ours = (name: string): string => join(this.#folder, name);
    const isWritable = (path: string): boolean => writable.some((folder) => contains(folder, path));
    const use: CacheUse = {
      variables: Object.fromEntries(Object.entries(SCRATCH).map(([name, folder]) => [name, ours(folder)])),
      rules: [{ path: this.#folder, kind: 'write' }],
      setUp: [],
    };
    for (const { theirs, variables, command: pattern, marker, seed } of managers(ours, mirrors)) {
      if (isWritable(theirs)) continue;
      Object.assign(use.variables, variables);
      const isUsed = (): boolean => pattern.test(command) || Boolean(marker && statOf(join(this.#root, marker)));
      if (this.#seeded.has(theirs) || !statOf(theirs) || !isUsed()) continue;
      this.#seeded.add(theirs);
      use.setUp.push(seed);
    }
    // The cache and the root are separate mounts, and uv would warn that it cannot link between them.
    use.variables.UV_LINK_MODE = 'copy';
    // pyenv fails a pip install that went well if it cannot rewrite its shims, so this function takes that step's place.
    if (process.env.PATH?.includes('pyenv')) use.variables['BASH_FUNC_pyenv-rehash%%'] = '() { :; }';
    this.#usePnpm(use, command, isWritable);
    this.#useMaven(use, command, sharedFile(mavenSettings(mirrors, proxy)), proxy.port);
    return use;
  }

  /** Where `go install`, `cargo install` and `pip install` put programs. */
  get programs(): string {
    return ['go/bin', 'cargo/bin', 'python/bin'].map((name) => join(this.#folder, name)).join(delimiter);
  }

  /** pnpm refuses a node_modules that was made from a store at another path, so ours is shown at the path of theirs. */
  #usePnpm({ variables, rules }: CacheUse, command: string, isWritable: (path: string) => boolean): void {
    const { PNPM_HOME, XDG_DATA_HOME } = process.env;
    const home = PNPM_HOME || join(XDG_DATA_HOME || join(homedir(), '.local/share'), 'pnpm');
    if (isWritable(home)) return;
    // Beside the folder that commands can write, so that none can turn it into a link.
    const source = join(dirname(this.#folder), 'pnpm-store');
    const [theirs] = process.platform === 'linux' && statOf(home) ? real(join(home, 'store')) : [];
    // A script may run it too, as its lock file tells.
    if (!/pnp[mx]/.test(command) && !statOf(join(this.#root, 'pnpm-lock.yaml'))) return;
    mkdirSync(source, { recursive: true });
    rules.push(theirs ? { path: theirs, kind: 'write', source } : { path: source, kind: 'write' });
    variables.pnpm_config_store_dir = theirs ?? source;
    // Versions before 11 read only this name, about which npm complains.
    if (/pnp[mx]/.test(command)) variables.npm_config_store_dir = theirs ?? source;
    if (!statOf(join(home, '.tools'))) variables.PNPM_HOME = join(this.#folder, 'pnpm');
  }

  /** Maven finds its settings and its repository under Java's idea of the home folder. */
  #useMaven({ variables, rules, setUp }: CacheUse, command: string, settings: string, port: number): void {
    const home = join(this.#folder, 'maven');
    const proxy = ['http', 'https']
      .map((scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${port}`)
      .join(' ');
    Object.assign(variables, {
      MAVEN_OPTS:
        `-Duser.home=${home} ${proxy} ${process.env.MAVEN_OPTS?.match(/-Xm?[sx]s?\w+/g)?.join(' ') ?? ''}`.trim(),
      MAVEN_USER_HOME: join(home, '.m2'),
      GRADLE_OPTS: proxy,
    });
    const link = join(home, '.m2/settings.xml');
    const linked = statOf(link)?.isSymbolicLink() ? readlinkSync(link) : undefined;
    if (!linked && !/mvn/.test(command) && !statOf(join(this.#root, 'pom.xml'))) return;
    rules.push({ path: settings, kind: 'show' });
    if (linked !== settings) setUp.push(`mkdir -p ${quote(dirname(link))} && ln -sf ${quote(settings)} ${quote(link)}`);
  }
}
