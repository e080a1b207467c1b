import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Loaded } from './load.ts';
import { decode, isBinary, showNuls } from './text.ts';

const DIFF_TIMEOUT_MS = 1000;
const MAX_PREVIEW_LENGTH = 200_000;

/** An edit that does not fit the file yet may fit after an earlier call of its step, so it is never approved unseen. */
export function fragmentDiff(path: string, oldText: string, newText: string): string {
  const before = Buffer.from(`${oldText}\n`);
  const diff = unifiedDiff(path, { size: before.length, bytes: before }, Buffer.from(`${newText}\n`));
  return `This edit does not fit the file as it is now, so it is shown by itself.\n${diff}`;
}

/** What an approval shows of a write. */
export function unifiedDiff(name: string, file: Omit<Loaded, 'version'> | undefined, bytes: Buffer): string {
  const summary = `Replaces ${name} (${file?.size} bytes) with ${bytes.length} bytes. No diff can be shown.`;
  if (file && (!file.bytes || isBinary(file.bytes))) return summary;
  const label = name.replace(/^\//, '');
  const diff = createTwoFilesPatch(
    file ? `a/${label}` : '/dev/null',
    `b/${label}`,
    file?.bytes ? showNuls(decode(file.bytes)) : '',
    showNuls(decode(bytes)),
    undefined,
    undefined,
    { context: 3, timeout: DIFF_TIMEOUT_MS, headerOptions: FILE_HEADERS_ONLY },
  );
  if (diff === undefined) return summary;
  const rest = diff.length - MAX_PREVIEW_LENGTH;
  return rest > 0 ? `${diff.slice(0, MAX_PREVIEW_LENGTH)}\n[${rest} more characters of this diff are not shown]` : diff;
}
