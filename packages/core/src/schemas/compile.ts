import type { JSONSchema7 } from '@ai-sdk/provider';
import { asSchema, type FlexibleSchema } from '@ai-sdk/provider-utils';
import type { OutputInterface } from 'ai';
import { invalidOption, messageOf } from '../base/errors.ts';
import { isPlainData, isRecord, tooDeep } from '../base/json.ts';
import type { OutputSchema } from '../contracts/options.ts';

export type Checked = { ok: true; value: unknown } | { ok: false; message: string };

export interface Compiled {
  json(): Promise<JSONSchema7>;
  check(value: unknown): Checked | Promise<Checked>;
}

interface Issue {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[];
}

type Outcome = { value?: unknown; issues?: readonly Issue[] };
type Standard = { '~standard': { validate(value: unknown): Outcome | Promise<Outcome> } };

const MAX_ISSUES = 10;
const KEYWORD =
  /^(\$\w+|type|properties|items|required|enum|const|(any|one|all)Of|not|if|description|title|\w+Properties)$/;
export const SCHEMA_KINDS =
  'a schema of zod 3.25 or later, a Standard Schema or a JSON Schema. Wrap a bare shape in z.object()';
const compiled = new WeakMap<object, Compiled>();

/** One face for every kind of schema. Each is converted once, however many runs use it. */
export function compile(schema: OutputSchema): Compiled {
  const known = compiled.get(schema) ?? guarded(build(schema));
  compiled.set(schema, known);
  return known;
}

/** A transform that throws on a value has refused it. */
function guarded({ json, check }: Compiled): Compiled {
  const refused = (error: unknown): Checked => ({ ok: false, message: messageOf(error) });
  return {
    json,
    check(value) {
      try {
        const checked = check(value);
        return checked instanceof Promise ? checked.catch(refused) : checked;
      } catch (error) {
        return refused(error);
      }
    },
  };
}

/** False for what would be taken for a JSON Schema that allows anything: an old zod's schema, or a bare shape. */
export function isSchema(value: unknown): boolean {
  if (typeof value === 'function' || (isRecord(value) && (!isPlain(value) || 'parseCompleteOutput' in value)))
    return true;
  const isData = (inner: unknown): boolean =>
    isPlainData(inner) ? Object.values(inner).every(isData) : Object(inner) !== inner;
  if (!isRecord(value) || tooDeep(value) || !isData(value)) return false;
  return Object.keys(value).length === 0 || Object.keys(value).some((key) => KEYWORD.test(key));
}

function isPlain(schema: object): boolean {
  return typeof schema !== 'function' && !('~standard' in schema) && !(Symbol.for('vercel.ai.schema') in schema);
}

function fromOutput(output: OutputInterface): Compiled {
  return {
    async json() {
      const format = await output.responseFormat;
      if (format?.type !== 'json') throw invalidOption('An output must be JSON. For plain text, leave the option out.');
      return format.schema ?? {};
    },
    check: (value) =>
      output.parseCompleteOutput({ text: JSON.stringify(value) }, {} as never).then(
        (parsed) => ({ ok: true, value: parsed }),
        (error) => ({ ok: false, message: messageOf(error.cause ?? error) }),
      ),
  };
}

function build(schema: OutputSchema): Compiled {
  if ('parseCompleteOutput' in schema) return fromOutput(schema as OutputInterface);
  const plain = isPlain(schema);
  // What `z.toJSONSchema` gives is a JSON Schema that can also validate.
  const wrapped =
    plain || '$schema' in schema
      ? { jsonSchema: schema as JSONSchema7, validate: undefined }
      : asSchema(schema as FlexibleSchema);
  const json = once(async () => wrapped.jsonSchema);

  if ('~standard' in schema) {
    const toChecked = ({ value, issues }: Outcome): Checked => (issues ? refuse(issues) : { ok: true, value });
    return {
      json,
      check(value) {
        const outcome = (schema as Standard)['~standard'].validate(value);
        return outcome instanceof Promise ? outcome.then(toChecked) : toChecked(outcome);
      },
    };
  }
  const validator = once(async () => {
    const { Validator, format } = await import('@cfworker/json-schema');
    return new Validator(
      JSON.parse(JSON.stringify(await json()), (_, node) => withLoosePatterns(node, format)),
      '2019-09',
      false,
    );
  });
  return {
    json,
    async check(value) {
      if (wrapped.validate) {
        const outcome = await wrapped.validate(value);
        return outcome.success ? { ok: true, value: outcome.value } : { ok: false, message: messageOf(outcome.error) };
      }
      const { errors } = (await validator()).validate(value);
      const issues = errors.map(({ error, instanceLocation }) => ({
        message: error,
        path: instanceLocation.split('/').slice(1),
      }));
      return issues.length > 0 ? refuse(issues) : { ok: true, value };
    },
  };
}

/** The validator compiles patterns with the `u` flag, which refuses `\_` and the like. Such a pattern becomes a format. */
function withLoosePatterns(node: unknown, formats: Record<string, (text: string) => boolean>): unknown {
  if (!isRecord(node)) return node;
  const { pattern, patternProperties: keyed } = node;
  if (isRecord(keyed) && !Object.keys(keyed).every((each) => toRegExp(each, 'u')))
    Object.assign(node, { patternProperties: undefined, additionalProperties: undefined });
  if (typeof pattern !== 'string' || toRegExp(pattern, 'u')) return node;
  const loose = toRegExp(pattern, '');
  if (loose) formats[pattern] = (text) => loose.test(text);
  return { ...node, pattern: undefined, ...(loose && { format: pattern }) };
}

function toRegExp(pattern: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return undefined;
  }
}

function refuse(issues: readonly Issue[]): Checked {
  const lines = issues.slice(0, MAX_ISSUES).map(({ message, path = [] }) => {
    const where = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
    return where ? `${where}: ${message}` : message;
  });
  return { ok: false, message: lines.join('; ') };
}

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}
