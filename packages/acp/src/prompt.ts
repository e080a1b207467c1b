import { fileURLToPath } from 'node:url';
import type { ContentBlock } from '@agentclientprotocol/sdk';
import type { Input } from '@bridle/core';
import { fenced } from './markdown.ts';

type Part = Exclude<Input, string>[number];

const TITLE_LENGTH = 100;

/** The editor's prompt as an input. Editors split a sentence at each file that it mentions, so those pieces are joined. */
export function toInput(prompt: ContentBlock[]): Input {
  const words = prompt.map(wordsOf).reduce((text, next) => text + gapBetween(text, next) + next, '');
  const attached = prompt.flatMap(attachmentOf);
  if (attached.length === 0) return words;
  return words.trim() ? [{ type: 'text', text: words }, ...attached] : attached;
}

export function titleOf(prompt: ContentBlock[]): string {
  const input = toInput(prompt.filter(({ type }) => type === 'text' || type === 'resource_link')) as string;
  return input.trim().slice(0, TITLE_LENGTH).toWellFormed();
}

function gapBetween(before: string, after: string): string {
  return /\S/.test(before.slice(-1)) && /^[^\s.,;:!?)]/.test(after) ? ' ' : '';
}

function wordsOf(block: ContentBlock): string {
  if (block.type === 'text') return block.text;
  // A link is not opened here: the model reads the file with a tool, which passes the gate.
  if (block.type === 'resource_link') return nameOf(block.uri);
  return block.type === 'resource' ? nameOf(block.resource.uri) : '';
}

function attachmentOf(block: ContentBlock): Part | [] {
  if (block.type === 'image' || block.type === 'audio') return file(block.data, block.mimeType);
  if (block.type !== 'resource') return [];
  const { resource } = block;
  const name = nameOf(resource.uri);
  if ('text' in resource) return { type: 'text', text: `${name}:\n${fenced(resource.text)}` };
  return file(resource.blob, resource.mimeType ?? 'application/octet-stream', name);
}

function file(base64: string, mediaType: string, filename?: string): Part {
  return { type: 'file', mediaType, filename, data: Buffer.from(base64, 'base64') };
}

/** A file's path, with the lines that were selected, or else the URI itself. */
function nameOf(uri: string): string {
  try {
    return fileURLToPath(uri) + new URL(uri).hash;
  } catch {
    return uri;
  }
}
