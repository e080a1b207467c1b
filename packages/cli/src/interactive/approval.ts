import type { Answer, Pending } from '@bridle/core';
import { allowanceFor } from '../approvals/allowances.ts';
import { approvalLines, callTitle, pathLabel } from '../text/calls.ts';
import { count, oneLine } from '../text/plain.ts';
import { yellow } from '../text/style.ts';
import { quoted } from './blocks.ts';
import { choice, type Question, textLine } from './dialogs.ts';
import type { Screen } from './screen.ts';

/** What the question and the status line take. */
const ROWS_BELOW = 9;

interface Asking {
  /** Withdraws the question. */
  signal: AbortSignal;
  /** "Always" adds to it. */
  allowed: Set<string>;
  /** Called if the call's details stay in the transcript. */
  onShown(): void;
}

/** Shows all of a call and asks about it. Gives nothing if the question is withdrawn. */
export function askApproval(screen: Screen, pending: Pending, asking: Asking): Promise<Answer | undefined> {
  const { signal, allowed, onShown } = asking;
  const allowance = allowanceFor(pending);
  return screen.inTurn(async () => {
    if (signal.aborted) return undefined;
    // It was in line behind the question that was answered "always".
    if (allowance?.every((name) => allowed.has(name))) return { approved: true };
    const lines = approvalLines(pending);
    const block = quoted(`${yellow('?')} ${callTitle(pending)}`, lines);
    let drawn = { width: 0, lines: [] as readonly string[] };

    // The call is part of the question, so that no other call's output can come between them.
    function about<Value>(question: Question<Value>): Question<Value> {
      return (done) => {
        const dialog = question(done);
        return {
          handleInput: dialog.handleInput,
          render(width) {
            if (drawn.width !== width) drawn = { width, lines: block(width, false).slice(1) };
            const tall = drawn.lines.length > screen.tui.terminal.rows - ROWS_BELOW;
            const scroll = tall ? yellow(`Scroll up to see all ${count(drawn.lines.length - 1, 'line')}.`) : '';
            return [...drawn.lines, scroll, ...dialog.render(width)];
          },
        };
      };
    }

    const tool = oneLine(pending.toolName);
    const always = allowance
      ? `${oneLine(allowance.join(' and '))}, until you leave this thread or change autonomy`
      : `this exact ${tool === 'shell' ? 'command' : 'call'} in this thread`;
    const question = choice(`Allow ${pathLabel(pending.path)}${tool}?`, [
      ['once', 'Yes, once'],
      ['always', `Always allow ${always}`],
      ['deny', 'No, and say why'],
    ]);
    screen.ring();
    try {
      while (!signal.aborted) {
        const picked = await screen.ask(about(question), signal);
        if (picked === 'once') return { approved: true };
        for (const name of (picked === 'always' && allowance) || []) allowed.add(name);
        if (picked === 'always') return { approved: true, remember: !allowance || pending.toolName === 'shell' };
        const reason = picked && (await screen.ask(about(textLine('Why not? (Enter alone gives no reason)')), signal));
        if (reason !== undefined) return { approved: false, reason: reason.trim() || undefined };
      }
      return undefined;
    } finally {
      // The call's result shows a single line again, and has come already if the question was withdrawn.
      if (lines.length > 1 && !signal.aborted) {
        screen.add(block);
        onShown();
      }
    }
  });
}
