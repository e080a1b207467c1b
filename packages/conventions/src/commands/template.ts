import { runsAsCode } from './code-places.ts';

/** Runs one of a prompt's shell lines, and gives the text that takes its place. */
export type RunShellLine = (line: string) => string | PromiseLike<string>;

/** A prompt with places for arguments, and perhaps with shell lines. */
export interface Template {
  shellLines: string[];
  expand(args?: string): string;
  render(args: string, run: RunShellLine): Promise<string>;
}

/** What follows the first digit of a price: `$100`, `$1.50`, `$5M`, `$2 million`, `$9/month`. */
const PRICE = String.raw`[.,]?\d|(?:[kKmMBT]|MM|[bm]n)\b|\s(?:thousand|[mb]illion|trillion|USD)\b|/(?:mo|month|yr|year|day|hr|hour|user|seat)\b`;
const PLACEHOLDER = new RegExp(String.raw`(\\?)\$(?:ARGUMENTS\[(\d+)\]|ARGUMENTS\b|(\d)(?!${PRICE}))`, 'g');
const ARGUMENT = /"([^"]*)"|“([^“”]*)”|'([^']*)'(?!\S)|\S+/g;
/** A line whose program is computed is no shell line. */
const SHELL_LINE = /(?<![^\s(:*"])!`(?!\s*["']?\$)([^`\n]+)`/g;
const MAX_SHELL_LINES = 50;
/** It means the same to a shell inside and outside quotes. */
const INERT = /^[\w@%+=:,./ -]*$/;
const QUOTED = /("(?:\\.|[^"\\])*"|'[^']*')/;
const MARKER = 'bridle_argument';

/** `hinted` is how many arguments the header names. With `numbered` off, `$1` is plain text. */
export function template(body: string, { hinted = 0, numbered = true } = {}): Template {
  const marked = [...body.matchAll(SHELL_LINE)].map(([, line = '']) => line);
  if (marked.length > MAX_SHELL_LINES) throw new Error(`it has more than ${MAX_SHELL_LINES} shell lines.`);
  const digits = new Set([...body.matchAll(PLACEHOLDER)].flatMap(([, escaped, , n]) => (n && !escaped ? +n : [])));
  // Claude Code counts from $0, and Codex and OpenCode from $1. Only the first kind of template has a $0.
  const first = digits.has(0) ? 0 : 1;
  // A $5 that no $3 or $4 leads up to is a price.
  const positions = new Set<number>();
  for (let n = 0; numbered && n <= 9; n++) {
    if (digits.has(n) && (n <= Math.max(2, hinted) || positions.has(n - 1) || positions.has(n - 2))) positions.add(n);
  }

  /** Fills pieces of the prompt, and knows at the end which arguments had no place. */
  function filler(args: string): Filler {
    const typed = [...args.matchAll(ARGUMENT)];
    const words = typed.map((match) => match[1] ?? match[2] ?? match[3] ?? match[0]);
    const placed = new Set<number | 'all'>();
    return {
      fill: (text, write = (value): string => value) =>
        text.replace(PLACEHOLDER, (match, escaped: string, index?: string, position?: string) => {
          if (escaped) return match.slice(1);
          if (position && !positions.has(+position)) return match;
          const place = index ? +index : position ? +position - first : 'all';
          placed.add(place);
          return write(place === 'all' ? args : (words[place] ?? ''));
        }),
      // What was typed is never dropped.
      rest(): string {
        const rest = placed.has('all') ? [] : typed.filter((_, index) => !placed.has(index));
        if (rest.length === 0) return '';
        return `\n\n${rest.length === typed.length ? args : rest.map(([word]) => word).join(' ')}`;
      },
    };
  }

  // A line that would run an argument, as `cd api && $1` and `sh -c "$1"` would, stays text.
  const withMarkers: Filler['fill'] = (text) => filler('').fill(text, () => MARKER);
  const shellLines = marked.filter((line) => !runsAsCode(fillShellLine(line, withMarkers), MARKER));

  return {
    shellLines,
    expand(args = ''): string {
      const { fill, rest } = filler(args.trim());
      return fill(body) + rest();
    },
    async render(args, run): Promise<string> {
      const { fill, rest } = filler(args.trim());
      let text = '';
      // The lines are found before any argument is filled in, so an argument cannot add one.
      for (const [index, piece] of body.split(SHELL_LINE).entries()) {
        if (index % 2 === 0) text += fill(piece);
        else text += shellLines.includes(piece) ? await run(fillShellLine(piece, fill)) : `!\`${fill(piece)}\``;
      }
      return text + rest();
    },
  };
}

interface Filler {
  fill(text: string, write?: (value: string) => string): string;
  rest(): string;
}

/** An argument that a shell would interpret goes in a variable, whose value it never parses as code. */
function fillShellLine(line: string, fill: Filler['fill']): string {
  const assignments: string[] = [];
  const write = (value: string): string => {
    if (INERT.test(value)) return value;
    const name = `argument_${assignments.length + 1}`;
    assignments.push(`${name}='${value.replaceAll("'", "'\\''")}'; `);
    return `\${${name}}`;
  };
  // Single quotes would keep the variable from being read.
  const writeInQuotes = (value: string): string => (INERT.test(value) ? value : `'"${write(value)}"'`);
  const fillCode = (code: string): string =>
    code
      .split(QUOTED)
      .map((piece, index) => fill(piece, index % 2 === 1 && piece.startsWith("'") ? writeInQuotes : write))
      .join('');
  // The $1 in an awk program, '{print $1}', is awk's.
  const pieces = line.split(/('[^'{]*\{[^']*')/).map((piece, index) => (index % 2 === 0 ? fillCode(piece) : piece));
  return assignments.join('') + pieces.join('');
}
