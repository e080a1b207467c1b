import type { CallOutput, ThreadSnapshot } from '@bridle/core';

type ToolPart = Extract<ThreadSnapshot['messages'][number], { role: 'tool' }>['content'][number];
/** A call's result as a stored message has it. */
export type StoredOutput = Extract<ToolPart, { type: 'tool-result' }>['output'];

/** A call's result as text, whether it comes from an event or from a stored message. */
export function outputText(output: CallOutput | StoredOutput): string {
  switch (output.type) {
    case 'text':
    case 'error-text':
      return output.value;
    case 'json':
    case 'error-json':
      return JSON.stringify(output.value, null, 2);
    case 'execution-denied':
      return output.reason ?? 'Denied.';
    case 'content':
      return output.value.map((part) => (part.type === 'text' ? part.text : '[file]')).join('\n');
  }
}
