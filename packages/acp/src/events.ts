import type { RunEvent } from '@bridle/core';
import type { Calls } from './calls.ts';
import type { Editor } from './editor.ts';
import { outputText } from './output.ts';

/** Shows one event of a run. Of a sub-agent, the editor sees the calls and the warnings. */
export function showEvent(event: RunEvent, editor: Editor, calls: Calls): void {
  if (event.type === 'tool-call') calls.begin(event);
  else if (event.type === 'tool-result') calls.end(event.callId, event.status === 'ok', outputText(event.output));
  else if (event.type === 'warning') editor.warn(event.message);
  if (event.path.length > 0) return;

  if (event.type === 'text-delta') editor.write(event.text, event.commentary);
  else if (event.type === 'reasoning-delta') editor.think(event.text);
  else if (event.type === 'verdict') editor.plan(event.verdict);
  else if (event.type === 'step-start') {
    editor.endParagraph();
    editor.send({ sessionUpdate: 'usage_update', used: event.contextTokens, size: event.contextWindow });
  } else if (event.type === 'retry') {
    // Text that has been sent cannot be taken back, so the user is told why it begins again.
    editor.warn(`The model's reply failed, and starts again in ${Math.ceil(event.delayMs / 1000)} s: ${event.message}`);
    editor.endParagraph();
  }
}
