import type { Call, HistoryItem } from '../contracts/index.ts';

const SHORTEST_PIECE = 80;

/** A piece of the transcript: a label that always stays, and text that may be shortened. */
type Piece = [label: string, text: string];

/** Errs on the high side: three ASCII characters to a token, and one for any other. */
export function tokensOf(text: string): number {
  const other = text.replace(/[^\u0080-\uffff]+/g, '').length;
  return Math.ceil((text.length - other) / 3) + other;
}

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.max(1, Math.floor(length / 2));
  return `${text.slice(0, half)} [...] ${text.slice(-half)}`.toWellFormed();
}

/** The history as plain text within a budget. The longest pieces are shortened first, and then the middle is dropped. */
export function transcript(history: readonly HistoryItem[], maxTokens: number): string {
  const pieces = history.flatMap(toPieces);
  const render = (length: number): string =>
    pieces
      .map(
        ([label, text]) =>
          `${label}: ${shorten(text, label === 'Earlier summary' ? Math.max(length, maxTokens) : length)}`,
      )
      .join('\n\n');
  let length = maxTokens * 3;
  let text = render(length);
  while (tokensOf(text) > maxTokens && length > SHORTEST_PIECE) {
    length = Math.floor(length * 0.7);
    text = render(length);
  }
  while (tokensOf(text) > maxTokens && text.length > SHORTEST_PIECE) text = shorten(text, text.length * 0.8);
  return text;
}

function toPieces(item: HistoryItem): Piece[] {
  if (item.kind !== 'step')
    return [[{ summary: 'Earlier summary', input: 'User', note: 'Harness' }[item.kind], item.text]];
  const calls = item.calls.flatMap((call): Piece[] => [
    [`Call to ${call.toolName}`, JSON.stringify(call.input)],
    [`Result (${call.result?.status})`, resultText(call)],
  ]);
  return item.text.trim() ? [['Assistant', item.text], ...calls] : calls;
}

export function resultText({ result }: Call): string {
  if (result?.output.type === 'content')
    return result.output.value.map((part) => (part.type === 'text' ? part.text : '[a file]')).join('\n');
  return result?.output.type === 'text' ? result.output.value : JSON.stringify(result?.output.value ?? null);
}
