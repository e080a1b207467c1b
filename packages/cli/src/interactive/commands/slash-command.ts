import type { Conversation } from '../conversation.ts';
import { picker } from '../dialogs.ts';

export interface SlashCommand {
  description: string;
  argumentHint?: string;
  /** It may be used while a run is going. */
  duringRun?: boolean;
  /** A user's own command of this name takes its place. */
  yields?: boolean;
  run(conversation: Conversation, argument: string): unknown;
}

export function pick({ screen }: Conversation, ...list: Parameters<typeof picker>): Promise<string | undefined> {
  return screen.inTurn(() => screen.ask(picker(...list)));
}

export async function requireThread({ session }: Conversation): Promise<void> {
  if (!(await session.archive.store.get(session.threadId))) throw new Error('This thread is still empty.');
}
