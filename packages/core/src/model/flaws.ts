import type { StepPart } from '../contracts/entry.ts';
import { answerIn, textOf } from '../log/state.ts';

// Replies that end normally and are no answer.

/** How much exact repetition ends a stream: in prose, and in a table, in code or in a call's arguments. */
const PROSE_SPAN = 12_000;
const DATA_SPAN = 150_000;
const LONGEST_UNIT = 2000;

export const REPEATED = 'Your reply began to repeat itself, so it was cut. Go on from there without repeating it.';
const AS_TEXT =
  'You wrote a tool call as text, so nothing ran. Make the call through the tool interface, or answer without it.';
const NO_CALL = 'You announced a tool call, but none arrived. Make the call now, or give your final answer.';
const EMPTY = 'Your reply had no answer and no tool call. Answer, or call a tool.';

/** The markup in which each family of open models writes a call. */
const CALL_MARKUP =
  /<\|?(\w+:)?(tool_?calls?|tool_use|function_?calls?|start_function_call|python_tag|tool_calls?_(section_)?begin|tool_call_start|START_ACTION|action_start|TOOLCALL)\b[^>]{0,40}>|<function[= ]|<invoke name=|<｜(tool▁calls?▁begin|DSML)｜|\[TOOL_(CALLS|REQUEST)\]|\bfunctools\[|\bto=functions\.|^Action: *\S+\s+Action Input:|^```tool_(code|call)/im;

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
  return text.length - start >= (isData || inTable || inCode ? DATA_SPAN : PROSE_SPAN) ? start + period : undefined;
}

/** What to tell the model, if a reply with no call cannot stand as its answer. `idle`: the task has said and done nothing yet. */
export function flawIn(
  content: StepPart[],
  finishReason: string,
  toolNames: readonly string[],
  idle: boolean,
): string | undefined {
  const text = answerIn(content).trim();
  const hosted = content.some((part) => part.type.startsWith('provider-') || part.type === 'file');
  if (text && isCallAsText(text, toolNames)) return AS_TEXT;
  if (finishReason === 'tool-calls' && !hosted) return NO_CALL;
  return !text && ((idle && !hosted) || textOf(content).trim()) ? EMPTY : undefined;
}

/** Text never runs as a call, since it may be quoted from a file. A reply that only talks about a call is an answer. */
function isCallAsText(text: string, toolNames: readonly string[]): boolean {
  // A fence or backticks inside prose quote a call. A fence that is the whole reply, or is marked as a call, does not.
  const whole = /^```(?!tool_)\w*\s([^`]*)```$/.exec(text)?.[1]?.trim() ?? text;
  const bare = whole.replace(/```(?!tool_(code|call))\w*\n[\s\S]*?```|(?<!`)`[^`\n]+`/g, '');
  const isTool = (name: string | undefined): boolean => toolNames.includes(name?.replace(/^.*\./, '') ?? '');
  const markup = CALL_MARKUP.exec(bare);
  if (markup) {
    const after = bare.slice(markup.index, markup.index + 400);
    const ends = /[>}\])`]$/.test(whole) || /(^|\n)\s*$/.test(bare.slice(0, markup.index));
    if (ends && after.split(/[^\w.-]+/).some(isTool)) return true;
  }
  // With no markup: JSON or Python that is the whole reply or its last line.
  return [bare, bare.slice(bare.lastIndexOf('\n') + 1)].some((piece) => {
    if (/^[[{].*"(arguments|parameters|args|input|action_input)"\s*:.*[}\]]$/s.test(piece))
      return isTool(/"(?:name|tool|tool_name|function|action)"\s*:\s*"([^"]+)"/.exec(piece)?.[1]);
    return isTool(/^\[?(?:print\()?([\w.-]+)\((\w+ ?=.*|\{.*|)\)\]?$/s.exec(piece)?.[1]);
  });
}
