import type { RunEvent, RunResult, Verdict, VerdictItem } from '@bridle/core';
import { count, oneLine, plain } from './plain.ts';
import { bold, dim, green, red, yellow } from './style.ts';

/** Some tools say what failed first, and others last. */
const DETAIL = { head: 6, tail: 4 };
const NAMED_FILES = 5;
const MARKS: Record<VerdictItem['status'], string> = {
  pass: green('[✓]'),
  fail: red('[✗]'),
  open: '[ ]',
  blocked: yellow('[!]'),
  superseded: dim('[–]'),
};
const LIMITS: Record<string, string> = {
  steps: 'the limit on steps',
  tokens: 'the limit on tokens',
  cost: 'the limit on cost',
  duration: 'the limit on time',
  loop: 'a loop: the model kept repeating itself',
  output: "the model's limit on output",
};

export function shortNumber(number: number): string {
  return number.toLocaleString('en', { notation: 'compact', maximumFractionDigits: 1 }).replace('K', 'k');
}

/** The checklist, with who decided each item and why any did not pass. */
export function verdictLines({ items }: Verdict): string[] {
  const counted = items.filter((item) => item.status !== 'superseded');
  const passed = counted.filter((item) => item.status === 'pass');
  return [
    bold(`Checklist: ${passed.length} of ${counted.length} passed`),
    ...items.flatMap((item) => {
      const by = item.decidedBy ? dim(` (${item.decidedBy})`) : '';
      const detail = plain(item.status === 'pass' ? '' : (item.detail ?? ''))
        .split('\n')
        .filter((line) => line.trim());
      const hidden = detail.length - DETAIL.head - DETAIL.tail;
      if (hidden > 1) detail.splice(DETAIL.head, hidden, `… ${count(hidden, 'more line')}`);
      return [
        `  ${MARKS[item.status]} ${oneLine(item.description)}${by}`,
        ...detail.map((line) => dim(`      ${line.slice(0, 300)}`)),
      ];
    }),
  ];
}

/** How a run ended. It says "verified" only where checks passed. */
export function resultLine({ status, verified, reason = '', steps, usage, changes = [] }: RunResult): string {
  const head = {
    completed: verified ? green('Completed and verified') : 'Completed, not checked',
    unverified: red(`Unverified: ${oneLine(reason).replace(/\.$/, '')}`),
    waiting: yellow('Waiting for an answer'),
    limit: yellow(`Stopped by ${LIMITS[reason] ?? 'a limit'}`),
    aborted: yellow('Aborted'),
  }[status];
  const facts = [count(steps, 'step'), `${shortNumber(usage.totalTokens)} tokens`];
  if (changes.length > NAMED_FILES) facts.push(`changed ${count(changes.length, 'file')}`);
  else if (changes.length > 0) facts.push(`changed ${changes.map((change) => oneLine(change.path)).join(', ')}`);
  return head + dim(` · ${facts.join(' · ')}`);
}

export function warningLine(message: string): string {
  return yellow(`! ${plain(message)}`);
}

/** The line for something that the harness did on its own. */
export function noticeLine(event: Extract<RunEvent, { type: 'retry' | 'compaction' | 'warning' }>): string {
  if (event.type === 'warning') return warningLine(event.message);
  if (event.type === 'retry') {
    return warningLine(`${oneLine(event.message)} (retry ${event.attempt} in ${Math.ceil(event.delayMs / 1000)} s)`);
  }
  return dim(
    `Compacted the context from ${shortNumber(event.tokensBefore)} to ${shortNumber(event.tokensAfter)} tokens`,
  );
}
