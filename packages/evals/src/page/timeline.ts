import type { Agent, Json, StepPart } from '@bridle/core';
import { count, duration } from '../report/figures.ts';
import { type EntryOf, outputText, type Recording, recordThread } from '../thread/recording.ts';
import { type Content, html, type Markup } from './html.ts';
import { type Call, inOrder, type Row } from './order.ts';
import { badge, block, folded, page } from './page.ts';

const PREVIEW_CHARS = 160;
const IMAGE = /^image\/(png|jpeg|gif|webp)$/;

/** What the rows of one recording share. */
interface Thread {
  files: Recording['files'];
  /** When the top thread began. A sub-agent's times count from there too. */
  began: number;
  /** Each is taken out as it is shown. */
  children: Map<string, Recording>;
}

/**
 * A stored thread and its children as one self-contained page. The agent is used only to read its store.
 *
 * @example
 * ```ts
 * import { writeFile } from 'node:fs/promises';
 * import type { Agent } from '@bridle/core';
 * import { threadToHtml } from '@bridle/evals';
 *
 * declare const agent: Agent;
 *
 * await writeFile('thread.html', await threadToHtml(agent, 'ticket-41'));
 * ```
 */
export async function threadToHtml(agent: Agent, threadId: string): Promise<string> {
  const recording = await recordThread(agent, threadId);
  const [first] = recording.entries;
  const lead = first ? `Began ${new Date(first.at).toUTCString()}` : 'This thread is empty.';
  return page(`Thread ${threadId}`, [html`<p class="dim">${lead}</p>`, timeline(recording)]);
}

export function timeline({ entries, files, children }: Recording, began = entries[0]?.at ?? 0): Markup {
  const thread: Thread = { files, began, children: new Map(children.map((child) => [child.threadId, child])) };
  const rows = inOrder(entries).map(
    (row) =>
      html`<li class="${row.entry.type}"><time>${duration(Math.max(0, row.at - began))}</time><div>${bodyOf(row, thread)}</div></li>`,
  );
  // What is left belongs to calls that have not ended.
  return html`<ol class="timeline">${rows}</ol>${[...thread.children.keys()].map((id) => child(id, thread))}`;
}

function bodyOf({ entry, step: number, calls = [], sentAt }: Row, thread: Thread): Content {
  switch (entry.type) {
    case 'input': {
      const queued = sentAt === undefined ? undefined : `sent at ${duration(sentAt - thread.began)}`;
      return [
        heading(entry.when === 'steer' ? 'Steering' : 'Input', queued),
        entry.content.map((each) => part(each, thread)),
      ];
    }
    case 'screen':
      return entry.content
        ? heading('Input replaced', 'by a plugin, with what is shown')
        : heading('Input refused', entry.refused);
    case 'rewind':
      return heading('Rewound', `the model no longer sees ${entry.task} or later tasks`);
    case 'step':
      return step(entry, number, calls, thread);
    case 'call-result':
      return calls.map((each) => call(each, thread));
    case 'epoch':
      return folded(heading('Prompt', `${entry.model.modelId}, ${entry.tools.length} tools (${entry.reason})`), [
        block(entry.system),
        entry.tools.map((tool) => folded(tool.name, block(JSON.stringify(tool, null, 2)))),
      ]);
    case 'note':
      return [heading('Note to the model'), block(entry.text)];
    case 'pending': {
      const { kind, toolName, reason, preview } = entry.pending;
      return [heading(`Waiting for ${kind}`, [toolName, reason].filter(Boolean).join(': ')), block(preview)];
    }
    case 'answer':
      return 'approved' in entry.answer
        ? heading(entry.answer.approved ? 'Approved' : 'Denied', entry.answer.reason)
        : [heading('Answered'), block(JSON.stringify(entry.answer.output, null, 2))];
    case 'cancel':
      return heading('Cancelled');
    case 'autonomy':
      return heading('Autonomy', entry.autonomy);
    case 'compaction':
      return entry.text
        ? folded(heading('Compacted', `a summary through step ${entry.through}`), block(entry.text))
        : heading('Compacted', `${entry.cleared?.length ?? 0} results cleared`);
    case 'repair':
      return [heading('Request repaired', entry.kind), block(entry.message)];
    case 'verdict':
      return [heading('Checklist'), entry.verdict.items.map(item)];
    case 'changes':
      return heading('Changed files', entry.changes.map(({ path, kind }) => `${path} (${kind})`).join(', '));
    case 'run-end':
      return [
        html`<b>Run ended:</b> ${badge(entry.status)} <small>${entry.verified ? 'verified' : entry.reason}</small>`,
        block(entry.error?.message),
      ];
  }
}

function heading(title: string, aside?: string): Markup {
  return html`<b>${title}</b> <small>${aside}</small>`;
}

function item({ status, description, detail }: EntryOf<'verdict'>['verdict']['items'][number]): Content {
  const line = html`${badge(status)} ${description}`;
  return detail ? folded(line, block(detail)) : html`<p>${line}</p>`;
}

function step(entry: EntryOf<'step'>, number: number | undefined, calls: Call[], thread: Thread): Content {
  const { content, usage, finishReason, cutOff } = entry;
  const tokens = `${count(usage.inputTokens)} in (${count(usage.cacheReadTokens)} cached), ${count(usage.outputTokens)} out`;
  const facts = [cutOff ? 'cut off' : finishReason, usage.totalTokens > 0 ? tokens : 'tokens unknown'];
  const byPart = new Map<StepPart, Call>(calls.map((each) => [each.part, each]));
  const parts = content.map((each) => {
    const made = byPart.get(each);
    if (!made) return part(each, thread);
    return made.later ? request(made) : call(made, thread);
  });
  return [heading(`Step ${number}`, facts.join(', ')), parts];
}

function part(shown: StepPart, thread: Thread): Content {
  switch (shown.type) {
    case 'text':
      return html`<p class="text">${shown.text}</p>`;
    case 'reasoning':
      return shown.text && folded(html`<small>Reasoning</small>`, html`<p class="text dim">${shown.text}</p>`);
    case 'file': {
      const data = shown.blob && thread.files[shown.blob];
      const name = shown.filename ?? shown.url ?? 'file';
      if (data && IMAGE.test(shown.mediaType))
        return html`<img alt="${name}" src="data:${shown.mediaType};base64,${data}">`;
      return html`<p class="dim">[${name}, ${shown.mediaType}]</p>`;
    }
    case 'provider-call':
      return folded(heading(shown.toolName, 'run by the provider'), inputOf(shown.input));
    case 'provider-result':
      return folded(heading(shown.toolName, "the provider's result"), block(JSON.stringify(shown.result, null, 2)));
    default:
      return undefined;
  }
}

/** A call whose result has a row of its own, further down. */
function request({ part: { toolName, input } }: Call): Markup {
  return html`<details class="request"><summary><b>${toolName}</b> <small>result below; ${previewOf(input)}</small></summary>${inputOf(input)}</details>`;
}

function call({ part: { toolName, input }, startedAt, result }: Call, thread: Thread): Markup {
  const took = result && startedAt !== undefined && duration(result.at - startedAt);
  const output = result?.output;
  return html`<details class="call"${result?.status !== 'ok' && html` open`}>
<summary><b>${toolName}</b> ${badge(result?.status ?? 'no result')} <small>${took} ${previewOf(input)}</small></summary>
${inputOf(input)}${result?.children?.map(({ threadId }) => child(threadId, thread))}${
  output && [
    html`<small>Result, as the model was given it</small>`,
    output.type === 'content' ? output.value.map((each) => part(each, thread)) : block(outputText(output)),
  ]
}</details>`;
}

function previewOf(input: Json): string {
  return JSON.stringify(input).slice(0, PREVIEW_CHARS).toWellFormed();
}

/** Argument by argument, so that a file's text keeps its lines. */
function inputOf(input: Json): Content {
  if (input === null || typeof input !== 'object' || Array.isArray(input)) return block(JSON.stringify(input));
  return Object.entries(input).map(([name, value]) => [
    html`<div><small>${name}</small></div>`,
    block(typeof value === 'string' && value ? value : JSON.stringify(value, null, 2)),
  ]);
}

function child(threadId: string, thread: Thread): Content {
  const recording = thread.children.get(threadId);
  thread.children.delete(threadId);
  return recording && folded(heading('Sub-agent', recording.name ?? threadId), timeline(recording, thread.began));
}
