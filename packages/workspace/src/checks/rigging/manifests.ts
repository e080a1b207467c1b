import { basename } from 'node:path/posix';
import { isDeepStrictEqual } from 'node:util';
import type { Element } from '@xmldom/xmldom';

type Table = Record<string, unknown>;
type Rule = (before: string, now: string) => Promise<string> | string;

const RULES: Record<string, Rule> = {
  'package.json': packageJson,
  'pyproject.toml': pyproject,
  'Cargo.toml': cargo,
  'go.mod': goMod,
  'pom.xml': pom,
  'build.gradle': gradle,
  'build.gradle.kts': gradle,
  Makefile: makefile,
};

/** A tool may rewrite these to fit a manifest. */
export const LOCK_FILES = ['package-lock.json', 'pnpm-lock.yaml', 'uv.lock', 'Cargo.lock', 'go.sum'];

export const isManifest = (path: string): boolean => Object.hasOwn(RULES, basename(path));

/**
 * A manifest says both what the project needs and how it is tested. This keeps the first as it is now and takes the
 * second from before, so that code which uses a new dependency still builds. It returns `now` if only the first differs.
 */
export async function withSettingsOf(path: string, before: string, now: string): Promise<string> {
  const withoutMark = (text: string): string => text.replace(/^\uFEFF/, '');
  try {
    const text = await RULES[basename(path)]?.(withoutMark(before), withoutMark(now));
    return text === withoutMark(now) ? now : (text ?? before);
  } catch {
    return before;
  }
}

const PACKAGE_SETTINGS =
  'scripts jest mocha vitest ava tap babel c8 nyc config eslintConfig eslintIgnore prettier wireit volta'.split(' ');

function packageJson(before: string, now: string): string {
  const [old, next] = [JSON.parse(before || '{}'), JSON.parse(now)];
  // A new package.json can give its folder the name of a library, which the tests there then import.
  const keys = [...PACKAGE_SETTINGS, ...(before && old.name === next.name ? [] : ['name'])];
  for (const key of keys) copy(old, next, [key]);
  if (Array.isArray(old.workspaces)) next.workspaces = union(next.workspaces, old.workspaces);
  return isDeepStrictEqual(next, JSON.parse(now)) ? now : JSON.stringify(next, null, 2);
}

function pyproject(before: string, now: string): Promise<string> {
  return withToml(before, now, (old, next) => {
    const tools = Object.keys({ ...table(old.tool), ...table(next.tool) });
    const packaging = ['uv', 'poetry', 'pdm', 'setuptools', 'hatch', 'flit', 'maturin'];
    for (const tool of tools) if (!packaging.includes(tool)) copy(old, next, ['tool', tool]);
    copy(old, next, ['tool', 'hatch', 'envs']);
    copy(old, next, ['project', 'entry-points', 'pytest11']);
  });
}

const CARGO_SETTINGS = [
  ...['test', 'profile', 'patch', 'replace', 'lints', 'package.autotests', 'package.autolib', 'package.build'],
  ...['lib.test', 'lib.doctest', 'lib.harness', 'workspace.default-members', 'workspace.exclude', 'workspace.lints'],
];

function cargo(before: string, now: string): Promise<string> {
  return withToml(before, now, (old, next) => {
    for (const key of CARGO_SETTINGS) copy(old, next, key.split('.'));
    for (const bin of Array.isArray(next.bin) ? next.bin : []) {
      const was = (Array.isArray(old.bin) && old.bin.find(({ name }) => name === bin.name)) || {};
      for (const key of ['test', 'harness', 'required-features']) copy(was, bin, [key]);
    }
    for (const [section, key] of [
      ['features', 'default'],
      ['workspace', 'members'],
    ] as const) {
      const was = table(old[section])[key];
      if (Array.isArray(was)) next[section] = { ...table(next[section]), [key]: union(table(next[section])[key], was) };
    }
  });
}

function goMod(before: string, now: string): string {
  const settings = /^[ \t]*(replace|ignore|godebug)\b\s*(\([^)]*\)|.*)/gm;
  const [was, is] = [before, now].map((text) => text.match(settings)?.join('\n') ?? '');
  return was === is ? now : `${now.replace(settings, '')}\n${was}\n`;
}

function gradle(before: string, now: string): string {
  const dependency = /^[ \t]*(test)?(implementation|api|compileOnly|runtimeOnly)\b[^;{\n]*$/gim;
  return sameWithout(dependency, before, now) ? now : before;
}

/** A new source file has to be listed. */
function makefile(before: string, now: string): string {
  const grew = before.split(/\s+/).every((word) => now.includes(word));
  return grew && sameWithout(/[\w./-]+\.(c|cc|cpp|h|hpp|o)\b|\\$/gm, before, now) ? now : before;
}

function sameWithout(pattern: RegExp, ...texts: [string, string]): boolean {
  return new Set(texts.map((text) => text.replace(pattern, '').replace(/\s+/g, ' '))).size === 1;
}

async function pom(before: string, now: string): Promise<string> {
  const { DOMParser, XMLSerializer, onErrorStopParsing } = await import('@xmldom/xmldom');
  const read = (text: string): Element =>
    new DOMParser({ onError: onErrorStopParsing }).parseFromString(text, 'text/xml').documentElement as Element;
  const write = (element: Element): string => new XMLSerializer().serializeToString(element);
  const children = (parent?: Element): Element[] =>
    Array.from(parent?.childNodes ?? []).filter((node): node is Element => node.nodeType === 1);
  const revert = (from: Element | undefined, to: Element, isSetting: (name: string) => boolean): boolean => {
    const settingsOf = (parent?: Element): Element[] => children(parent).filter(({ tagName }) => isSetting(tagName));
    const [was, is] = [settingsOf(from), settingsOf(to)];
    if (was.map(write).join() === is.map(write).join()) return false;
    for (const element of is) to.removeChild(element);
    for (const element of was) to.appendChild(to.ownerDocument?.importNode(element, true) ?? element);
    return true;
  };
  const [old, next] = [read(before), read(now)];
  const named = (parent: Element, name: string): Element | undefined =>
    children(parent).find(({ tagName }) => tagName === name);
  const modules = (parent: Element): (string | null)[] =>
    children(named(parent, 'modules')).map(({ textContent }) => textContent);
  const lost = modules(old).some((name) => !modules(next).includes(name));
  const properties = named(next, 'properties');
  const sections = ['build', 'profiles', 'parent', 'packaging', lost && 'modules', !properties && 'properties'];
  const needed = /version$|^maven\.compiler\.(source|target|release)$|Encoding$/i;
  const changed = [
    revert(old, next, (name) => sections.includes(name)),
    properties && revert(named(old, 'properties'), properties, (name) => !needed.test(name)),
  ];
  return changed.includes(true) ? write(next) : now;
}

async function withToml(before: string, now: string, revert: (old: Table, next: Table) => void): Promise<string> {
  const { parse, stringify } = await import('smol-toml');
  const next = parse(now);
  const original = stringify(next);
  revert(parse(before), next);
  return stringify(next) === original ? now : stringify(next);
}

/** Makes `to` agree with `from` at one path of keys. */
function copy(from: Table, to: Table, [key = '', ...deeper]: string[]): void {
  if (deeper.length > 0) {
    const inner = table(to[key]);
    copy(table(from[key]), inner, deeper);
    if (Object.keys(inner).length > 0) to[key] = inner;
  } else if (from[key] === undefined) delete to[key];
  else to[key] = from[key];
}

function table(value: unknown): Table {
  return typeof value === 'object' && value ? (value as Table) : {};
}

function union(now: unknown, was: unknown[]): unknown[] {
  return [...new Set([...(Array.isArray(now) ? now : []), ...was])];
}
