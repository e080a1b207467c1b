import type { StepPart } from '../contracts/entry.ts';
import { answerIn, textOf } from '../log/state.ts';
import { isCallAsText } from './call-as-text.ts';

// Replies that end normally and are no answer.

/** How much exact repetition ends a stream: in prose, and in a table, in code or in a call's arguments. */
const PROSE_SPAN = 12_000;
const DATA_SPAN = 150_000;
const LONGEST_UNIT = 2000;

export const REPEATED = 'Your reply began to repeat itself, so it was cut. Go on from there without repeating it.';
const AS_TEXT =
  'You wrote a tool call as text, so nothing ran. Make the call through the tool interface, or answer without it.';
const NO_CALL = 'You announced a tool call, but none arrived. Make the call now, or give your final answer.';
const FORCED = 'This step must call a tool, and none was called. Make the call now.';
const EMPTY = 'Your reply had no answer and no tool call. Answer, or call a tool.';

/** If a text ends in a long run of one repeated piece, its length without the repeats. */
export function lengthWithoutRepeats(text: string, isData: boolean): number | undefined {
  if (text.length < PROSE_SPAN) return undefined;
  const tail = text.slice(-2 * LONGEST_UNIT);
  const period = LONGEST_UNIT - tail.lastIndexOf(tail.slice(LONGEST_UNIT), LONGEST_UNIT - 1);
  if (period > LONGEST_UNIT) return undefined;
  let start = text.length - period;
  while (start > 0 && text[start - 1] === text[start - 1 + period]) start--;
  const inTable = /[|\t]|^[^\p{L}]*\d[^\p{L}]*$/u.test(text.slice(-period));
  const inCode = text.slice(0, start).split('```').length % 2 === 0;
  return text.length - start >= (isData || /^\s*[[{]/.test(text) || inTable || inCode ? DATA_SPAN : PROSE_SPAN)
    ? start + period
    : undefined;
}

/** What a step's reply is held to. */
export interface Expectation {
  /** The tools that it could have called. */
  toolNames: readonly string[];
  /** The task has said and done nothing yet. */
  idle: boolean;
  /** `toolChoice` demanded a call. */
  forced: boolean;
  /** The answer is to be JSON, which may well look like a call. */
  structured: boolean;
  /** The model has just been told of a flaw. */
  warned: boolean;
}

/** What to tell the model, if a reply with no call cannot stand as its answer. */
export function flawIn(content: StepPart[], finishReason: string, expected: Expectation): string | undefined {
  const { toolNames, idle, forced, structured, warned } = expected;
  const text = answerIn(content).trim();
  const reasoning = content
    .map((part) => (part.type === 'reasoning' ? part.text : ''))
    .join('')
    .trim();
  const hosted = content.some((part) => part.type.startsWith('provider-') || part.type === 'file');
  if (toolNames.length > 0 && isCallAsText(text || reasoning, toolNames, structured)) return AS_TEXT;
  if (forced && !hosted) return FORCED;
  // Some gateways go on giving this reason once a tool has run, so a model that stands by its answer is believed.
  if (finishReason === 'tool-calls' && !hosted && (idle || !warned)) return NO_CALL;
  if (text) return undefined;
  // An empty stop after a tool is legitimate. One that holds only reasoning is questioned once.
  return (idle && !hosted) || textOf(content).trim() || (reasoning && !warned) ? EMPTY : undefined;
}
