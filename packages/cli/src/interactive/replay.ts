import type { Thread } from '@bridle/core';
import { type Message, type Task, Transcript } from 'bridle-internal';
import { outputText } from '../text/calls.ts';
import { verdictLines } from '../text/outcome.ts';
import { count } from '../text/plain.ts';
import { dim } from '../text/style.ts';
import { answer, type Block, paragraph, reasoning, type ShownCall, toolCall, userInput } from './blocks.ts';

const REPLAYED = 200;

/** The end of a stored thread as transcript blocks, and its calls that have no result yet. */
export async function replay(thread: Thread): Promise<{ blocks: Block[]; open: Map<string, ShownCall> }> {
  const log = await Transcript.read(thread);
  const blocks = [...log.tasks.flatMap((task) => taskBlocks(log, task)), ...[...log.queued].map(messageBlock)];
  const open = new Map<string, ShownCall>();
  for (const { id, toolName, input } of log.openCalls) open.set(id, { toolName, input, path: [], output: '' });
  if (blocks.length > REPLAYED) {
    const hidden = blocks.length - REPLAYED;
    blocks.splice(0, hidden, paragraph([dim(`… ${count(hidden, 'earlier item')}: bridle export ${thread.id}`)]));
  }
  return { blocks, open };
}

function messageBlock({ content }: Message): Block {
  return userInput(outputText({ type: 'content', value: content }));
}

function taskBlocks(log: Transcript, { messages, entries }: Task): Block[] {
  const blocks = messages.map(messageBlock);
  let verdict: Block[] = [];
  for (const entry of entries) {
    if (entry.type === 'deliver')
      blocks.push(...entry.inputs.flatMap((seq) => log.messages.get(seq) ?? []).map(messageBlock));
    else if (entry.type === 'verdict') verdict = [paragraph(verdictLines(entry.verdict))];
    else if (entry.type === 'step') {
      for (const part of entry.content) {
        if (part.type === 'text' && part.text.trim()) blocks.push(answer(part.text));
        else if (part.type === 'reasoning' && part.text.trim()) blocks.push(reasoning(part.text));
      }
    } else if (entry.type === 'call-result') {
      const { toolName = '', input } = log.calls.get(entry.callId) ?? {};
      blocks.push(toolCall({ toolName, input, path: [], status: entry.status, output: outputText(entry.output) }));
    }
  }
  return [...blocks, ...verdict];
}
