import { jsonSchema, type Schema, zodSchema } from '@ai-sdk/provider-utils';
import { z } from 'zod';

type Arguments = Record<string, unknown>;

/** Names that models learnt from other agents, and that mean the same in every file tool. */
const PATH_NAMES = ['file_path', 'file', 'file_name', 'target_file', 'absolute_path', 'relative_path'];
export const FOLDER_NAMES = ['dir', 'directory', 'dir_path', 'folder', 'target_directory'];

/**
 * A file tool's input. The model is shown only `shown`, but `hidden` and `aliases` work too, and so does any name in
 * camel case. The gate and the tool get the same, renamed arguments. An argument with no meaning is refused.
 */
export function forgiving<Shown extends z.ZodRawShape, Hidden extends z.ZodRawShape, Args>(
  shown: Shown,
  { hidden, aliases = {} }: { hidden?: Hidden; aliases?: Record<string, readonly string[]> },
  finish: (args: z.infer<z.ZodObject<Shown>> & z.infer<z.ZodObject<Hidden>>) => Args,
): Schema<Args> {
  const schema = renaming({ ...shown, ...hidden }, { ...aliases, path: [...PATH_NAMES, ...(aliases.path ?? [])] });
  return jsonSchema<Args>(() => zodSchema(z.strictObject(shown)).jsonSchema, {
    validate(value) {
      const { data, error } = schema.safeParse(value);
      if (error) {
        const issues = error.issues.map(({ path, message }) =>
          path.length ? `${path.join('.')}: ${message}` : message,
        );
        const advice = `Repeat the call with these arguments: ${Object.keys(shown).join(', ')}.`;
        return { success: false, error: new Error(`${issues.join('; ')}. ${advice}`) };
      }
      try {
        return { success: true, value: finish(data as never) };
      } catch (error) {
        return { success: false, error: error as Error };
      }
    },
  });
}

/** A strict object whose members may come under other names. */
export function renaming<Shape extends z.ZodRawShape>(
  shape: Shape,
  aliases: Record<string, readonly string[]>,
): z.ZodType<z.infer<z.ZodObject<Shape>>> {
  const names = new Map<string, string>();
  for (const name of Object.keys(shape)) {
    for (const alias of [name, ...(aliases[name] ?? [])]) names.set(spelling(alias), name);
  }
  return z.preprocess((value, ctx) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    const renamed = new Map<string, unknown>();
    for (const [given, raw] of Object.entries(value as Arguments)) {
      if (raw === null) continue;
      const name = names.get(spelling(given)) ?? given;
      const member = names.has(spelling(given)) ? unquoted(raw, shape[name] as z.ZodType) : raw;
      if (renamed.has(name) && renamed.get(name) !== member) {
        ctx.addIssue({ code: 'custom', path: [given], message: `means ${name}, which has another value` });
      }
      renamed.set(name, member);
    }
    return Object.fromEntries(renamed);
  }, z.strictObject(shape));
}

/** Case matters only in a flag, where -C is not -c. */
function spelling(name: string): string {
  return name.startsWith('-') ? name : name.replace(/[_-]/g, '').toLowerCase();
}

/** Core repairs quoted values by the schema that is shown, which lacks the other names. */
function unquoted(value: unknown, schema: z.ZodType): unknown {
  if (typeof value !== 'string' || schema.safeParse(value).success) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
