import type { Agent, ThreadInfo } from '@bridle/core';

const MAX_CHATS = 50;
const MAX_TITLE_LENGTH = 60;

export interface ChatSummary {
  id: string;
  title: string;
  /** Whether the chat waits for an approval. */
  waiting: boolean;
}

/** A user's chats, the last used first. */
export async function listChats(agent: Agent, owner: string): Promise<ChatSummary[]> {
  const { threads } = await agent.threads({ metadata: { owner }, order: 'updated', limit: MAX_CHATS });
  return Promise.all(
    threads.map(async (info) => ({
      id: info.id,
      title: await titleOf(agent, info),
      waiting: info.status === 'waiting',
    })),
  );
}

/** A chat is named after its first message. The name is kept in its metadata, so later lists read no log. */
async function titleOf(agent: Agent, { id, metadata }: ThreadInfo): Promise<string> {
  if (typeof metadata.title === 'string') return metadata.title;
  const thread = agent.thread(id);
  const [first] = (await thread.inspect({ messages: false })).tasks;
  const title = [...(first?.input ?? '').trim().replace(/\s+/g, ' ')].slice(0, MAX_TITLE_LENGTH).join('');
  if (title) await thread.setMetadata({ title });
  return title || 'Untitled';
}
