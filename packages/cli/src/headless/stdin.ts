import { UsageError } from '../exit.ts';

const FIRST_BYTE_MS = 3_000;
const SILENCE_MS = 30_000;
const MAX_BYTES = 4_000_000;

/**
 * The piped input. Job runners often leave stdin open with nothing to send, so unless `patient`, silence ends the wait,
 * and `warn` says so.
 */
export function readPiped(patient: boolean, warn: (message: string) => void): Promise<string> {
  const { stdin } = process;
  if (stdin.isTTY && !patient) return Promise.resolve('');
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let timer: NodeJS.Timeout | undefined;
    const finish = (): void => {
      clearTimeout(timer);
      stdin.destroy();
      const text = new TextDecoder().decode(Buffer.concat(chunks));
      if (size > MAX_BYTES)
        reject(new UsageError('The piped input is over 4 MB. Save it in the project and name the file.'));
      else if (text.includes('\0')) reject(new UsageError('The piped input is not UTF-8 text.'));
      else resolve(text);
    };
    const wait = (ms: number): void => {
      clearTimeout(timer);
      if (patient) return;
      timer = setTimeout(() => {
        warn(`stdin was silent for ${ms / 1000} s, so Bridle stopped reading it. Use --stdin to wait, or < /dev/null.`);
        finish();
      }, ms);
    };
    stdin.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BYTES) finish();
      else wait(SILENCE_MS);
    });
    stdin.once('end', finish).once('error', reject);
    wait(FIRST_BYTE_MS);
  });
}
