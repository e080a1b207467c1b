import { warningLine } from '../text/outcome.ts';

export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

export function warn(message: string): void {
  process.stderr.write(`${warningLine(message)}\n`);
}
