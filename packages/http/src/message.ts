import type { RunStatus, ThreadStatus, Verdict } from '@bridle/core';
import type { InferUIMessageChunk, UIMessage } from 'ai';

/**
 * A message as `useChat<ChatMessage>()` holds it. An assistant message is one task: its metadata says how the task
 * stands, and its `data-verdict` part, if the agent has a checklist, holds the latest verdict.
 */
export type ChatMessage = UIMessage<
  {
    status: RunStatus | 'running' | 'failed';
    /** True only if the task has a checklist and it passed. */
    verified: boolean;
    /** Which limit stopped the task, or null. */
    limit: string | null;
  },
  { verdict: Verdict }
>;

/** What the `messages` route returns. A thread that does not exist yet is `idle` and empty. */
export interface ChatThread {
  status: ThreadStatus;
  messages: ChatMessage[];
}

export type Chunk = InferUIMessageChunk<ChatMessage>;
