import type { Autonomy } from '@bridle/core';
import { type Document, type Field, word } from '../files/frontmatter.ts';
import type { Mode } from './mode.ts';

type Restrictions = Pick<Mode, 'tools' | 'disallowedTools' | 'autonomy' | 'steps'>;

const ALLOW_KEYS = ['tools', 'allowedtools'];
const STEP_KEYS = ['steps', 'maxsteps', 'maxturns'];
const KEYS = [...ALLOW_KEYS, ...STEP_KEYS, 'disallowedtools', 'autonomy', 'permissionmode', 'permission', 'readonly'];
/** A key that is not understood but reads like a restriction. */
const SUSPECT_KEY = /to+ls?$|^(toosl|tolos)$|permi|auton|allow|deny|denied|restrict/;
const STRAY_RESTRICTION = /^[ \t]*((dis)?allowed[-_ ]?tools|tools|autonomy|permission[-_ ]?(mode)?)[ \t]*[:=]/im;
/** A header line that starts like a restriction, but is not `key: value`. */
const BROKEN_RESTRICTION = /\n(?:- )?((?:dis)?allowed[-_ ]?tools|tools|autonomy|read[-_ ]?only)\b/i;
const ENTRY = /[^\s,()]+(\([^()]*\))?|[()]/g;

const AUTONOMY = new Map<string, Autonomy>(
  Object.entries({
    plan: 'plan',
    ask: 'ask',
    default: 'ask',
    manual: 'ask',
    dontask: 'ask',
    act: 'act',
    auto: 'act',
    acceptedits: 'act',
    bypasspermissions: 'act',
  } as const),
);

/** What a mode's header forbids. Throws if any of that is in doubt, since a guess could grant too much. */
export function readRestrictions(document: Document, warn: (problem: string) => void): Restrictions {
  checkNothingIsMissed(document);
  const { fields } = document;
  const allowLists: string[][] = [];
  const denied: string[] = [];
  const ceilings: Autonomy[] = [];

  for (const field of ALLOW_KEYS.flatMap((key) => fields.get(key) ?? [])) {
    if (isMap(field.value)) {
      // OpenCode switches single tools on and off, and leaves the others on.
      const switches = Object.entries(field.value).map(([name, value]) => ({ name, on: readSwitch(field, value) }));
      if (switches.some(({ name, on }) => name === '*' && !on)) {
        allowLists.push(switches.filter(({ on }) => on).map(({ name }) => name));
      }
      denied.push(...switches.filter(({ name, on }) => name !== '*' && !on).map(({ name }) => name));
      continue;
    }
    // A lone * is an alias with no name to YAML.
    const entries = /^\s*(\*|\[\s*\*\s*\]|-\s+\*)\s*$/.test(field.raw) ? ['*'] : readList(field);
    if (field.raw.trim() === '') warn(`"${field.key}" is empty, so the mode has no tools.`);
    for (const entry of entries.filter(isPartial)) warn(`${entry} is left out: a mode cannot allow part of a tool.`);
    allowLists.push(entries.filter((entry) => !isPartial(entry)).map(withoutArguments));
  }
  if (allowLists.length > 1) throw new Error('It has two lists of allowed tools.');

  const disallowed = fields.get('disallowedtools');
  if (disallowed) denied.push(...readList(disallowed).map(withoutArguments));

  const permission = fields.get('permission');
  for (const [name, rule] of permission ? readPermissions(permission) : []) {
    if (rule === 'ask') ceilings.push('ask');
    if (rule === 'deny') denied.push(...(name === 'edit' ? ['edit', 'write'] : [name]));
  }

  for (const key of ['autonomy', 'permissionmode'].filter((key) => fields.has(key))) {
    const autonomy = AUTONOMY.get(word(document, key)?.toLowerCase() ?? '');
    if (!autonomy) throw new Error(`"${fields.get(key)?.key}" must be plan, ask or act.`);
    ceilings.push(autonomy);
  }
  const readonly = fields.get('readonly');
  if (readonly && readSwitch(readonly, readonly.value)) ceilings.push('plan');
  if (fields.has('hooks')) {
    warn('Its hooks are not run. They may guard its tools, so the mode asks before each change.');
    ceilings.push('ask');
  }

  const autonomy = (['plan', 'ask', 'act'] as const).find((level) => ceilings.includes(level));
  const steps = readSteps(document);
  return {
    ...(allowLists[0] && { tools: allowLists[0] }),
    ...(denied.length > 0 && { disallowedTools: denied }),
    ...(autonomy && { autonomy }),
    ...(steps && { steps }),
  };
}

function checkNothingIsMissed({ fields, body, problems }: Document): void {
  if (problems[0]) throw new Error(problems[0]);
  if (fields.size === 0 && STRAY_RESTRICTION.test(body)) {
    throw new Error('It names a restriction outside a header. Start the file with a header between two --- lines.');
  }
  for (const [name, { key, raw }] of fields) {
    if (KEYS.includes(name)) continue;
    if (SUSPECT_KEY.test(name)) throw new Error(`"${key}" is not a known key. Use tools, disallowedTools or autonomy.`);
    const stray = (STRAY_RESTRICTION.exec(raw) ?? BROKEN_RESTRICTION.exec(raw))?.[1];
    if (stray) throw new Error(`"${stray}" is read as part of "${key}". Write it as "key: value", with no indent.`);
  }
}

function readList({ key, value }: Field): string[] {
  const items = Array.isArray(value) ? value : [value];
  if (!items.every((item) => typeof item === 'string')) throw new Error(`"${key}" is not a list of tool names.`);
  const entries = items.flatMap((item) => item.match(ENTRY) ?? []);
  const odd = entries.find((entry) => !/^[\w*][\w.*/-]*$/.test(withoutArguments(entry)));
  if (odd) throw new Error(`"${odd}" in "${key}" is not a tool name.`);
  return entries;
}

function readSwitch({ key }: Field, value: unknown): boolean {
  if (typeof value === 'string' && /^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  throw new Error(`"${key}" has a value that is neither true nor false.`);
}

/** OpenCode's rules for each tool. A tool with rules by argument gets each of them whole. */
function readPermissions({ key, value }: Field): [string, string][] {
  return Object.entries(isMap(value) ? value : { '*': value }).flatMap(([name, rules]) =>
    (isMap(rules) ? Object.values(rules) : [rules]).map((rule): [string, string] => {
      if (rule === 'allow' || rule === 'ask' || rule === 'deny') return [name, rule];
      throw new Error(`"${key}" has a rule that is not allow, ask or deny.`);
    }),
  );
}

function readSteps(document: Document): number | undefined {
  const key = STEP_KEYS.find((key) => document.fields.has(key));
  if (!key) return undefined;
  const steps = Number(word(document, key));
  if (Number.isInteger(steps) && steps > 0) return steps;
  throw new Error(`"${document.fields.get(key)?.key}" must be a whole number above 0.`);
}

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isPartial(entry: string): boolean {
  return entry.endsWith(')') && !entry.endsWith('(*)');
}

function withoutArguments(entry: string): string {
  return entry.replace(/\([^()]*\)$/, '');
}
