import type { Answer, Pending } from '@bridle/core';
import { approvalLines, callTitle, pathLabel } from '../text/calls.ts';
import { count, oneLine } from '../text/plain.ts';
import { yellow } from '../text/style.ts';
import { quoted } from './blocks.ts';
import { choice, textLine } from './dialogs.ts';
import type { Screen } from './screen.ts';

/** Shows all of a call and asks about it. Gives nothing if `signal` withdraws the question. */
export function askApproval(screen: Screen, pending: Pending, signal: AbortSignal): Promise<Answer | undefined> {
  return screen.inTurn(async () => {
    if (signal.aborted) return undefined;
    const lines = approvalLines(pending);
    const block = quoted(`${yellow('?')} ${callTitle(pending)}`, lines);
    screen.add(block);
    const { columns, rows } = screen.tui.terminal;
    const height = block(columns, false).length;
    const scroll = height > rows - 9 ? ` It takes ${count(height - 2, 'line')}: scroll up to see them all.` : '';
    const tool = oneLine(pending.toolName);
    const same = tool === 'shell' ? 'this exact command' : `${tool} with exactly these arguments`;
    const question = choice(`Allow ${pathLabel(pending.path)}${tool}?${scroll}`, [
      ['once', 'Yes, once'],
      ['always', `Always allow ${same}, in this thread only`],
      ['deny', 'No, and say why'],
    ]);
    while (!signal.aborted) {
      const picked = await screen.ask(question, signal);
      if (picked === 'once') return { approved: true };
      if (picked === 'always') return { approved: true, remember: true };
      const reason = picked && (await screen.ask(textLine('Why not? (Enter alone gives no reason)'), signal));
      if (reason !== undefined) return { approved: false, reason: reason.trim() || undefined };
    }
    return undefined;
  });
}
