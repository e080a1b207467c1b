import type { JSONSchema7 } from '@ai-sdk/provider';
import { asSchema, type FlexibleSchema } from '@ai-sdk/provider-utils';
import { messageOf } from '../base/errors.ts';
import { toJson } from '../base/json.ts';
import type { Schema } from '../contracts/tool.ts';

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
const compiled = new WeakMap<object, Compiled>();

/** One face for every kind of schema. Each is converted once, however many runs use it. */
export function compile(schema: Schema): Compiled {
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

function build(schema: Schema): Compiled {
  const plain = typeof schema !== 'function' && !('~standard' in schema) && !(Symbol.for('vercel.ai.schema') in schema);
  const wrapped = plain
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
  const validator = once(
    async () => new (await import('@cfworker/json-schema')).Validator(toJson(await json()), '2019-09', false),
  );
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
