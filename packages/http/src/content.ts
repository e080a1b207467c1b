import { convertUint8ArrayToBase64 } from '@ai-sdk/provider-utils';
import type { CallOutput, ContentPart } from '@bridle/core';
import type { FileUIPart, TextUIPart } from 'ai';
import type { ChatLog } from './chat-log.ts';

/** Where a stored part came from: its blobs are that thread's. */
export type Source = Pick<ChatLog, 'agent' | 'threadId'>;

/** Stored content as UI parts. A stored file becomes a data URL; one that only a provider holds is left out. */
export async function toUiParts(content: ContentPart[], source: Source): Promise<(TextUIPart | FileUIPart)[]> {
  const parts: (TextUIPart | FileUIPart)[] = [];
  for (const part of content) {
    if (part.type === 'text') {
      parts.push({ type: 'text', text: part.text });
      continue;
    }
    const { mediaType, filename, blob } = part;
    const bytes = blob && (await source.agent.options.store.getBlob(source.threadId, blob));
    const url = bytes ? `data:${mediaType};base64,${convertUint8ArrayToBase64(bytes)}` : part.url;
    if (url) parts.push({ type: 'file', mediaType, filename, url });
  }
  return parts;
}

export async function toUiOutput(output: CallOutput, source: Source): Promise<unknown> {
  return output.type === 'content' ? toUiParts(output.value, source) : output.value;
}
