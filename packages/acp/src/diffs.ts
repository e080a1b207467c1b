import { readFileSync, statSync } from 'node:fs';
import type { ToolCallContent } from '@agentclientprotocol/sdk';
import { parsePatch } from 'diff';

/** A larger file is not sent to the editor, twice, for each edit. */
const MAX_BYTES = 1024 * 1024;

/** Notes how a file is now. The function that it returns gives the change since then, if that can be shown. */
export function watchFile(path: string): () => ToolCallContent[] {
  const oldText = textOf(path);
  return () => {
    const newText = textOf(path);
    if (oldText === undefined || newText === undefined || oldText === newText) return [];
    return [{ type: 'diff', path, oldText, newText: newText ?? '' }];
  };
}

/** The hunks of a preview that is one whole unified diff, and nothing for any other. */
export function diffsOfPreview(path: string, preview: string): ToolCallContent[] {
  // Words before or after the diff, such as that it was cut short, must be seen with it.
  if (!preview.startsWith('--- ') || !/^([-+ @\\].*)?$/s.test(preview.slice(preview.lastIndexOf('\n') + 1))) return [];
  try {
    const [patch, ...others] = parsePatch(preview);
    if (!patch || others.length > 0) return [];
    return patch.hunks.map(({ lines }) => {
      const side = (marks: string): string =>
        lines.flatMap((line) => (marks.includes(line[0] ?? ' ') ? `${line.slice(1)}\n` : [])).join('');
      return {
        type: 'diff',
        path,
        oldText: patch.oldFileName === '/dev/null' ? null : side(' -'),
        newText: side(' +'),
      };
    });
  } catch {
    return [];
  }
}

/** The change that the arguments of the workspace's tools describe, for when the file itself cannot be compared. */
export function diffsOfInput(path: string, input: Record<string, unknown>): ToolCallContent[] {
  const { old_string: oldText = null, new_string: edited, content: written } = input;
  const newText = edited ?? written;
  if (typeof newText !== 'string' || (oldText !== null && typeof oldText !== 'string')) return [];
  return [{ type: 'diff', path, oldText, newText }];
}

/** Null if there is no such file, and undefined if it cannot be shown. It blocks, so that no tool runs in between. */
function textOf(path: string): string | null | undefined {
  try {
    const info = statSync(path, { throwIfNoEntry: false });
    if (!info) return null;
    const text = info.isFile() && info.size <= MAX_BYTES ? readFileSync(path, 'utf8') : undefined;
    return text?.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}
