import { isDeepStrictEqual } from 'node:util';
import type { Tool } from '@bridle/core';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';

type ModelOutput = Awaited<ReturnType<NonNullable<Tool['toModelOutput']>>>;
type Part = Extract<Extract<ModelOutput, { type: 'content' }>['value'][number], { type: 'text' | 'file' }>;

/** A result as the model should see it: images as images, and nothing twice. */
export function toModelOutput({ content = [], structuredContent, isError }: CallToolResult): ModelOutput {
  const parts = content.map(toPart);
  if (structuredContent !== undefined && !repeats(structuredContent, content)) {
    const binary = new Set(content.map(binaryOf));
    const text = JSON.stringify(structuredContent, (_, value) => (value && binary.has(value) ? '[attached]' : value));
    parts.push({ type: 'text', text });
  }
  const text = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
  if (isError) return { type: 'error-text', value: text || 'The tool failed, and gave no reason.' };
  if (parts.some(({ type }) => type === 'file')) return { type: 'content', value: parts };
  return { type: 'text', value: text || 'The tool returned nothing.' };
}

/** One block of a result or a prompt, as the model should see it. */
export function toPart(block: ContentBlock): Part {
  switch (block.type) {
    case 'text':
      return { type: 'text', text: block.text };
    case 'image':
    case 'audio':
      return binaryPart(block.data, block.mimeType, block.type);
    case 'resource_link':
      return { type: 'text', text: `Resource ${block.uri}: ${block.description ?? block.name}` };
    case 'resource': {
      const { resource } = block;
      if ('text' in resource) return { type: 'text', text: `Resource ${resource.uri}:\n${resource.text}` };
      return binaryPart(resource.blob, resource.mimeType ?? 'application/octet-stream', resource.uri);
    }
  }
}

function binaryPart(data: string, mediaType: string, name: string): Part {
  if (mediaType.startsWith('text/') || /[/+](json|xml)$/.test(mediaType)) {
    return { type: 'text', text: legacyHookDecode(Buffer.from(data, 'base64')) };
  }
  if (mediaType.startsWith('image/')) return { type: 'file', mediaType, data: { type: 'data', data } };
  return { type: 'text', text: `[${name}: ${Buffer.byteLength(data, 'base64')} bytes of ${mediaType}, not shown]` };
}

function binaryOf(block: ContentBlock): string | undefined {
  if (block.type === 'image' || block.type === 'audio') return block.data;
  return block.type === 'resource' && 'blob' in block.resource ? block.resource.blob : undefined;
}

/** Servers repeat their structured result as JSON text, or wrap their content in an object to make one. */
function repeats(structured: unknown, content: ContentBlock[]): boolean {
  const values = typeof structured === 'object' && structured !== null ? Object.values(structured) : [];
  const copies = values.length === 1 ? [structured, values[0]] : [structured];
  const shown = [
    content,
    ...content.flatMap((block) => (block.type === 'text' ? [block.text, parse(block.text)] : [])),
  ];
  return copies.some((copy) => shown.some((value) => isDeepStrictEqual(copy, value)));
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
