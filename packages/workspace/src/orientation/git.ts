import { dirname, join } from 'node:path/posix';
import { hostEnvironment } from '../host-environment.ts';
import { quote } from '../machine/machine.ts';
import { systemProgram } from '../machine/reaper.ts';
import type { Site } from '../site.ts';

const TIMEOUT_MS = 5000;
const NAMED_FILES = 10;
const COUNTED_FILES = 200;

/**
 * A repository's settings can name programs that `git status` runs: a file monitor, hooks, filters, and the transport
 * of a partial clone. With no sandbox they would run unasked, so each is switched off. So are submodules, which have
 * settings of their own.
 */
const STATUS = `
export GIT_ALLOW_PROTOCOL=none GIT_NO_LAZY_FETCH=1 GIT_OPTIONAL_LOCKS=0 GIT_CONFIG_COUNT=0 LC_ALL=C
configure() { export "GIT_CONFIG_KEY_$GIT_CONFIG_COUNT=$1" "GIT_CONFIG_VALUE_$GIT_CONFIG_COUNT=$2"; GIT_CONFIG_COUNT=$((GIT_CONFIG_COUNT + 1)); }
configure bridle.probe yes
[ "$("$git" config bridle.probe)" = yes ] || exit 1
filters=$("$git" config --name-only --get-regexp '^filter\\.')
while IFS= read -r key; do [ -z "$key" ] || configure "$key" ''; done <<< "$filters"
configure core.fsmonitor ''
configure core.hooksPath /dev/null
configure core.quotePath false
configure color.status false
configure status.relativePaths true
"$git" --no-pager status --short --branch --no-renames --ignore-submodules=all --untracked-files=normal -- . 2>/dev/null | {
  count=0
  while [ $((count++)) -le ${COUNTED_FILES + 1} ] && IFS= read -r line; do printf '%s\\n' "\${line:0:120}"; done
}`;

/** The branch and the uncommitted changes, as lines for the model. */
export async function describeGit(site: Site, abortSignal: AbortSignal): Promise<string[]> {
  if (!(await isInRepository(site, site.root))) return ['Git: not a repository'];
  const git = site.sandbox === 'remote' ? 'git' : systemProgram('git');
  if (!git) return [];
  const { output, timedOut } = await hostEnvironment(site, true).run(`git=${quote(git)}${STATUS}`, {
    timeoutMs: TIMEOUT_MS,
    abortSignal,
  });
  const [head, ...rest] = output.split('\n');
  if (timedOut || !head?.startsWith('## ')) return [];
  const branch = head
    .slice('## '.length)
    .replace(/^No commits yet on (.*)/, '$1 (no commits yet)')
    .replace('HEAD (no branch)', 'none (detached HEAD)')
    .replace('...', ', tracking ');
  const changes = rest.filter((line) => /^[ A-Z?]{2} /.test(line));
  if (changes.length === 0) return [`Git: branch ${branch}, clean`];
  const count = changes.length > COUNTED_FILES ? `over ${COUNTED_FILES}` : changes.length;
  const more = changes.length > NAMED_FILES ? [' …'] : [];
  return [`Git: branch ${branch}, ${count} uncommitted:`, ...changes.slice(0, NAMED_FILES), ...more];
}

async function isInRepository(site: Site, folder: string): Promise<boolean> {
  if (await site.machine.info(join(folder, '.git'))) return true;
  return folder !== '/' && isInRepository(site, dirname(folder));
}
