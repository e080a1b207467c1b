import type { CallOutput, ContentPart, StepPart } from '../contracts/entry.ts';

/** About what providers charge for a large image or a page. */
const FILE_TOKENS = 1600;
/** Roles, ids and delimiters. */
export const PART_TOKENS = 8;

/** Four ASCII characters to a token, and one for any other. The provider's count replaces it after each step. */
export function estimateTokens(text: string): number {
  const other = /[\u0080-\uffff]/.test(text) ? text.replace(/[^\u0080-\uffff]+/g, '').length : 0;
  return Math.ceil((text.length - other) / 4) + other;
}

export function contentTokens(content: readonly ContentPart[]): number {
  return content.reduce(
    (sum, part) => sum + (part.type === 'text' ? estimateTokens(part.text) : (part.tokens ?? FILE_TOKENS)),
    0,
  );
}

export function partTokens(part: StepPart): number {
  if ('text' in part) return PART_TOKENS + estimateTokens(part.text);
  return PART_TOKENS + estimateTokens(JSON.stringify('input' in part ? part.input : part));
}

export function outputTokens(output: CallOutput): number {
  if (output.type === 'content') return contentTokens(output.value);
  return estimateTokens(output.type === 'text' ? output.value : JSON.stringify(output.value));
}
