import { isRecord, type Json, sameJson, toJson } from '../base/json.ts';
import type { Schema } from '../contracts/tool.ts';
import { type Checked, compile } from './compile.ts';
import { resolveReference } from './portable.ts';

/** A reference or a union is followed this deep. */
const MAX_INDIRECTIONS = 10;

export type SchemaNode = Record<string, unknown>;

/** Checks a tool's arguments. One that the schema does not name, and that validation would drop unused, is refused. */
export function checkArguments(schema: Schema, shown: unknown, input: Json): Checked | Promise<Checked> {
  // Copies, so that a tool which changes its input cannot change the history.
  const checking = compile(schema).check(toJson(input));
  if (isFlatAndNamed(input, shown)) return checking;
  const strangers = unnamed(input, [shown], shown as SchemaNode, []);
  if (strangers.length === 0) return checking;
  return (async (): Promise<Checked> => {
    const checked = await checking;
    const dropped: string[] = [];
    for (const { path, known } of strangers.slice(0, 10)) {
      const without = await compile(schema).check(omit(toJson(input), path));
      if (!checked.ok || (without.ok && sameJson(without.value, checked.value)))
        dropped.push(`There is no argument "${path.join('.')}". There are: ${known.join(', ') || 'none'}.`);
    }
    if (dropped.length === 0) return checked;
    return { ok: false, message: [...dropped, ...(checked.ok ? [] : [checked.message])].join(' ') };
  })();
}

/** Most calls have only plain values, each of the type that the schema names. Those need no closer look. */
export function isFlatAndNamed(input: unknown, schema: unknown): boolean {
  const properties = isRecord(schema) && (schema.properties as Record<string, SchemaNode | undefined> | undefined);
  if (!properties || !isRecord(input)) return false;
  for (const name in input) {
    const type = typeof input[name];
    if (type === 'object' || properties[name]?.type !== type) return false;
  }
  return true;
}

/** The plain schemas that a value may match, with references and unions resolved. */
export function branchesOf(node: unknown, root: SchemaNode, depth = 0): SchemaNode[] {
  if (!isRecord(node) || depth > MAX_INDIRECTIONS) return [{}];
  if (typeof node.$ref === 'string') return branchesOf(resolveReference(node.$ref, root), root, depth + 1);
  const union = node.anyOf ?? node.oneOf;
  if (Array.isArray(union) && !node.properties) return union.flatMap((branch) => branchesOf(branch, root, depth + 1));
  if (Array.isArray(node.allOf))
    return node.allOf.length === 1 && !node.properties ? branchesOf(node.allOf[0], root, depth + 1) : [{}];
  return [node];
}

export function allows({ type, enum: values }: SchemaNode, wanted: string): boolean {
  if (type === undefined && Array.isArray(values))
    return values.some((value) => (value === null ? 'null' : typeof value) === wanted || Object(value) === value);
  return type === undefined || type === wanted || (Array.isArray(type) && type.includes(wanted));
}

/** The branches that an object or a list may match. Of a discriminated union, that is the one which it names. */
export function branchesFor(value: object, branches: SchemaNode[]): SchemaNode[] {
  const fitting = branches.filter((branch) => allows(branch, Array.isArray(value) ? 'array' : 'object'));
  const named = fitting.filter(({ properties }) =>
    Object.entries(properties ?? {}).every(
      ([key, inner]) => inner?.const === undefined || inner.const === Reflect.get(value, key),
    ),
  );
  return named.length > 0 ? named : fitting;
}

/** What a branch says of one member or item. Nothing if it has no room for it. */
export function innerSchemas(branch: SchemaNode, key: string | number): unknown[] {
  const { properties, additionalProperties: others, patternProperties, items, prefixItems } = branch;
  if (typeof key === 'number')
    return [Array.isArray(items) ? items[key] : prefixItems ? (prefixItems as unknown[])[key] : items];
  if (isRecord(properties) && Object.hasOwn(properties, key)) return [properties[key]];
  return others === false && !patternProperties ? [] : [patternProperties ? {} : others];
}

function unnamed(
  value: unknown,
  nodes: unknown[],
  root: SchemaNode,
  path: (string | number)[],
): { path: typeof path; known: string[] }[] {
  if (typeof value !== 'object' || value === null) return [];
  const list = Array.isArray(value);
  const branches = branchesFor(
    value,
    nodes.flatMap((node) => branchesOf(node, root)),
  );
  if (branches.length === 0) return [];
  return Object.entries(value).flatMap(([name, inner]) => {
    // Some models cannot send an empty object, and write `{"": ""}` for it.
    if (name === '' && !inner) return [];
    const key = list ? Number(name) : name;
    const schemas = [...new Set(branches.flatMap((branch) => innerSchemas(branch, key)))];
    if (schemas.length > 0) return unnamed(inner, schemas, root, [...path, key]);
    return {
      path: [...path, key],
      known: [...new Set(branches.flatMap((branch) => Object.keys(branch.properties ?? {})))],
    };
  });
}

function omit(value: Json, path: (string | number)[]): Json {
  const holder = path.slice(0, -1).reduce<unknown>((inner, key) => (inner as SchemaNode)[key], value);
  delete (holder as SchemaNode)[path.at(-1) as string];
  return value;
}
