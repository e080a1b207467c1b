import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { quote } from '../../machine/machine.ts';
import { cargoHome } from './cargo.ts';
import type { Mirrors } from './mirrors.ts';

/** A tool whose cache commands get, with what the user's own holds. */
interface Manager {
  /** The user's folder. If the host has made it writable, it is used as it is. */
  theirs: string;
  variables: Record<string, string>;
  /** A command that may use it: one that matches, or any in a root with this file. */
  command: RegExp;
  marker?: string;
  /** A script that gives our folder what theirs holds. */
  seed: string;
}

/** `ours` gives the path of a folder among the root's caches. */
export function managers(ours: (name: string) => string, mirrors: Mirrors): Manager[] {
  const { env, platform } = process;
  const home = homedir();
  const general = env.XDG_CACHE_HOME || join(home, '.cache');
  const npm = join(home, '.npm');
  const pip = env.PIP_CACHE_DIR || join(platform === 'darwin' ? join(home, 'Library/Caches') : general, 'pip');
  const python = join(env.PYTHONUSERBASE || join(home, '.local'), 'lib');
  const site = `${quote(ours('python/lib'))}/"$f"`;
  const go = env.GOPATH?.split(delimiter)[0] || join(home, 'go');
  const modules = env.GOMODCACHE || join(go, 'pkg/mod');
  const cargo = cargoHome();
  const maven = mirrors.maven.repository ?? join(home, '.m2/repository');
  const link = (from: string, to: string): string => linkFiles(quote(from), quote(ours(to)));
  const unlink = (folder: string, test: string): string => `find ${quote(ours(folder))} -type l ${test} -delete`;
  const index = quote(join(npm, '_cacache/index-v5'));
  const shared = (name: string, theirs: string, folder: string, except: string): Manager => ({
    theirs,
    variables: { [name]: ours(folder) },
    command: /^/,
    seed: linkEntries(quote(theirs), quote(ours(folder)), except),
  });
  return [
    // It holds what cannot be had again offline, such as browsers.
    shared('XDG_CACHE_HOME', general, 'general', 'pnpm|bridle'),
    // Browsers and project generators stop if they cannot save their settings.
    shared('XDG_CONFIG_HOME', env.XDG_CONFIG_HOME || join(home, '.config'), 'config', 'chrom*|google-chrome*|bridle'),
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
      // Outside a virtual environment pip installs here. A .pth file keeps the user's own packages in sight.
      theirs: python,
      variables: platform === 'linux' ? { PYTHONUSERBASE: ours('python') } : {},
      command: /^/,
      seed: `cd ${quote(python)} && for f in python*/site-packages; do [ -d "$f" ] && mkdir -p ${site} && echo "import site; site.addsitedir(r'$PWD/$f')" > ${site}/user.pth; done`,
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

/** Fills a folder with links to the files in another. A tool reads through them, and adds its own files beside them. */
function linkFiles(from: string, to: string): string {
  return `[ -d ${from} ] && mkdir -p ${to} && find ${to} -type l -delete && cp -Rsn ${from}/. ${to}`;
}

/** Links each entry whole, so that any tool can start a folder of its own, and read but not change one of the user's. */
function linkEntries(from: string, to: string, except: string): string {
  const collect = `case \${f##*/} in ${except}) ;; *) [ ! -e "$f" ] || [ -e ${to}/"\${f##*/}" ] || set -- "$@" "$f"; esac`;
  return `for f in ${from}/*; do ${collect}; done; [ $# = 0 ] || ln -s "$@" ${to}`;
}
