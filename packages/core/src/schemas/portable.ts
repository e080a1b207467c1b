import type { JSONSchema7 } from '@ai-sdk/provider';
import { isRecord, sameJson, toJson } from '../base/json.ts';

type Node = Record<string, unknown>;

const UNIONS = ['anyOf', 'oneOf', 'allOf'];
const CLASSIC_KEYS = ['description', 'required', 'minimum', 'maximum', 'minItems', 'maxItems', 'pattern'];
/** References that one schema may have written out, since each can hold more of them. */
const MAX_EXPANSIONS = 100;

/**
 * A copy of a tool's schema that every API accepts. It may allow more than the original, which still checks the
 * arguments. Throws if the arguments cannot be an object.
 */
export function portableSchema(original: JSONSchema7): JSONSchema7 {
  const root = toJson<Node>(original);
  const schema = flatten(root, root, 0);
  if ((schema.type ?? 'object') !== 'object')
    throw new Error(`its input is of type ${schema.type}, and providers take only objects`);
  schema.type = 'object';
  schema.properties ??= {};
  giveArraysItems(schema);
  return schema as JSONSchema7;
}

/** Providers refuse a union or a reference at the root, so its branches become one object. */
function flatten(node: Node, root: Node, depth: number): Node {
  if (depth > 10) throw new Error('its schema refers to itself at the root');
  const { $ref, ...own } = node;
  if (typeof $ref === 'string') {
    const target = resolveReference($ref, root);
    if (!isRecord(target)) throw new Error(`its schema refers to ${$ref}, which is missing`);
    return flatten({ ...own, ...target }, root, depth + 1);
  }
  for (const union of UNIONS) {
    if (!Array.isArray(own[union])) continue;
    const branches = own[union].filter(isRecord).map((branch) => flatten(branch, root, depth + 1));
    const objects = branches.filter((branch) => (branch.type ?? 'object') === 'object');
    if (objects.length === 0) throw new Error('its input is never an object, and providers take only objects');
    const properties = { ...(own.properties as Node) };
    for (const [name, schema] of objects.flatMap((branch) => Object.entries((branch.properties as Node) ?? {}))) {
      const earlier = properties[name];
      properties[name] = earlier === undefined || sameJson(earlier, schema) ? schema : { anyOf: [earlier, schema] };
    }
    const lists = objects.map((branch) => (branch.required as string[]) ?? []);
    const required = lists.flat().filter((name) => union === 'allOf' || lists.every((list) => list.includes(name)));
    Object.assign(own, {
      type: 'object',
      properties,
      required: [...new Set([...((own.required as string[]) ?? []), ...required])],
    });
    delete own[union];
  }
  return own;
}

export function resolveReference(reference: string, root: Node): unknown {
  const keys = reference.split('/').slice(1);
  return keys.reduce<unknown>((inner, key) => (inner as Node | undefined)?.[key], root);
}

function giveArraysItems(node: unknown): void {
  if (typeof node !== 'object' || node === null) return;
  const schema = node as Node;
  if ([schema.type].flat().includes('array')) schema.items ??= {};
  for (const inner of Object.values(schema)) giveArraysItems(inner);
}

/** A portable schema in the subset of OpenAPI that Gemini's older field takes: no references, type lists or constants. */
export function classicSchema(root: JSONSchema7): JSONSchema7 {
  let expansions = 0;
  const convert = (node: unknown, open: string[]): Node => {
    if (!isRecord(node)) return {};
    const { $ref, ...own } = node;
    if (typeof $ref === 'string') {
      if (open.includes($ref) || ++expansions > MAX_EXPANSIONS) return { type: 'object' };
      return convert({ ...(resolveReference($ref, root as Node) as Node), ...own }, [...open, $ref]);
    }
    const schema = Object.fromEntries(Object.entries(own).filter(([key]) => CLASSIC_KEYS.includes(key)));
    const types = [own.type ?? []].flat();
    if (types.includes('null')) schema.nullable = true;
    schema.type = types.find((type) => type !== 'null');
    const values = 'const' in own ? [own.const] : (own.enum as unknown[] | undefined);
    if (values?.every((value) => typeof value === 'string')) Object.assign(schema, { type: 'string', enum: values });
    else if (values) schema.description = `${own.description ?? ''} One of ${JSON.stringify(values)}.`.trim();
    if (own.items) schema.items = convert(own.items, open);
    if (isRecord(own.properties)) {
      const properties = Object.entries(own.properties).map(([name, inner]) => [name, convert(inner, open)]);
      schema.properties = Object.fromEntries(properties);
    }
    const branches = own.anyOf ?? own.oneOf ?? own.allOf;
    if (Array.isArray(branches)) schema.anyOf = branches.map((branch) => convert(branch, open));
    return schema;
  };
  return convert(root, ['#']) as JSONSchema7;
}
