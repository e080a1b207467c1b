import { randomBytes } from 'node:crypto';
import { basename } from 'node:path/posix';
import { buffer } from 'node:stream/consumers';
import { type Boundary, shown } from '../boundary/paths.ts';
import { isEnvFile } from '../boundary/sensitive.ts';
import type { Loaded } from './load.ts';
import { gaps, type Sight } from './seen.ts';
import { decode, isBinary } from './text.ts';

const MAX_COPIED_BYTES = 200_000_000;

/** The text of a file that the model has not been shown. */
export interface Unseen {
  /** Such as `500 lines`. */
  amount: string;
  /** The step that shows it. */
  advice: string;
}

export function unseenIn(file: Loaded, sight: Sight | undefined): Unseen | undefined {
  if (sight && !sight.parts) return undefined;
  const amount = `${file.size} bytes`;
  if (!file.bytes) return { amount, advice: 'It is too large to read, so move or delete it with the shell' };
  if (isBinary(file.bytes)) return { amount, advice: 'Look at it with read_file' };

  const text = Buffer.from(decode(file.bytes));
  const ranges = gaps(sight?.parts ?? [], text.length).filter((range) => decode(text.subarray(...range)).trim());
  const first = ranges[0]?.[0];
  if (first === undefined) return undefined;
  const breaks = (start: number, end: number): number =>
    text.subarray(start, end).reduce((sum, byte) => sum + Number(byte === 10), 0);
  const lines = ranges.reduce((sum, [start, end]) => sum + breaks(start, end - 1) + 1, 0);
  const column = first - text.subarray(0, first).lastIndexOf('\n');
  const from = first === 0 ? '' : ` from offset ${breaks(0, first) + 1}${column > 1 ? ` and column ${column}` : ''}`;
  return { amount: `${lines} line${lines > 1 ? 's' : ''}`, advice: `Read it with read_file${from}` };
}

/** Copies a file that is about to be replaced unseen, and gives the sentence that says so. */
export async function keepCopy(boundary: Boundary, real: string, file: Loaded, { amount }: Unseen): Promise<string> {
  const lead = `It had ${amount} that you had not read.`;
  // Commands can read the temporary folder without asking.
  if (isEnvFile(real)) return `${lead} No copy was kept, since it may hold secrets.`;
  if (file.size > MAX_COPIED_BYTES) return `${lead} It was too large to keep a copy.`;
  const name = `replaced-${randomBytes(4).toString('hex')}/${basename(real)}`;
  try {
    await boundary.machine.write(`${boundary.temp}/${name}`, file.bytes ?? (await buffer(boundary.machine.read(real))));
  } catch (error) {
    const advice = 'Move or delete it with the shell first.';
    throw new Error(`${shown(boundary, real)} was not replaced, because no copy could be kept. ${advice}`, {
      cause: error,
    });
  }
  return `${lead} The old file is kept at $TMPDIR/${name}`;
}
