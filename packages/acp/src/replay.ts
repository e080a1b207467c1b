import type { ContentBlock } from '@agentclientprotocol/sdk';
import type { ThreadSnapshot } from '@bridle/core';
import type { Calls } from './calls.ts';
import type { Editor } from './editor.ts';
import { closingWords } from './outcome.ts';
import { outputText } from './output.ts';

type Part = Exclude<ThreadSnapshot['messages'][number]['content'], string>[number];

/** Shows a stored thread as the editor would have seen it. Bridle's notes to the model are left out. */
export function replay({ messages, tasks, status, verdict }: ThreadSnapshot, editor: Editor, calls: Calls): void {
  const sayIfUnfinished = (end: Pick<ThreadSnapshot, 'status' | 'verdict'> | undefined): void => {
    if (end?.status !== 'unverified' && end?.status !== 'limit') return;
    editor.say(closingWords({ status: end.status, verdict: end.verdict, pending: [] }) ?? '');
  };
  let task = -1;
  for (const { role, content, providerOptions } of messages) {
    if (providerOptions?.bridle?.note) continue;
    const parts: Part[] = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    if (role === 'user') {
      // A user's message that begins no task is steering.
      const text = parts.find((part) => part.type === 'text')?.text ?? '';
      const begun = tasks.findIndex(({ input }, index) => index > task && input.startsWith(text));
      if (begun >= 0) {
        sayIfUnfinished(tasks[task]);
        task = begun;
      }
    }
    for (const part of parts) {
      if (role === 'user') editor.send({ sessionUpdate: 'user_message_chunk', content: userBlock(part) });
      else if (part.type === 'text') editor.write(part.text);
      else if (part.type === 'reasoning') editor.think(part.text);
      else if (part.type === 'tool-call') calls.begin({ ...part, callId: part.toolCallId, path: [] });
      else if (part.type === 'tool-result') {
        calls.end(part.toolCallId, ['text', 'json', 'content'].includes(part.output.type), outputText(part.output));
      }
    }
    editor.endParagraph();
  }
  calls.endAll();
  if (verdict) editor.plan(verdict);
  sayIfUnfinished({ status, verdict });
}

function userBlock(part: Part): ContentBlock {
  if (part.type === 'text') return { type: 'text', text: part.text };
  if (part.type !== 'file') return { type: 'text', text: '[attachment]' };
  const { data, mediaType, filename } = part;
  const inner = typeof data === 'object' && 'data' in data ? data.data : undefined;
  const base64 = inner instanceof Uint8Array ? Buffer.from(inner).toString('base64') : inner;
  if (typeof base64 === 'string' && mediaType.startsWith('image/')) {
    return { type: 'image', mimeType: mediaType, data: base64 };
  }
  return { type: 'text', text: `[${filename ?? mediaType}]` };
}
