import { type Edit, type Spliced, splice } from './splice.ts';
import { decode } from './text.ts';

/** What stands between two lines of a cell's source, which a notebook keeps as a list of strings. */
const BETWEEN_LINES = /\\n",\s*"/;

export function isNotebook(name: string, bytes: Buffer): boolean {
  return /\.ipynb$/i.test(name) && !jsonError(bytes);
}

export function jsonError(bytes: Buffer): string | undefined {
  try {
    JSON.parse(decode(bytes));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** Edits a notebook so that it still parses. The edit may be in the file's JSON, or in the code as a cell shows it. */
export function spliceNotebook(bytes: Buffer, edit: Edit, name: string): Spliced {
  const between = BETWEEN_LINES.exec(decode(bytes))?.[0] ?? '\\n';
  const escaped = (lineBreak: string): Edit => {
    const encode = (text: string): string =>
      text
        .split(/\r?\n/)
        .map((line) => JSON.stringify(line).slice(1, -1))
        .join(lineBreak);
    return { ...edit, oldText: encode(edit.oldText), newText: encode(edit.newText) };
  };
  // Text that already has JSON's own line ends is a faulty edit of the JSON, and escaping it would garble the cell.
  const isCode = !/\\n",?\s*\n/.test(edit.newText);
  let refusal: unknown;
  for (const attempt of isCode ? [edit, escaped(between), escaped('\\n')] : [edit]) {
    try {
      const result = splice(bytes, attempt, name);
      assertParses(result.bytes, name);
      return result;
    } catch (error) {
      refusal ??= error;
    }
  }
  throw refusal;
}

export function assertParses(bytes: Buffer, name: string): void {
  const error = jsonError(bytes);
  if (!error) return;
  throw new Error(
    `${name} would no longer be JSON (${error}), so nothing was changed. Inside a string, write a line break as \\n and a quote as \\".`,
  );
}
