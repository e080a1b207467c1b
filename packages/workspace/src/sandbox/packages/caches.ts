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
import { cargoHome } from './cargo.ts';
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

/** `link FROM TO` fills TO with links to the files in FROM. A tool reads through them, and adds its own files beside them. */
const LINK = 'link() { [ -d "$1" ] && mkdir -p "$2" && find "$2" -type l -delete && cp -Rsn "$1/." "$2"; }';

/** A package manager whose cache commands get, with what the user's own holds. */
interface Manager {
  /** The user's folder. If the host has made it writable, it is used as it is. */
  theirs: string;
  variables: Record<string, string>;
  /** A command that may use it: one that matches, or any in a root with this file. */
  command: RegExp;
  marker?: string;
  seed: string;
}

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
      use.setUp.push(`${LINK}; ${seed}`);
    }
    this.#usePnpm(use, command, isWritable);
    this.#useMaven(use, command, sharedFile(mavenSettings(mirrors, proxy)), proxy.port);
    return use;
  }

  /** Where `go install` and `cargo install` put programs. */
  get programs(): string {
    return ['go/bin', 'cargo/bin'].map((name) => join(this.#folder, name)).join(delimiter);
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

function managers(ours: (name: string) => string, mirrors: Mirrors): Manager[] {
  const { env, platform } = process;
  const home = homedir();
  const general = env.XDG_CACHE_HOME || join(home, '.cache');
  const npm = join(home, '.npm');
  const pip = env.PIP_CACHE_DIR || join(platform === 'darwin' ? join(home, 'Library/Caches') : general, 'pip');
  const go = env.GOPATH?.split(delimiter)[0] || join(home, 'go');
  const modules = env.GOMODCACHE || join(go, 'pkg/mod');
  const cargo = cargoHome();
  const maven = mirrors.maven.repository ?? join(home, '.m2/repository');
  const link = (from: string, to: string): string => `link ${quote(from)} ${quote(ours(to))}`;
  const unlink = (folder: string, test: string): string => `find ${quote(ours(folder))} -type l ${test} -delete`;
  const index = quote(join(npm, '_cacache/index-v5'));
  return [
    {
      // It holds what cannot be had again offline, such as browsers, so its entries are linked whole and stay read-only.
      theirs: general,
      variables: { XDG_CACHE_HOME: ours('general') },
      command: /^/,
      seed: `mkdir -p ${quote(ours('general'))}; for f in ${quote(general)}/*; do case \${f##*/} in pnpm|bridle) ;; *) [ ! -e "$f" ] || [ -e ${quote(ours('general'))}/"\${f##*/}" ] || set -- "$@" "$f"; esac; done; [ $# = 0 ] || ln -s "$@" ${quote(ours('general'))}`,
    },
    {
      theirs: npm,
      variables: { npm_config_cache: ours('npm') },
      command: /\bnpm (ci|i|install|add|update|exec|create|init|pack)\b|\bnpx /,
      // npm appends to its index, so that is copied, unless it is large. With a lock file it needs only the content.
      seed: `${link(join(npm, '_cacache/content-v2'), 'npm/_cacache/content-v2')} && [ "$(du -sk ${index} | cut -f1)" -lt 50000 ] && cp -Rn ${index} ${quote(ours('npm/_cacache'))}`,
    },
    {
      theirs: pip,
      variables: { PIP_CACHE_DIR: ours('pip') },
      command: /\b(pip3?|tox|nox)\b/,
      seed: `${link(pip, 'pip')}; ${unlink('pip', "-name '*.lock'")}`,
    },
    {
      theirs: modules,
      variables: { GOPATH: ours('go'), GOMODCACHE: ours('go/pkg/mod') },
      command: /\bgo /,
      marker: 'go.mod',
      seed: `${link(join(go, 'bin'), 'go/bin')}; ${link(join(modules, 'cache/download'), 'go/pkg/mod/cache/download')}; ${unlink('go/pkg/mod/cache', "'(' -name '*.lock' -o -name 'list*' ')'")}`,
    },
    {
      theirs: cargo,
      variables: { CARGO_HOME: ours('cargo') },
      command: /\bcargo\b/,
      marker: 'Cargo.toml',
      seed: [
        ...['registry/cache', 'git'].map((name) => link(join(cargo, name), `cargo/${name}`)),
        `mkdir -p ${quote(ours('cargo/registry/index'))}`,
        // Cargo writes into its index, so that is copied. An old one is a whole git repository, and is left.
        `for f in ${quote(join(cargo, 'registry/index'))}/*; do [ -d "$f/.git" ] || cp -Rn "$f" ${quote(ours('cargo/registry/index'))}; done`,
        ...['config', 'config.toml']
          .map((name) => quote(join(cargo, name)))
          .map((file) => `[ -f ${file} ] && ln -sf ${file} ${quote(ours('cargo'))}`),
      ].join('; '),
    },
    {
      theirs: maven,
      variables: {},
      command: /mvn/,
      marker: 'pom.xml',
      // Maven rewrites its notes about each file, and takes a file that has none for one that was installed.
      seed: `${link(maven, 'maven/.m2/repository')}; ${unlink('maven/.m2/repository', "'(' -name '*.repositories' -o -name '*.properties' -o -name '*.lastUpdated' -o -name '*.xml*' ')'")}`,
    },
  ];
}
