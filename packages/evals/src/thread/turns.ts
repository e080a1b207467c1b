import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { CallOutput, Entry } from '@bridle/core';
import { type Call, Transcript } from 'bridle-internal';
import { type EntryOf, outputText, textOf } from './recording.ts';

const NOTE = /^<harness-note>\n(.*)\n<\/harness-note>$/s;
const NO_OUTPUT = '(no output)';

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
  /** The places of the results in `view` whose text is not compared. */
  unworded: number[];
  /** The summary that was written just before it. */
  summary?: string;
}

/** What has come since the model's last response. */
interface Newest {
  calls: Call[];
  messages: string[];
  /** The places of the results whose text is not compared. */
  unworded: number[];
  /** Whether a compaction has changed any of it. */
  rewritten: boolean;
}

export function turnsOf(entries: readonly Entry[]): Turn[] {
  const transcript = Transcript.of(entries);
  const turns: Turn[] = [];
  const beforeTask = new Map<string, Newest>();
  let newest: Newest = { calls: [], messages: [], unworded: [], rewritten: false };
  let epoch: EntryOf<'epoch'> | undefined;
  let summary: string | undefined;
  let steps = 0;
  for (const entry of entries) {
    if (entry.type === 'epoch') epoch = entry;
    else if (entry.type === 'note') newest.messages.push(describeNote(entry.text));
    else if (entry.type === 'rewind') newest = copy(beforeTask.get(entry.task) ?? newest);
    else if (entry.type === 'task' || entry.type === 'deliver') {
      if (entry.type === 'task') beforeTask.set(entry.id, copy(newest));
      for (const message of entry.inputs.flatMap((seq) => transcript.messages.get(seq) ?? [])) {
        if (message.refused === undefined) newest.messages.push(labelled('input', textOf(message.content)));
      }
    } else if (entry.type === 'compaction') {
      summary = entry.summary ?? summary;
      newest.rewritten ||= entry.through === steps || newest.calls.some(({ id }) => entry.cleared?.includes(id));
    } else if (entry.type === 'step') {
      steps++;
      const calls = entry.content.flatMap((part) => (part.type === 'call' && transcript.calls.get(part.id)) || []);
      // No model was asked for a step of an imported history.
      if (entry.model.provider !== 'import') {
        const messages = newest.rewritten ? undefined : newest.messages.join('');
        const view = { instructions: epoch?.system ?? '', tools: describeTools(epoch?.tools), messages };
        const unreadable = calls.filter((call) => wasUnreadable(call, epoch)).map(({ id }) => id);
        turns.push({ step: entry, view, unreadable, unworded: newest.unworded, summary });
        summary = undefined;
      }
      // An empty response is left out of the prompt, so what led to it is still the newest there.
      if (calls.length > 0 || textOf(entry.content).trim()) newest = resultsOf(calls);
    }
  }
  return turns;
}

function copy(newest: Newest): Newest {
  return { ...newest, messages: [...newest.messages] };
}

function resultsOf(calls: Call[]): Newest {
  const unworded = calls.flatMap((call, index) => (mayBeUnreadable(call) ? index : []));
  const messages = calls.flatMap(({ result }, index) =>
    result ? describeResult(index, result.status === 'ok', outputText(result.output), unworded) : [],
  );
  return { calls, messages, unworded, rewritten: false };
}

/** The log holds arguments that could not be read as `{}`, so a replay cannot repeat the exact flaw, or its wording. */
function mayBeUnreadable({ input, start, result }: Call): boolean {
  return result?.unreadable ?? (result?.status === 'error' && !start && JSON.stringify(input) === '{}');
}

/** Format 1 does not mark such a call. It is taken for one if nothing else explains its error. */
function wasUnreadable(call: Call, epoch: EntryOf<'epoch'> | undefined): boolean {
  if (call.result?.unreadable) return true;
  const tool = epoch?.tools.find(({ name }) => name === call.toolName);
  return mayBeUnreadable(call) && tool?.type === 'function' && !tool.inputSchema.required?.length;
}

export function viewOf({ prompt, tools }: LanguageModelV4CallOptions, unworded: number[] = []): View {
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
      return describeResult(
        index,
        type === part.output.type,
        outputText({ ...part.output, type } as CallOutput),
        unworded,
      );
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

function describeResult(index: number, ok: boolean, text: string, unworded: number[]): string {
  if (!ok && unworded.includes(index)) return labelled(`error of call ${index + 1}`, '(no usable arguments)');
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
