import { messageOf } from '../base/errors.ts';
import { toJson, tooDeep } from '../base/json.ts';
import type { OutputSchema } from '../contracts/options.ts';
import { type Checked, compile } from './compile.ts';
import { parseExactly } from './repair.ts';

/** Asked for in words too, because several APIs refuse a response format beside tools. */
export async function outputInstructions(schema: OutputSchema): Promise<string> {
  const json = JSON.stringify(await compile(schema).json());
  return `When you are done, your final message must be one JSON value and nothing else. It must match this JSON Schema:\n${json}`;
}

/** Reads a final answer, bare or in the last code fence. */
export async function parseOutput(schema: OutputSchema, text: string): Promise<Checked> {
  const pieces = text.split(/^```\w*[ \t\r]*$/m);
  let value: unknown;
  try {
    value = parseExactly(pieces.length >= 3 ? (pieces.at(-2) as string) : text);
  } catch (error) {
    return { ok: false, message: `it is not JSON (${messageOf(error)}).` };
  }
  // An integer that would be rounded is checked as a string of its digits.
  return tooDeep(value) ? { ok: false, message: 'it is nested too deeply.' } : compile(schema).check(toJson(value));
}
