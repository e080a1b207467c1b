import { dirname, join, normalize } from 'node:path/posix';
import { buffer } from 'node:stream/consumers';
import { changesConfiguration, isHidden, realPath } from '../../boundary/paths.ts';
import { isEnvFile } from '../../boundary/sensitive.ts';
import { hostEnvironment } from '../../host-environment.ts';
import { quote } from '../../machine/machine.ts';
import type { Site } from '../../site.ts';

/**
 * While a check runs without some files, they wait in this folder of the root, under numbers. Being there, they survive
 * a crash, and a rename keeps their permissions and links. `list` has their paths.
 */
const FOLDER = '.bridle-aside';
const EDITED = '.bridle-conflict';
/** Keeps one command well under the limit on its length. */
const SCRIPT_CHARS = 60_000;

/** A path with the text to have in its place, `null` for nothing, or `true` for a copy that may be overwritten. */
export type Swap = [path: string, text: string | null | true];

/** By root, the work that has files set aside or waits to. */
const queues = new Map<string, Promise<unknown>>();

/** Runs `work` with files swapped, and puts them back however it ends. */
export function withSwaps<T>(site: Site, swaps: readonly Swap[], work: () => Promise<T>): Promise<T> {
  return inTurn(site, async () => {
    await putBack(site);
    const at = (name: string | number): string => join(site.root, FOLDER, String(name));
    // The folder's name is the model's to use too, so nothing may be written through a link there.
    await run(site, [`mkdir ${FOLDER}`, `echo '*' > ${FOLDER}/.gitignore`]);
    try {
      const list = swaps.map(([path, text]) => [path, text !== null]);
      for (const [index, [, text]] of swaps.entries()) {
        if (typeof text === 'string') await site.machine.write(at(`${index}.new`), Buffer.from(text));
      }
      await site.machine.write(at('list'), Buffer.from(JSON.stringify(list)));
      await run(site, swaps.map(setAside));
      const result = await work();
      if (!(await site.machine.info(at('list')))) throw new Error(`${FOLDER} was removed while the check ran.`);
      return result;
    } finally {
      await putBack(site);
    }
  });
}

/** Waits for files that are set aside to be back, and puts back any that a process left there when it died. */
export function settle(site: Site): Promise<void> {
  return inTurn(site, () => putBack(site));
}

/** What cannot be removed is left. */
export async function removeAll(site: Site, paths: readonly string[]): Promise<void> {
  if (paths.length > 0)
    await run(
      site,
      paths.map((path) => `rm -rf ${quote(`./${path}`)} || true`),
    );
}

function inTurn<T>({ root, sandbox }: Site, work: () => Promise<T>): Promise<T> {
  const key = `${sandbox === 'remote'} ${root}`;
  const turn = (queues.get(key) ?? Promise.resolve()).then(work);
  const over: Promise<unknown> = turn.catch(() => {}).then(() => queues.get(key) === over && queues.delete(key));
  queues.set(key, over);
  return turn;
}

/** Each step leaves a state from which `putBack` can tell what to do. */
function setAside([path, text]: Swap, index: number): string {
  const [file, kept] = [quote(`./${path}`), `${FOLDER}/${index}`];
  const move = `if ${exists(file)}; then mv ${file} ${kept}; else touch ${kept}.absent; fi`;
  if (text === null) return move;
  if (text === true) return `touch ${kept}.copied && ${move} && { [ ! -f ${kept} ] || cp -p ${kept} ${file}; }`;
  return `${move} && cp ${kept}.new ${file} && { [ ! -x ${kept} ] || chmod +x ${file}; }`;
}

async function putBack(site: Site): Promise<void> {
  const { machine, root } = site;
  const found = await machine.info(join(root, FOLDER));
  if (!found) return;
  const steps: string[] = [];
  const listed = found.type === 'directory' && (await machine.info(join(root, FOLDER, 'list')))?.type === 'file';
  const list: unknown = listed ? JSON.parse(String(await buffer(machine.read(join(root, FOLDER, 'list'))))) : [];
  for (const [index, [path, replaced]] of (list as [string, boolean][]).entries()) {
    if (!(await isOrdinary(site, path))) throw new Error(`${FOLDER}/list names ${path}, which no check sets aside.`);
    const [file, kept] = [quote(`./${path}`), `${FOLDER}/${index}`];
    // A build tool that goes by times must see that the file has changed again.
    const touch = replaced ? ` && { [ -L ${file} ] || touch ${file}; }` : '';
    const back = `rm -rf ${file} && mkdir -p ${quote(`./${dirname(path)}`)} && mv ${kept} ${file}${touch}`;
    steps.unshift(
      keepIfEdited(path, kept),
      `if ${exists(kept)}; then ${back}; elif [ -e ${kept}.absent ]; then rm -rf ${file} ${kept}.absent; fi`,
    );
  }
  await run(site, [...steps, `rm -rf ${FOLDER}`]);
}

/**
 * A file that someone saved in the place of one that was set aside, during the run or after a crash, gets a name beside
 * it that is not taken. A copy that a tool was free to overwrite is not such a file.
 */
function keepIfEdited(path: string, kept: string): string {
  const file = quote(`./${path}`);
  const isLike = (other: string): string => `{ [ -f ${other} ] && [ "$(cksum < ${file})" = "$(cksum < ${other})" ]; }`;
  const isAside = `{ ${exists(kept)} || [ -e ${kept}.absent ]; } && [ ! -e ${kept}.copied ]`;
  const differs = `[ -f ${file} ] && ! ${isLike(`${kept}.new`)} && ! ${isLike(kept)}`;
  const name = `to=${file}${EDITED}; while [ -e "$to" ] && ! ${isLike('"$to"')} || [ -L "$to" ]; do to="$to~"; done`;
  return `if ${isAside} && ${differs}; then ${name}; mv ${file} "$to"; fi`;
}

/** The model can write the list, so it gets no more through it than through `write_file` without asking. */
export async function isOrdinary(site: Site, path: string): Promise<boolean> {
  if (normalize(path) !== path || /^(\/|\.\.?(\/|$))/.test(path) || isEnvFile(path)) return false;
  const real = join(site.root, path);
  if ((await realPath(site.machine, site.root, dirname(path))) !== dirname(real) || isHidden(site, real)) return false;
  return !(await changesConfiguration(site, path, real));
}

function exists(quoted: string): string {
  return `[ -e ${quoted} ] || [ -L ${quoted} ]`;
}

/** Files are moved by commands, which the sandbox confines, and which no abort cuts short. */
async function run(site: Site, steps: readonly string[]): Promise<void> {
  const scripts = [''];
  for (const step of steps) {
    if ((scripts.at(-1)?.length ?? 0) > SCRIPT_CHARS) scripts.push('');
    scripts[scripts.length - 1] += `{ ${step}; } || exit 1\n`;
  }
  for (const script of scripts) {
    const { exitCode, output } = await hostEnvironment(site, false).run(script);
    if (exitCode !== 0) throw new Error(`Files could not be moved to or from ${FOLDER}: ${output.trim()}`);
  }
}
