import { type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser';
import { z } from 'zod';
import { AUTONOMIES, REASONING, SANDBOXES } from '../arguments.ts';
import { messageOf, UsageError } from '../exit.ts';
import { readSmallFile } from './files.ts';
import { APP_KEYS, EDITOR_KEYS, KEY_NAME, type KeyAction } from './keys.ts';
import { parseModel } from './models.ts';

const word = z.string().trim().min(1, 'must not be empty');
const words = z.array(word);
/** Text pasted from a page brings spaces that a shell would take for part of a word, so the rule would match nothing. */
const patterns = z.array(word.transform((text) => text.replace(/\p{Zs}/gu, ' ').replace(/[\u200b\u2060\ufeff]/g, '')));
const amount = z.int().positive();
const key = z.string().regex(KEY_NAME, 'must be a key, such as "ctrl+x" or "escape"');
const model = word.superRefine((name, ctx) => {
  try {
    parseModel(name);
  } catch (error) {
    ctx.addIssue(messageOf(error));
  }
});

export const httpUrl = z.url({ protocol: /^https?$/, error: 'must start with http:// or https://' });

const schema = z
  .strictObject({
    model,
    baseUrl: httpUrl,
    contextWindow: amount,
    fallbackModels: z.array(model),
    judge: model,
    reasoning: z.enum(REASONING),
    autonomy: z.enum(AUTONOMIES),
    mode: word,
    checks: words,
    protect: words,
    afterEdit: words,
    rules: z.strictObject({ allow: patterns, ask: patterns, deny: patterns }).partial(),
    sandbox: z.enum(SANDBOXES),
    allowedHosts: words,
    allowLocalhost: z.boolean(),
    extraRoots: words,
    passEnv: words,
    searxngUrl: httpUrl,
    limits: z
      .strictObject({
        steps: amount,
        tokens: amount,
        cost: z.number().positive(),
        durationMs: amount,
        retries: z.int().min(0),
      })
      .partial(),
    bell: z.boolean(),
    keys: z.partialRecord(
      z.enum(Object.keys({ ...APP_KEYS, ...EDITOR_KEYS }) as KeyAction[]),
      z.union([key, z.array(key)]),
    ),
  })
  .partial();

/** One configuration file. docs/reference/cli.md describes each key. */
export type Config = z.infer<typeof schema>;

/** Reads JSON, with comments and trailing commas allowed. A missing or empty file gives an empty object. */
export function readJsonFile(path: string): unknown {
  const text = readSmallFile(path) ?? '';
  if (/[\0\uFFFD]/.test(text)) throw new UsageError(`${path} cannot be read as text: save it as UTF-8.`);
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    throw new UsageError(`${path}:${line} is not valid JSON: ${cause.toLowerCase()}.`);
  }
  refuseRepeatedKeys(path, text);
  return value === undefined ? {} : value;
}

export function loadConfig(path: string): Config {
  const result = schema.safeParse(readJsonFile(path));
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new UsageError(`${path} has a mistake:\n  ${problems.join('\n  ')}`);
}

/** The later one would win, and could drop a list of denied commands in silence. */
function refuseRepeatedKeys(path: string, text: string): void {
  const seen = new Set<string>();
  visit(text, {
    onObjectProperty(name, _offset, _length, line, _column, parents) {
      const place = [...parents(), name].join('.');
      if (seen.has(place)) throw new UsageError(`${path}:${line + 1} gives "${place}" twice. Keep one.`);
      seen.add(place);
    },
  });
}
