import type { Entry, StepPart } from '@bridle/core';
import { Transcript } from 'bridle-internal';
import type { EntryOf } from '../thread/recording.ts';

const SHOWN = [
  'input',
  'screen',
  'rewind',
  'epoch',
  'note',
  'step',
  'pending',
  'answer',
  'call-result',
  'cancel',
  'autonomy',
  'compaction',
  'repair',
  'verdict',
  'changes',
  'run-end',
] as const;

/** A call, and what became of it. */
export interface Call {
  part: Extract<StepPart, { type: 'call' }>;
  startedAt?: number;
  result?: EntryOf<'call-result'>;
  /** Something happened between the step and this result, such as an approval, so the result has a row of its own. */
  later?: boolean;
}

/** One line of a timeline. */
export interface Row {
  entry: EntryOf<(typeof SHOWN)[number]>;
  at: number;
  /** Of a step: its number. */
  step?: number;
  /** Of a step or a result: its calls. */
  calls?: Call[];
  /** Of an input that waited in the queue: when it was sent. Its row is where the model got it. */
  sentAt?: number;
}

/** The entries that a timeline shows, so that reading from the top never meets an effect before its cause. */
export function inOrder(entries: readonly Entry[]): Row[] {
  const transcript = Transcript.of(entries);
  const rows = new Set<Row>();
  const inputs = new Map<number, { row: Row; shown: number }>();
  const calls = new Map<string, { call: Call; shown: number }>();
  /** How many rows there are so far, apart from inputs. If it has changed, something has happened meanwhile. */
  let shown = 0;
  let steps = 0;
  let at = 0;
  for (const entry of entries) {
    // Entries are stamped by whichever process wrote them, and clocks differ.
    at = Math.max(at, entry.at);
    if (entry.type === 'task' || entry.type === 'deliver') {
      for (const { row, shown: then } of entry.inputs.flatMap((seq) => inputs.get(seq) ?? [])) {
        if (then === shown) continue;
        rows.delete(row);
        rows.add({ ...row, at, sentAt: row.at });
      }
    }
    if (!isShown(entry)) continue;

    const row: Row = { entry, at };
    if (entry.type === 'call-result') {
      const made = calls.get(entry.callId);
      if (!made || made.shown === shown) continue;
      made.call.later = true;
      row.calls = [made.call];
    }
    rows.add(row);
    if (entry.type === 'input') {
      // A hook may have replaced the input to keep a secret out of it, and a page is made to be passed on.
      row.entry = { ...entry, content: transcript.messages.get(entry.seq)?.content ?? [] };
      inputs.set(entry.seq, { row, shown });
    } else if (entry.type !== 'screen') shown += 1;
    if (entry.type === 'step') {
      row.step = ++steps;
      row.calls = entry.content.flatMap((part) => {
        if (part.type !== 'call') return [];
        const { start, result } = transcript.calls.get(part.id) ?? {};
        return { part, startedAt: start?.at, result };
      });
      for (const call of row.calls) calls.set(call.part.id, { call, shown });
    }
  }
  return [...rows];
}

function isShown(entry: Entry): entry is Row['entry'] {
  if (entry.type === 'verdict') return entry.verdict.items.length > 0;
  if (entry.type === 'changes') return entry.changes.length > 0;
  return (SHOWN as readonly string[]).includes(entry.type);
}
