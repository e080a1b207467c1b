import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { type Autonomy, BridleError, checkOptionNames } from '@bridle/core';
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { oneLine, readText } from '../files/text.ts';
import { causeOf } from '../files/warnings.ts';
import { isKnownTool } from '../modes/tool-names.ts';
import { compileRule, type PermissionRule } from './rule.ts';

/** What a Claude Code settings file permits and forbids. Loading it grants nothing: your code picks what to use. */
export interface Permissions {
  /** For `permissionRules`. Those that allow come from whoever wrote the file, so have the user confirm them. */
  rules: PermissionRule[];
  /** Its `additionalDirectories` that exist, as absolute paths for the workspace's `extraRoots`. */
  extraRoots: string[];
  /** From its `defaultMode`: `plan` for `plan`, `act` for `bypassPermissions`, and `ask` for any other. */
  autonomy?: Autonomy;
  /** What the file has that Bridle does not honour, such as `hooks`. Tell the user. */
  ignored: string[];
}

/** What `loadPermissions` takes. */
export interface LoadPermissionsOptions {
  /** The folder that relative paths start at. Default: the one that holds the file's `.claude` folder. */
  base?: string;
}

const MAX_RULES = 5000;
const DECISIONS = ['deny', 'ask', 'allow'] as const;

/**
 * Reads the permissions of a Claude Code `settings.json`. A missing file has none. If the file or one of its deny or
 * ask rules cannot be read, it throws `invalid-option`, since going on would drop a protection.
 *
 * @example
 * ```ts
 * import { loadPermissions } from '@bridle/conventions';
 *
 * const { rules, ignored } = await loadPermissions('.claude/settings.json');
 * console.log(`${rules.length} rules. Not honoured: ${ignored.join(', ')}`);
 * ```
 */
export async function loadPermissions(path: string, options: LoadPermissionsOptions = {}): Promise<Permissions> {
  checkOptionNames('loadPermissions', options, ['base']);
  if (!existsSync(path)) return { rules: [], extraRoots: [], ignored: [] };
  try {
    const base = await realpath(options.base ?? dirname(dirname(resolve(path))));
    const text = await readText(path, (_, problem) => {
      throw new Error(problem);
    });
    return interpret(parseSettings(text), base);
  } catch (error) {
    const cause = error instanceof RangeError ? 'it is nested too deeply.' : causeOf(error);
    throw new BridleError('invalid-option', `${path}: ${cause}`, { cause: error });
  }
}

function parseSettings(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return tree;
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
  throw new Error(
    `line ${text.slice(0, errors[0].offset).split('\n').length} is not valid JSON: ${cause.toLowerCase()}.`,
  );
}

/** Every member, a repeated key too, so that a second `deny` list does not replace the first. */
function membersOf(node: Node | undefined, name: string): [string, Node | undefined][] {
  if (!node || node.type === 'null') return [];
  if (node.type !== 'object') throw new Error(`${name} must be an object.`);
  return (node.children ?? []).map(({ children }) => [children?.[0]?.value, children?.[1]]);
}

function stringsOf(node: Node | undefined, name: string): string[] {
  const items: unknown[] = [(node && getNodeValue(node)) ?? []].flat();
  if (items.every((item) => typeof item === 'string')) return items.filter((item) => item.trim());
  throw new Error(`permissions.${name} must be a list of strings.`);
}

function interpret(tree: Node | undefined, base: string): Permissions {
  const found: Permissions = { rules: [], extraRoots: [], ignored: [] };
  const members = membersOf(tree, 'the file');
  found.ignored = members.map(([key]) => key).filter((key) => key !== 'permissions' && key !== '$schema');
  const settings = members.flatMap(([key, node]) => (key === 'permissions' ? membersOf(node, key) : []));
  let count = 0;
  for (const [key, node] of settings) {
    const decision = DECISIONS.find((name) => name === key.trim().toLowerCase());
    if (decision) {
      for (const text of stringsOf(node, key)) {
        if (++count > MAX_RULES) throw new Error(`it has more than ${MAX_RULES} rules.`);
        addRule(found, { decision, text, base });
      }
    } else if (key === 'additionalDirectories') {
      const folders = stringsOf(node, key).map((folder) => resolve(base, folder.replace(/^~(?=\/|$)/, homedir)));
      found.extraRoots.push(...folders.filter((folder) => existsSync(folder)));
    } else if (key === 'defaultMode') setMode(found, String(node?.value ?? 'default'), base);
    else found.ignored.push(`permissions.${key}`);
  }
  return found;
}

function setMode(found: Permissions, typed: string, base: string): void {
  const mode = typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z]/g, '');
  found.autonomy = mode === 'plan' ? 'plan' : mode === 'bypasspermissions' ? 'act' : 'ask';
  if (found.autonomy !== 'ask') return;
  if (mode === 'acceptedits') found.rules.push({ decision: 'allow', text: 'Edit', base });
  else if (mode !== 'default') found.ignored.push(`permissions.defaultMode ${oneLine(typed, 80)}`);
}

function addRule({ rules, ignored }: Permissions, rule: PermissionRule): void {
  const name = `the ${rule.decision} rule "${oneLine(rule.text, 80)}"`;
  try {
    compileRule(rule);
    rules.push(rule);
    // It may be a slip, such as Bsh(rm *), which would otherwise protect nothing in silence.
    if (rule.decision !== 'allow' && !isKnownTool(/[\w*.-]+/.exec(rule.text)?.[0] ?? '')) ignored.push(name);
  } catch (error) {
    if (rule.decision !== 'allow') throw new Error(`${name} cannot be read: ${causeOf(error).replace(/\.$/, '')}.`);
    ignored.push(name);
  }
}
