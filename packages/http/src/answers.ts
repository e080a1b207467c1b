import type { Answer, Json, Pending } from '@bridle/core';
import { isDeepEqualData } from 'ai';
import type { Question } from 'bridle-internal';
import { z } from 'zod';
import { type ChatLog, isForClient } from './chat-log.ts';
import { Refusal } from './refusal.ts';
import type { SentPart, Submission } from './submission.ts';

const MAX_NESTING = 100;

const answeredPart = z.discriminatedUnion('state', [
  z.object({
    state: z.literal('approval-responded'),
    approval: z.object({ approved: z.boolean(), reason: z.string().optional() }),
    input: z.unknown().optional(),
  }),
  z.object({ state: z.literal('output-available'), output: z.unknown().optional() }),
  z.object({ state: z.literal('output-error'), errorText: z.string() }),
]);

/** An answer that a request gives to a pending. */
export interface GivenAnswer {
  pending: Pending;
  answer: Answer;
}

/** The questions that a client's history speaks to, oldest first, each with the part that does. */
export function answeredQuestions({ toolParts, message }: Submission, log: ChatLog): [Question, SentPart][] {
  const found = new Map<Question, SentPart>();
  for (const part of toolParts) {
    const question = questionOf(part, log);
    if (!question || question.task.rewound || !isForClient(question)) continue;
    // An approval that never reached the server stays in the history. The user has moved on, and would not see it run.
    if (!(message && question.pending.kind === 'approval')) found.set(question, part);
  }
  return [...found].sort(([a], [b]) => a.seq - b.seq);
}

/** What a request says to the pendings that are still open. */
export function openAnswers(submission: Submission, log: ChatLog, answerInput: boolean): GivenAnswer[] {
  return answeredQuestions(submission, log).flatMap(([{ open, pending: stored }, sent]) => {
    const part = open ? answeredPart.safeParse(sent).data : undefined;
    if (!part) return [];
    // A copy, since the log is shared and `authorize` is the host's code.
    const { terms: _, ...pending } = structuredClone(stored) as Pending & { terms?: unknown };
    if (part.state === 'output-error') return { pending, answer: { output: { error: part.errorText } } };
    if (part.state === 'output-available') return { pending, answer: { output: shallow(part.output ?? null) } };

    const { approval, input } = part;
    const shown = [pending.input, log.calls.get(pending.callId)?.input];
    const changed = answerInput && approval.approved && input !== undefined;
    if (!changed || shown.some((each) => isDeepEqualData(each, input))) return { pending, answer: approval };
    return { pending, answer: { ...approval, approved: true, input: shallow(input) } };
  });
}

function questionOf({ state, approval, toolCallId }: SentPart, log: ChatLog): Question | undefined {
  if (state === 'approval-responded') {
    const id = (approval as { id?: unknown } | null | undefined)?.id;
    const question = typeof id === 'string' ? log.questions.get(id) : undefined;
    return question?.pending.kind === 'approval' ? question : undefined;
  }
  const hasOutput = state === 'output-available' || state === 'output-error';
  return hasOutput && typeof toolCallId === 'string' ? log.outputQuestions.get(toolCallId) : undefined;
}

function shallow(value: unknown): Json {
  if (!nestsDeeper(value, MAX_NESTING)) return value as Json;
  throw new Refusal('invalid-request', `A tool's input or output may nest ${MAX_NESTING} levels deep.`);
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeper(inner, levels - 1));
}
