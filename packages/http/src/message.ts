import type { CallStatus, Json, RunStatus, ThreadStatus, Verdict } from '@bridle/core';
import type { InferUIMessageChunk, UIMessage } from 'ai';

/**
 * A message as `useChat<ChatMessage>()` holds it. An assistant message is one task: its metadata says how the task
 * stands, and its `data-verdict` part, if the agent has a checklist, holds the latest verdict.
 */
export type ChatMessage = UIMessage<
  {
    /** How the task's last run ended, or `running`. */
    status: RunStatus | 'running' | 'failed';
    /** True only if the task has a checklist and it passed. */
    verified: boolean;
    /** Which limit stopped the task, or null. */
    limit: string | null;
    /** Why a `beforeInput` hook refused the user's message. */
    refused?: string;
    /** The time that a suspended call waits for, in milliseconds since 1970. */
    until?: number;
  },
  { verdict: Verdict; activity: ChatActivity }
>;

/**
 * Something that happens while a call runs: its progress, or what a child that it spawned says and calls. It reaches
 * `useChat`'s `onData` as `data-activity`, and is in no message. After `retry`, drop that child's unfinished text.
 */
export type ChatActivity = {
  /** The tool part that it belongs to. */
  toolCallId: string;
  /** The names of the children that lead to it. Empty for the call's own progress. */
  path: string[];
} & (
  | { type: 'tool-progress'; toolName: string; data: Json }
  | { type: 'text-delta'; text: string }
  | { type: 'tool-call'; toolName: string }
  | { type: 'tool-result'; toolName: string; status: CallStatus }
  | { type: 'retry' }
);

/** What the `messages` route returns. A thread that does not exist yet is `idle` and empty. */
export interface ChatThread {
  /** As the thread's last run left it. */
  status: ThreadStatus;
  /** Oldest first. */
  messages: ChatMessage[];
  /** Set if `?limit=` left earlier messages out. Pass it as `?before=` to get them. */
  before?: string;
}

export type Chunk = InferUIMessageChunk<ChatMessage>;
