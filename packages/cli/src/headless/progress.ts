import type { Json, RunEvent, Thread } from '@bridle/core';
import { Transcript } from 'bridle-internal';
import { CALL_MARKS, callTitle, outputText, pathLabel } from '../text/calls.ts';
import { noticeLine, verdictLines } from '../text/outcome.ts';
import { oneLine, plain } from '../text/plain.ts';
import { dim } from '../text/style.ts';

/** The arguments of the calls that an earlier run left without a result, by call id. */
export async function openInputs(thread: Thread): Promise<Map<string, Json>> {
  const { openCalls, questions } = await Transcript.read(thread);
  const inputs = new Map([...openCalls].map(({ id, input }) => [id, input]));
  for (const { pending } of questions.values()) inputs.set(pending.callId, pending.input);
  return inputs;
}

/** Turns a run's events into lines for a log. The model's last words are left out: they are the answer. */
export function progressPrinter(print: (line: string) => void, inputs: Map<string, Json>): (event: RunEvent) => void {
  let said = '';
  let lastVerdict = '';
  const printSaid = (): void => {
    if (said.trim()) print(plain(said.trim()));
    said = '';
  };

  return (event) => {
    const own = event.path.length === 0;
    switch (event.type) {
      case 'text-delta':
        if (own) said += event.text;
        return;
      case 'step-start':
        return printSaid();
      case 'tool-call':
        printSaid();
        inputs.set(event.callId, event.input);
        return;
      case 'tool-result': {
        const input = inputs.get(event.callId);
        inputs.delete(event.callId);
        const why = event.status === 'ok' ? '' : dim(`: ${oneLine(outputText(event.output))}`);
        return print(`${CALL_MARKS[event.status]} ${callTitle({ ...event, input })}${why}`);
      }
      case 'verdict': {
        const text = verdictLines(event.verdict).join('\n');
        if (own && event.verdict.items.length > 0 && text !== lastVerdict) print(text);
        if (own) lastVerdict = text;
        return;
      }
      case 'retry':
        if (own) said = '';
        return print(pathLabel(event.path) + noticeLine(event));
      case 'compaction':
      case 'warning':
        return print(pathLabel(event.path) + noticeLine(event));
    }
  };
}
