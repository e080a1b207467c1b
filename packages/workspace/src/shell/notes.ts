import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Moved } from '../boundary/watch.ts';
import type { Refusal } from '../sandbox/launch.ts';
import type { Site } from '../site.ts';

const MAX_HOSTS = 8;
const MAX_MOVED = 8;

export const CANNOT_ASK = 'You cannot ask for that here. Do not work around it: tell the user what you need.';

const MAY_BE_BLOCKED = /read-only file system|EROFS|permission denied|operation not permitted|resource busy/i;
/** As a program reports it, and not as a search would find it in source code. */
const WRITE_REFUSED =
  /^(?![^\s:]+:\d+:).*(: Read-only file system( \(os error 30\))?$|\] Read-only file system: |EROFS: read-only)/im;
const GIT_STOPPED =
  /^(error|warning): (unable to (unlink|create file)|could not (write|commit) config file).*(Read-only file system|resource busy|not permitted)$/m;

/** Such as `reach example.com and write /opt/out`. Empty if it needs nothing. */
export function describeNeeds({
  hosts = [],
  paths = [],
}: {
  hosts?: readonly string[];
  paths?: readonly string[];
}): string {
  // A name with a line break must not pass for more of the approval's own text.
  const names = paths.map((path) => (/[\p{C},]/u.test(path) ? JSON.stringify(path) : path));
  return [hosts.length > 0 && `reach ${hosts.join(', ')}`, paths.length > 0 && `write ${names.join(', ')}`]
    .filter(Boolean)
    .join(' and ');
}

/** For the host, when a command needed more and `requests` is `deny`. */
export function refusalWarning(needs: string): string {
  return `The sandbox did not let a command ${needs}. Set workspace({ requests: 'ask' }) to be asked, or add it to allowedHosts or extraRoots.`;
}

export function movedNote({ path, to }: Moved): string {
  return `${path} appeared while a command ran, and commands may not configure git, MCP or Bridle. It was moved to ${to}. To make it, use write_file, which asks the user.`;
}

/** Collects what the sandbox refused one command, and words it for the model. */
export class Refusals {
  readonly #site: Site;
  readonly #warn: (message: string) => void;
  readonly #hosts = new Map<string, string | undefined>();
  readonly #moved = new Map<string, Moved>();
  readonly #direct = new Set<string>();
  readonly #told = new Set<string>();
  /** Whether the command's work is incomplete, whatever its exit code says. */
  isIncomplete = false;

  constructor(site: Site, warn: (message: string) => void = () => {}) {
    this.#site = site;
    this.#warn = warn;
  }

  readonly add = (refusal: Refusal): void => {
    if (refusal.kind === 'host') {
      if (refusal.direct && this.#direct.size < MAX_HOSTS) this.#direct.add(refusal.host);
      if (this.#hosts.size < MAX_HOSTS && !this.#told.has(refusal.host)) this.#hosts.set(refusal.host, refusal.why);
      return;
    }
    this.isIncomplete = true;
    if (this.#moved.size < MAX_MOVED) this.#moved.set(refusal.path, refusal);
  };

  /** The notes that have not been taken yet. */
  take(readOnly: boolean): string[] {
    const hosts = [...this.#hosts];
    const moved = [...this.#moved.values()].map(movedNote);
    for (const [host] of hosts) this.#told.add(host);
    this.#hosts.clear();
    this.#moved.clear();
    moved.forEach(this.#warn);

    const never = hosts.flatMap(([host, why]) =>
      why ? `The sandbox refused a connection to ${host}, because ${why}. That is never granted.` : [],
    );
    const open = hosts.flatMap(([host, why]) => (why ? [] : host));
    const wanted = open.filter((host) => !this.#site.confinement?.reaches(host));
    const direct = open.filter((host) => this.#direct.has(host));
    const advice = [
      readOnly ? 'There is no network while planning.' : wanted.length > 0 && this.#advice({ hosts: wanted }),
      !readOnly && direct.length > 0 && 'The program tried to connect directly. It must use the proxy in $HTTPS_PROXY.',
    ].filter(Boolean);
    const refused =
      open.length > 0 ? [[`The sandbox refused a connection to ${open.join(', ')}.`, ...advice].join(' ')] : [];
    return [...refused, ...never, ...moved].map((note) => `[${note}]`);
  }

  /** A note if the output shows that the sandbox stood in the way. The kernel does not tell us of a refused write. */
  explain(text: string, failed: boolean, mode: 'write' | 'plan' | 'look'): string[] {
    if (this.#site.sandbox !== 'os') return [];
    const refused = GIT_STOPPED.exec(text) ?? WRITE_REFUSED.exec(text);
    if (!refused && !(failed && MAY_BE_BLOCKED.test(text))) return failed ? this.#explainAbsence(text) : [];
    if (mode === 'plan') return ['[The sandbox is read-only while planning.]'];
    if (mode === 'look') return ['[This ran unasked, so it could only read, and only inside the workspace.]'];
    const stopped = GIT_STOPPED.test(text);
    this.isIncomplete ||= stopped;
    const line = refused?.[0].replace(/^\S+: (line \d+: )?/, '') ?? '';
    const path = (/['‘"`]([^'’"`]+)['’"`]/.exec(line) ?? /([\w.~-]*\/[^\s:]+)/.exec(line))?.[1];
    const lead = stopped
      ? 'Git could not write a guarded file, so check git status.'
      : 'The sandbox may have blocked this.';
    const rule =
      'Commands write only in the workspace and $TMPDIR. For configuration and .env files use the file tools, which ask the user.';
    return [`[${lead} ${rule}${path ? ` ${this.#advice({ paths: [path] })}` : ''}]`];
  }

  /** For a git command that has run without the right to write these `config` files. */
  unsavedSettings(paths: readonly string[]): string[] {
    if (paths.length === 0) return [];
    return [
      `[The sandbox did not let git write its config, so no upstream, remote or setting was saved. ${this.#advice({ paths })}]`,
    ];
  }

  #explainAbsence(text: string): string[] {
    const { ownTmp, temp } = this.#site;
    const names = ownTmp ? [...text.matchAll(/(?<![\w/.])\/tmp\/([\w.-]+)/g)].map((match) => match[1] as string) : [];
    const name = names.slice(0, 20).find((entry) => existsSync(join('/tmp', entry)) && !existsSync(join(temp, entry)));
    return name
      ? [`[The sandbox may have blocked this. Commands have a /tmp of their own, which lacks the host's /tmp/${name}.]`]
      : [];
  }

  #advice(needs: { hosts?: readonly string[]; paths?: readonly string[] }): string {
    if (this.#site.confinement?.requests === 'ask') {
      const [name, values] = needs.hosts ? ['hosts', needs.hosts] : ['paths', needs.paths];
      return `If it is needed, run the command again with ${name}: ${JSON.stringify(values)}, which asks the user.`;
    }
    this.#warn(refusalWarning(describeNeeds(needs)));
    return CANNOT_ASK;
  }
}
