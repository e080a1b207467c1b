import { MAX_DEPTH } from '../base/json.ts';
import { allows, branchesFor, branchesOf, innerSchemas, isFlatAndNamed, type SchemaNode } from './arguments.ts';

// Repairs of arguments that a server's parser or a model has mangled in a way that has one meaning.

/** The digits of an integer that a number would round. */
class LongInteger {
  readonly digits: string;
  constructor(digits: string) {
    this.digits = digits;
  }
  toJSON(): string {
    return this.digits;
  }
}

/** Like `JSON.parse`, but an integer that would be rounded keeps its digits, and is a string once it is stored. */
export function parseExactly(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value, { source = '' }: { source?: string } = {}) =>
    isRounded(value, source) ? new LongInteger(source.replace(/\.0+$/, '')) : value,
  );
}

/**
 * The value with quoted numbers, booleans, lists and objects decoded where the schema takes no string, and without nulls
 * that it neither allows nor needs. If nothing needs that, it is the same object. Throws if an integer would be rounded.
 */
export function repaired(value: unknown, root: SchemaNode, nodes: unknown[] = [root], depth = 0): unknown {
  if (depth > MAX_DEPTH || (typeof value !== 'string' && (typeof value !== 'object' || value === null))) return value;
  if (depth === 0 && isFlatAndNamed(value, root)) return value;
  const branches = nodes.flatMap((node) => branchesOf(node, root));
  const takes = (type: string): boolean => branches.some((branch) => allows(branch, type));
  if (value instanceof LongInteger) {
    if (takes('string')) return value;
    throw new Error(`${value.digits} is too long to be kept exactly as a number, and the tool takes no string there`);
  }
  if (typeof value === 'string') {
    const decoded = takes('string') ? undefined : decode(value);
    const inner = decoded === undefined ? value : repaired(decoded, root, nodes, depth + 1);
    const type = Array.isArray(inner) ? 'array' : typeof inner;
    return inner === null || takes(type) || (Number.isInteger(inner) && takes('integer')) ? inner : value;
  }
  const list = Array.isArray(value);
  const fitting = branchesFor(value, branches);
  let changed = false;
  const members = Object.entries(value).flatMap(([name, inner]) => {
    const schemas = [...new Set(fitting.flatMap((branch) => innerSchemas(branch, list ? Number(name) : name)))];
    const next = schemas.length > 0 ? repaired(inner, root, schemas, depth + 1) : inner;
    const dropped =
      next === null && !list && schemas.length > 0 && !takesNull(schemas, root) && !isRequired(name, fitting);
    changed ||= dropped || next !== inner;
    return dropped ? [] : [[name, next] as const];
  });
  if (!changed) return value;
  return list ? members.map(([, inner]) => inner) : Object.fromEntries(members);
}

/** Zeros at the end of a large round number are not lost. */
function isRounded(value: unknown, source: string): boolean {
  const digits = /^-?(\d{16,})(\.0+)?$/.exec(source)?.[1]?.replace(/(?<!0)0+$/, '');
  return (
    digits !== undefined &&
    Math.abs(value as number)
      .toExponential()
      .replace(/\.|e.*/g, '') !== digits
  );
}

function decode(text: string): unknown {
  try {
    const value = parseExactly(text.replace(/^(True|False)$/, (word) => word.toLowerCase()));
    return typeof value === 'number' && !Number.isFinite(value) ? undefined : value;
  } catch {
    return undefined;
  }
}

function takesNull(schemas: unknown[], root: SchemaNode): boolean {
  const branches = schemas.flatMap((schema) => branchesOf(schema, root));
  return branches.some(
    (branch) => allows(branch, 'null') && ((branch.enum as unknown[] | undefined)?.includes(null) ?? true),
  );
}

function isRequired(name: string, branches: SchemaNode[]): boolean {
  return branches.every(({ required }) => Array.isArray(required) && required.includes(name));
}
