import type { EntryBody } from '../contracts/entry.ts';
import type { HistoryItem } from '../contracts/strategy.ts';
import type { Item, State } from '../log/state.ts';
import { estimateTokens, PART_TOKENS } from '../log/tokens.ts';
import { clip } from './bound-output.ts';
import { itemTokens } from './history.ts';
import { noteText } from './project.ts';

/** Shares of the room that is left after a compaction. */
const WORDS_SHARE = 0.3;
const PINNED_SHARE = 0.3;
/** A long message is sure of this share of the room for the user's words. */
const LONG_MESSAGE_SHARE = 0.25;

interface Proposal {
  strategy: string;
  summary: string;
  through: number;
  /** What each plugin that has the hook carries over it. */
  pinned: string[];
  /** In estimated tokens. */
  room: number;
  evenIfLarger: boolean;
}

export function checkSummary(
  { summary, through }: Pick<Proposal, 'summary' | 'through'>,
  history: readonly HistoryItem[],
): void {
  const steps = history.filter((item) => item.kind === 'step');
  if (typeof summary !== 'string' || !summary.trim()) throw new Error('the summary is empty');
  if (!steps.some(({ step }) => step === through) && (steps.length > 0 || through !== 0))
    throw new Error(`the history has no step ${through}`);
}

/** A summary with what no summary is trusted to keep: the user's own words and the plugins' pinned text. Nothing if it saves no room. */
export function summaryEntry(
  state: State,
  { strategy, summary, through, pinned, room, evenIfLarger }: Proposal,
): EntryBody | undefined {
  const start = state.summary?.from ?? 0;
  const afterStep = Math.max(
    start,
    state.items.findLastIndex((item) => item.kind === 'step' && item.number === through) + 1,
  );
  // Input that an earlier task left unanswered goes too, or one that is too large would end the thread for good.
  const from = state.items.slice(afterStep).some((item) => item.kind === 'step')
    ? afterStep
    : Math.max(afterStep, state.task?.from ?? 0);

  const pieces = [
    `The conversation so far was too long, so this stands in for it.\n\n<summary>\n${quoted(summary)}\n</summary>`,
  ];
  const words = usersWords(state, from, room * WORDS_SHARE);
  if (words) pieces.push(`What the user wrote, oldest first:\n${words}`);
  for (const text of pinned) if (text) pieces.push(within(quoted(text), (room * PINNED_SHARE) / pinned.length));
  const text = noteText(pieces.join('\n\n'));

  const replaced = state.items
    .slice(start, from)
    .reduce((sum, item) => sum + itemTokens(item, state), estimateTokens(state.summary?.text ?? ''));
  if (from === start || (!evenIfLarger && estimateTokens(text) >= replaced)) return undefined;
  return { type: 'compaction', strategy, summary, text, through, items: from };
}

/** When they do not all fit: the thread's first, the task's first, and the latest, with the longest shortened. */
function usersWords({ items, task }: State, end: number, budget: number): string {
  const all = items.slice(0, end).flatMap((item) =>
    wordsIn(item).map((words) => {
      const text = quoted(words);
      return { item, text, tokens: estimateTokens(text) + PART_TOKENS };
    }),
  );
  const first = all.filter(({ item }, index) => index === 0 || item === items[task?.from ?? 0]);
  const kept = new Set<(typeof all)[number]>();
  let reserved = 0;
  for (const words of new Set([...first, ...all.toReversed()])) {
    reserved += Math.min(words.tokens, budget * LONG_MESSAGE_SHARE);
    if (reserved > budget) break;
    kept.add(words);
  }
  let left = budget;
  for (const [index, words] of [...kept].sort((a, b) => a.tokens - b.tokens).entries()) {
    const share = Math.min(words.tokens, left / (kept.size - index));
    words.text = within(words.text, share - PART_TOKENS);
    left -= share;
  }
  const shown = all.filter((words) => kept.has(words)).map(({ text }) => `<user>\n${text}\n</user>`);
  if (kept.size < all.length) shown.push(`(${all.length - kept.size} older messages are left out.)`);
  return shown.join('\n');
}

/** A message, or the reasons given for denying a step's calls. */
function wordsIn(item: Item): string[] {
  if (item.kind !== 'step') return item.kind === 'input' && item.text.trim() ? [item.text] : [];
  return item.calls
    .flatMap((call) => call.waits)
    .flatMap(({ pending, answer }) =>
      answer && 'approved' in answer && !answer.approved && answer.reason?.trim()
        ? [`(Denying a call to ${pending.toolName}) ${answer.reason}`]
        : [],
    );
}

/** Text that can neither end its part of the note nor pass for the user's. */
function quoted(text: string): string {
  return text.replace(/<(?=\/?user>|\/summary>)/gi, '&lt;');
}

function within(text: string, tokens: number): string {
  return estimateTokens(text) <= tokens ? text : clip(text, tokens * 3);
}
