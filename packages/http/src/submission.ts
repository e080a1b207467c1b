import type { Answer, Input, Pending } from '@bridle/core';
import { z } from 'zod';
import { Refusal } from './refusal.ts';

const MAX_NESTING = 100;

const threadId = z.string().regex(/^[\w-]{1,128}$/, 'A chat id is 1 to 128 letters, digits, hyphens and underscores');

const message = z.object({
  id: z.string().regex(/^[!-~]{1,128}$/, 'A message id is 1 to 128 visible ASCII characters'),
  role: z.enum(['system', 'user', 'assistant']),
  parts: z.array(z.looseObject({ type: z.string() })),
});

// `message` is what the AI SDK's guide to persistence sends in place of the whole history.
const body = z.object({ id: threadId, messages: z.array(message).optional(), message: message.optional() });

const userParts = z.array(
  z.discriminatedUnion('type', [
    z.object({ type: z.literal('text'), text: z.string() }),
    z.object({
      type: z.literal('file'),
      mediaType: z.string().min(1),
      filename: z.string().optional(),
      url: z.url({ protocol: /^(data|https)$/, error: 'A file needs a data: or https: URL' }),
    }),
  ]),
);

const answeredPart = z.discriminatedUnion('state', [
  z.object({
    state: z.literal('approval-responded'),
    approval: z.object({ id: z.string(), approved: z.boolean(), reason: z.string().optional() }),
  }),
  z.object({ state: z.literal('output-available'), toolCallId: z.string(), output: z.unknown().optional() }),
  z.object({ state: z.literal('output-error'), toolCallId: z.string(), errorText: z.string() }),
]);

/** All that is taken from a client's history. */
export interface Submission {
  threadId: string;
  /** Set if the history ends with a user message. */
  message?: { id: string; text: string; input: Input };
  /** What the history says in answer to a stored pending. */
  answerTo(pending: Pending): Answer | undefined;
}

export function parseThreadId(id: string): string {
  return check(threadId, id);
}

export async function readSubmission(request: Request, maxBytes: number): Promise<Submission> {
  const sent = check(body, await readJson(request, maxBytes));
  const messages = sent.message ? [sent.message] : (sent.messages ?? []);
  const last = messages.at(-1);
  if (!last || last.role === 'system') {
    throw new Refusal('invalid-request', 'The messages must end with a user message or an answered call.');
  }

  const answers = { approval: new Map<string, Answer>(), input: new Map<string, Answer>() };
  for (const sentPart of messages.flatMap(({ role, parts }) => (role === 'assistant' ? parts : []))) {
    const part = 'state' in sentPart ? answeredPart.safeParse(sentPart).data : undefined;
    if (part?.state === 'approval-responded') {
      const { id, ...answer } = part.approval;
      answers.approval.set(id, answer);
    } else if (part) {
      const output = part.state === 'output-error' ? { error: part.errorText } : (part.output ?? null);
      answers.input.set(part.toolCallId, { output });
    }
  }

  return {
    threadId: sent.id,
    message: last.role === 'user' ? userMessage(last) : undefined,
    answerTo({ kind, id, callId }: Pending): Answer | undefined {
      const answer = answers[kind].get(kind === 'approval' ? id : callId);
      if (nestsDeeper(answer, MAX_NESTING)) {
        throw new Refusal('invalid-request', `A tool's output may nest ${MAX_NESTING} levels deep.`);
      }
      return answer;
    },
  };
}

function userMessage({ id, parts }: z.infer<typeof message>): Submission['message'] {
  const content = check(userParts, parts).filter((part) => part.type === 'file' || part.text.trim() !== '');
  if (content.length === 0) throw new Refusal('invalid-request', 'The message is empty.');
  return {
    id,
    text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    input: content.map((part) =>
      part.type === 'text'
        ? part
        : { type: 'file', mediaType: part.mediaType, filename: part.filename, data: new URL(part.url) },
    ),
  };
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels < 0 || Object.values(value).some((inner) => nestsDeeper(inner, levels - 1));
}

function check<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Refusal('invalid-request', z.prettifyError({ issues: result.error.issues.slice(0, 1) }));
}

async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  // Another site's form cannot send this type without a preflight, so it cannot ride on the user's cookies.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    throw new Refusal('unsupported-media-type', 'Send the body as application/json.');
  }
  const tooLarge = new Refusal('body-too-large', `The body is over the limit of ${maxBytes} bytes.`);
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge;
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      bytes += chunk.byteLength;
      if (bytes > maxBytes) throw tooLarge;
      controller.enqueue(chunk);
    },
  });
  const limited = new Response(request.body?.pipeThrough(limit));
  return limited.json().catch(() => {
    throw bytes > maxBytes ? tooLarge : new Refusal('invalid-request', 'The body is not valid JSON.');
  });
}
