import { type Agent, BridleError, type CallOutput, type Entry, type StepPart } from '@bridle/core';
import { Transcript } from 'bridle-internal';

export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

/** A thread as plain JSON, free of its store. */
export interface Recording {
  /** The version of this JSON format. */
  version: 1;
  /** The id that the thread had in its store. */
  threadId: string;
  /** For a child, the name under which it was spawned. */
  name?: string;
  /** Its whole log, oldest first. */
  entries: Entry[];
  /** The images and files in its messages, in base64, by blob id. */
  files: Record<string, string>;
  /** The threads that its calls spawned, in order. */
  children: Recording[];
}

/**
 * Copies a stored thread and its descendants. The agent is used only to read its store.
 *
 * @example
 * ```ts
 * import { writeFile } from 'node:fs/promises';
 * import type { Agent } from '@bridle/core';
 * import { recordThread } from '@bridle/evals';
 *
 * declare const agent: Agent;
 *
 * await writeFile('refund.json', JSON.stringify(await recordThread(agent, 'support-42')));
 * ```
 */
export async function recordThread(agent: Agent, threadId: string): Promise<Recording> {
  const { store } = agent.options;
  if (!(await store.get(threadId))) {
    throw new BridleError('thread-not-found', `There is no thread "${threadId}" in this store.`, { threadId });
  }
  const entries: Entry[] = [];
  for await (const entry of agent.thread(threadId).entries()) entries.push(entry);
  const files: Recording['files'] = {};
  for (const part of entries.flatMap(partsOf)) {
    if (part.type !== 'file' || !part.blob || files[part.blob]) continue;
    const data = await store.getBlob(threadId, part.blob);
    if (data) files[part.blob] = Buffer.from(data).toString('base64');
  }
  const children: Recording[] = [];
  const spawned = new Map(Transcript.of(entries).allTasks.flatMap((task) => [...task.children]));
  for (const [id, name] of spawned) {
    // A fork names the children of its origin, which may be gone.
    if (await store.get(id)) children.push({ ...(await recordThread(agent, id)), ...(name && { name }) });
  }
  return { version: 1, threadId, entries, files, children };
}

function partsOf(entry: Entry): StepPart[] {
  if (entry.type === 'screen') return entry.content ?? [];
  if (entry.type === 'input' || entry.type === 'step') return entry.content;
  return entry.type === 'call-result' && entry.output.type === 'content' ? entry.output.value : [];
}

export function textOf(parts: readonly StepPart[]): string {
  return parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n');
}

export function outputText(output: CallOutput): string {
  if (output.type === 'content') return textOf(output.value);
  return output.type === 'text' ? output.value : JSON.stringify(output.value);
}
