import { z } from 'zod';
import { readJson } from './body.ts';
import { Refusal } from './refusal.ts';

const MAX_MESSAGES = 50_000;
/** In all the messages together. */
const MAX_PARTS = 200_000;
const MAX_USER_PARTS = 1_000;
const MAX_PAGE = 1_000;

const threadId = z.string().regex(/^[\w-]{1,128}$/, 'A chat id is 1 to 128 letters, digits, hyphens and underscores');

/** Leaves the items to the caller. zod would build an issue for each bad one, however many there are. */
const list = z.custom<unknown[]>(Array.isArray, 'Invalid input: expected array');

const message = z.object({
  id: z.string().regex(/^[!-~]{1,128}$/, 'A message id is 1 to 128 visible ASCII characters'),
  role: z.enum(['system', 'user', 'assistant']),
  parts: list,
});

const body = z.object({
  id: threadId,
  messages: list.optional(),
  // What the AI SDK's guide to persistence sends in place of the whole history.
  message: z.unknown().optional(),
  trigger: z.unknown().optional(),
  messageId: z.unknown().optional(),
});

const userPart = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({
    type: z.literal('file'),
    mediaType: z.string().min(1).max(255),
    filename: z.string().max(4_096).optional(),
    url: z.url({ protocol: /^(data|https)$/, error: 'A file needs a data: or https: URL' }),
  }),
]);

const page = z.object({
  limit: z.coerce
    .number<string | undefined>(`limit is a whole number from 1 to ${MAX_PAGE}`)
    .int()
    .min(1)
    .max(MAX_PAGE)
    .optional(),
  before: z.string().optional(),
});

/** A part of an assistant's message, unchecked but for its `type`. */
export type SentPart = Record<string, unknown>;

export interface SentMessage {
  id: string;
  parts: z.infer<typeof userPart>[];
}

/** All that is taken from a client's request. */
export interface Submission {
  threadId: string;
  /** Set if the history ends with a user message. */
  message?: SentMessage;
  /** Whether it comes from `regenerate()`. */
  regenerate: boolean;
  /** The message that `useChat` says it edits or regenerates. */
  messageId?: string;
  /** The tool parts that may answer a pending. */
  toolParts: SentPart[];
}

export type Page = z.infer<typeof page>;

export function parseThreadId(id: string): string {
  return check(threadId, id);
}

export function parsePage(query: URLSearchParams): Page {
  return check(page, { limit: query.get('limit') ?? undefined, before: query.get('before') ?? undefined });
}

export async function readSubmission(request: Request, maxBytes: number): Promise<Submission> {
  const sent = check(body, await readJson(request, maxBytes));
  const history = sent.message === undefined ? (sent.messages ?? []) : [sent.message];
  limit(history.length, MAX_MESSAGES, 'A request', 'messages');
  const toolParts: SentPart[] = [];
  let last: z.infer<typeof message> | undefined;
  let parts = 0;
  for (const each of history) {
    last = check(message, each);
    parts += last.parts.length;
    limit(parts, MAX_PARTS, 'A request', 'parts');
    for (const part of last.parts) {
      if (!isPart(part)) throw new Refusal('invalid-request', 'Each part of a message must be an object with a type.');
      if (last.role === 'assistant' && typeof part.state === 'string') toolParts.push(part);
    }
  }
  if (!last || last.role === 'system') {
    throw new Refusal('invalid-request', 'The messages must end with a user message or an answered call.');
  }
  return {
    threadId: sent.id,
    message: last.role === 'user' ? userMessage(last) : undefined,
    regenerate: sent.trigger === 'regenerate-message',
    messageId: typeof sent.messageId === 'string' ? sent.messageId : undefined,
    toolParts,
  };
}

function userMessage(sent: z.infer<typeof message>): SentMessage {
  limit(sent.parts.length, MAX_USER_PARTS, 'A new message', 'parts');
  const parts = sent.parts
    .map((part) => check(userPart, part))
    .filter((part) => part.type === 'file' || part.text.trim() !== '');
  if (parts.length === 0) throw new Refusal('invalid-request', 'The message is empty.');
  return { id: sent.id, parts };
}

function isPart(part: unknown): part is SentPart {
  return typeof (part as SentPart | null)?.type === 'string';
}

function limit(count: number, max: number, whole: string, things: string): void {
  if (count > max) throw new Refusal('invalid-request', `${whole} may have at most ${max} ${things}.`);
}

function check<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Refusal('invalid-request', z.prettifyError({ issues: result.error.issues.slice(0, 1) }));
}
