import { plain, showNuls } from './text.ts';

const SHOWN_LINES = 12;
const SHOWN_LENGTH = 200;
/** A stretch with less than this share of the search's words is not worth showing. */
const MIN_LIKENESS = 0.4;

/** What to tell a model whose `search` is not in `text`: the real text that is most like it. */
export function describeNearest(text: string, search: string): string {
  if (/^ *\d+\t/.test(search)) return 'Leave out the line numbers that read_file adds.';
  if (search.includes('\n') && text.includes('\r') && !text.includes('\n')) {
    return 'Its lines end in a carriage return alone, so write each line break as \\r.';
  }
  const lines = text.split(/\r?\n/);
  const wanted = search.trim().split(/\r?\n/);
  const start = mostAlike(lines, wanted);
  if (start === undefined) return 'Read the file again and copy the text exactly.';

  const differs = wanted.findIndex((line, index) => !key(lines[start + index] ?? '').includes(key(line)));
  const end = Math.min(lines.length, start + wanted.length);
  const from = Math.max(start, Math.min(start + differs - 2, end - SHOWN_LINES));
  const shown = lines
    .slice(from, Math.min(end, from + SHOWN_LINES))
    .map((line, index) => `${from + index + 1}\t${excerpt(line, wanted[from + index - start] ?? '')}`);
  const lead = differs === 0 ? '' : `Its first line is at line ${start + 1}. `;
  const where = differs < 0 ? 'in its indentation' : `from line ${start + differs + 1} on`;
  return `${lead}The nearest text differs ${where}. Copy from it exactly:\n${shown.join('\n')}`;
}

function key(line: string): string {
  return plain(line).trim();
}

function wordsOf(line: string): Set<string> {
  return new Set(line.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
}

/** The first line of the stretch, as long as the search, that shares the most with it. */
function mostAlike(lines: string[], wanted: string[]): number | undefined {
  const words = wordsOf(wanted.join(' '));
  const whole = new Set(wanted.map((line) => line.trim()));
  const score = (line: string): number =>
    [...wordsOf(line)].filter((word) => words.has(word)).length + (line.trim() && whole.has(line.trim()) ? 1 : 0);
  const scores = lines.map(score);
  const first = (wanted[0] as string).trim();
  let best: number | undefined;
  let most = wanted.reduce((sum, line) => sum + wordsOf(line).size, 0) * MIN_LIKENESS;
  let sum = scores.slice(0, wanted.length).reduce((total, each) => total + each, 0);
  for (const [start, line] of lines.entries()) {
    const total = sum + (first && line.includes(first) ? 1 : 0);
    if (total > most) [best, most] = [start, total];
    sum += (scores[start + wanted.length] ?? 0) - (scores[start] as number);
  }
  return best;
}

/** Of a long line, the part where the search's first words are. */
function excerpt(line: string, searched: string): string {
  const start = line.length > SHOWN_LENGTH ? Math.max(0, line.indexOf(searched.trim().slice(0, 20))) : 0;
  const end = start + SHOWN_LENGTH;
  return `${start > 0 ? '…' : ''}${showNuls(line.slice(start, end)).toWellFormed()}${end < line.length ? '…' : ''}`;
}
