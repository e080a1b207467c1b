import type { VerdictItem } from '../contracts/index.ts';

const NAMES_SHOWN = 20;
const LIST_DETAIL_CHARS = 6_000;
const MARKER_CHARS = 25;

/** Keeps the start and, since that is where commands sum up, more of the end. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit + MARKER_CHARS) return text;
  const head = Math.floor(limit / 3);
  return `${text.slice(0, head)} [${text.length - limit} characters left out] ${text.slice(head - limit)}`.toWellFormed();
}

export function listed(names: readonly string[]): string {
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Items as the model reads them. The details of those that did not pass share one allowance. */
export function render(items: readonly VerdictItem[]): string {
  const share = Math.max(200, Math.floor(LIST_DETAIL_CHARS / items.length));
  const line = ({ id, status, active, description, detail }: VerdictItem): string =>
    `- ${id} [${active ? 'active' : status}]: ${description}${detail && status !== 'pass' ? clip(`\n${detail}`, share).replaceAll('\n', '\n    ') : ''}`;
  return items.map(line).join('\n');
}
