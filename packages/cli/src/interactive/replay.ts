import type { ContentPart, Thread } from '@bridle/core';
import { outputText } from '../text/calls.ts';
import { verdictLines } from '../text/outcome.ts';
import { count } from '../text/plain.ts';
import { dim } from '../text/style.ts';
import { answer, type Block, paragraph, reasoning, type ShownCall, toolCall, userInput } from './blocks.ts';

const REPLAYED = 200;

/** The end of a stored thread as transcript blocks, and its calls that have no result yet. */
export async function replay(thread: Thread): Promise<{ blocks: Block[]; open: Map<string, ShownCall> }> {
  const blocks: Block[] = [];
  const open = new Map<string, ShownCall>();
  let verdict: Block | undefined;
  /** Where each input, and then each task, begins among the blocks. */
  const starts = new Map<number | string, number>();
  const textOf = (content: ContentPart[]): string => outputText({ type: 'content', value: content });
  for await (const entry of thread.entries()) {
    if (entry.type === 'input') starts.set(entry.seq, blocks.push(userInput(textOf(entry.content))) - 1);
    else if (entry.type === 'task') starts.set(entry.id, starts.get(entry.inputs[0] ?? 0) ?? blocks.length);
    else if (entry.type === 'rewind') {
      blocks.splice(starts.get(entry.task) ?? blocks.length);
      open.clear();
    } else if (entry.type === 'verdict') verdict = paragraph(verdictLines(entry.verdict));
    else if (entry.type === 'run-end' && verdict) {
      blocks.push(verdict);
      verdict = undefined;
    } else if (entry.type === 'step') {
      for (const part of entry.content) {
        if (part.type === 'call')
          open.set(part.id, { toolName: part.toolName, input: part.input, path: [], output: '' });
        else if (part.type === 'text' && part.text.trim()) blocks.push(answer(part.text));
        else if (part.type === 'reasoning' && part.text.trim()) blocks.push(reasoning(part.text));
      }
    } else if (entry.type === 'call-result') {
      const call = open.get(entry.callId);
      open.delete(entry.callId);
      if (call) blocks.push(toolCall({ ...call, status: entry.status, output: outputText(entry.output) }));
    }
  }
  if (blocks.length > REPLAYED) {
    const hidden = blocks.length - REPLAYED;
    blocks.splice(0, hidden, paragraph([dim(`… ${count(hidden, 'earlier item')}: bridle export ${thread.id}`)]));
  }
  return { blocks, open };
}
