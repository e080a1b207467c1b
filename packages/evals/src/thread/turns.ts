import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { CallOutput, Entry } from '@bridle/core';
import { type EntryOf, outputText, textOf } from './recording.ts';

const NOTE = /^<harness-note>\n(.*)\n<\/harness-note>$/s;
const NO_OUTPUT = '(no output)';
/** What a call is told whose arguments could not be read. The log lacks them, so a replay cannot repeat the exact flaw. */
const UNREADABLE = /^This call (was cut off by the output limit|did not run: its arguments)/;

/** What a model is shown at one step, as text to compare. */
export interface View {
  instructions: string;
  tools: string;
  /** What came after the model's last response. Undefined where a compaction rewrote it. */
  messages: string | undefined;
}

/** A recorded step, and what led to it. */
export interface Turn {
  step: EntryOf<'step'>;
  view: View;
  /** The ids of its calls whose arguments could not be read. */
  unreadable: string[];
  /** The summary that was written just before it. */
  summary?: string;
}

export function turnsOf(entries: readonly Entry[]): Turn[] {
  const bySeq = new Map(entries.map((entry) => [entry.seq, entry]));
  const results = new Map(entries.flatMap((entry) => (entry.type === 'call-result' ? [[entry.callId, entry]] : [])));
  const turns: Turn[] = [];
  let epoch: EntryOf<'epoch'> | undefined;
  let messages: string[] = [];
  let calls: string[] = [];
  let rewritten = false;
  let summary: string | undefined;
  for (const entry of entries) {
    if (entry.type === 'epoch') epoch = entry;
    else if (entry.type === 'note') messages.push(describeNote(entry.text));
    else if (entry.type === 'task' || entry.type === 'deliver') {
      for (const input of entry.inputs.map((seq) => bySeq.get(seq))) {
        if (input?.type === 'input') messages.push(labelled('input', textOf(input.content)));
      }
    } else if (entry.type === 'compaction') {
      summary = entry.summary ?? summary;
      rewritten ||= entry.through === turns.length || calls.some((id) => entry.cleared?.includes(id));
    } else if (entry.type === 'step') {
      const tools = describeTools(epoch?.tools);
      const view = { instructions: epoch?.system ?? '', tools, messages: rewritten ? undefined : messages.join('') };
      const made = entry.content.filter((part) => part.type === 'call');
      const unreadable = made.flatMap(({ id }) => {
        const result = results.get(id);
        return result?.status === 'error' && UNREADABLE.test(outputText(result.output)) ? [id] : [];
      });
      turns.push({ step: entry, view, unreadable, summary });
      summary = undefined;
      // An empty response is left out of the prompt, so what led to it is still the newest there.
      if (made.length === 0 && !textOf(entry.content).trim()) continue;
      rewritten = false;
      calls = made.map(({ id }) => id);
      messages = calls.flatMap((id, index) => {
        const result = results.get(id);
        return result ? [describeResult(index, result.status === 'ok', outputText(result.output))] : [];
      });
    }
  }
  return turns;
}

export function viewOf({ prompt, tools }: LanguageModelV4CallOptions): View {
  const messages = prompt.slice(prompt.findLastIndex(({ role }) => role === 'assistant') + 1).flatMap((message) => {
    if (message.role === 'user') {
      const text = textOf(message.content.filter((part) => part.type === 'text'));
      const note = NOTE.exec(text)?.[1];
      return [note === undefined ? labelled('input', text) : describeNote(note)];
    }
    if (message.role !== 'tool') return [];
    return message.content.map((part, index) => {
      if (part.type !== 'tool-result' || part.output.type === 'execution-denied') return '';
      const type = part.output.type.replace('error-', '');
      return describeResult(index, type === part.output.type, outputText({ ...part.output, type } as CallOutput));
    });
  });
  return {
    instructions: prompt[0]?.role === 'system' ? prompt[0].content : '',
    tools: describeTools(tools),
    messages: messages.join(''),
  };
}

function labelled(label: string, text: string): string {
  return `[${label}]\n${text.toWellFormed()}\n`;
}

/** A request escapes a closing tag that a note quotes, and the log does not. */
function describeNote(text: string): string {
  // The workspace's note of the date, the system and git's state differs from run to run.
  if (text.startsWith('<task-start>')) return '';
  return labelled('note', text.replace(/&lt;(?=\s*\/\s*harness-note)/gi, '<'));
}

function describeResult(index: number, ok: boolean, text: string): string {
  if (!ok && UNREADABLE.test(text)) return labelled(`error of call ${index + 1}`, '(unreadable arguments)');
  return labelled(`${ok ? 'result' : 'error'} of call ${index + 1}`, text.trim() ? text : NO_OUTPUT);
}

function describeTools(tools: LanguageModelV4CallOptions['tools'] = []): string {
  return tools
    .map((tool) =>
      labelled(
        tool.name,
        tool.type === 'function' ? `${tool.description}\n${JSON.stringify(tool.inputSchema)}` : tool.id,
      ),
    )
    .join('');
}
