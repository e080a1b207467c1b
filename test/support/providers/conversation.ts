/** One part of a wire request, in terms that all the APIs share. */
export type Part = { marker?: { ttl?: string } } & (
  | { type: 'text'; text: string }
  | { type: 'reasoning'; text: string; signature?: string }
  | { type: 'image'; mediaType: string; base64: string }
  | { type: 'call'; id?: string; name: string; input: unknown; signature?: string }
  | { type: 'result'; id?: string; name?: string; content: Part[] }
  | { type: 'reference'; name: string }
  | { type: 'other' }
);

/** A wire request with its API's spelling taken off, and nothing repaired. */
export interface Conversation {
  system: Part[];
  tools: { name: string; description?: string; schema: any; deferred?: boolean; strict?: boolean; marker?: unknown }[];
  messages: { role: 'system' | 'user' | 'assistant' | 'tool'; parts: Part[] }[];
}

/** A broken rule. Each API words it in its own error shape. */
export class Refusal extends Error {
  readonly code?: string;
  constructor(message, code = undefined) {
    super(message);
    this.code = code;
  }
}

export function must(condition, message, code = undefined) {
  if (!condition) throw new Refusal(message, code);
}

export const partsOf = (message, type) => (message?.parts ?? []).filter((part) => part.type === type);

/** Every part, those inside results included. */
export const allParts = ({ system, messages }) =>
  [...system, ...messages.flatMap(({ parts }) => parts)].flatMap((part) => [part, ...(part.content ?? [])]);

/** All the text that the model reads outside tool definitions. */
export const textOf = (conversation) =>
  allParts(conversation)
    .flatMap((part) => (part.type === 'text' ? [part.text] : []))
    .join('\n');

/** What a server does to hand a Chat request to a model that has no tool role. */
export function mergeTurns(conversation) {
  const messages = [];
  for (const message of conversation.messages) {
    const role = message.role === 'tool' ? 'user' : message.role;
    if (messages.at(-1)?.role === role) messages.at(-1).parts.push(...message.parts);
    else messages.push({ role, parts: [...message.parts] });
  }
  return { ...conversation, messages };
}

export function imageFromUrl(url) {
  const [, mediaType, base64] = /^data:([^;]+);base64,(.*)$/s.exec(url) ?? [];
  return base64 === undefined ? { type: 'other' } : { type: 'image', mediaType, base64 };
}

export function parseArguments(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal('Tool call arguments must be valid JSON');
  }
}
