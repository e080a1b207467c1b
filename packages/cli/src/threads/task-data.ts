import type { Json, Thread } from '@bridle/core';
import { Transcript } from 'bridle-internal';
import type { Reasoning } from '../arguments.ts';

/** What the user picked by flag or command, as against what the configuration gives. It stays with the thread. */
export type Choices = {
  model?: string;
  mode?: string;
  judge?: string;
  reasoning?: Reasoning;
  /** By provider. */
  baseUrls?: Record<string, string>;
};

/** Stored with each task, so that whoever resumes it is held to the same checks. */
export type TaskData = { v: 1; checks: string[]; protect: string[]; choices: Choices };

export function taskData(data: Json | undefined): TaskData | undefined {
  return (data as Partial<TaskData> | null | undefined)?.v === 1 ? (data as TaskData) : undefined;
}

export async function lastTaskData(thread: Thread): Promise<TaskData | undefined> {
  const { messages } = await Transcript.read(thread);
  return [...messages.values()].flatMap(({ entry, rewound }) => (!rewound && taskData(entry.data)) || []).at(-1);
}
