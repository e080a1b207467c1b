import type { RunResult } from '@bridle/core';
import { NO_MODE } from '../session.ts';
import type { Conversation } from './conversation.ts';
import { choice } from './dialogs.ts';

/** If the run has ended with a plan, offers to carry it out. */
export async function offerPlan(conversation: Conversation, { status, text }: RunResult): Promise<void> {
  const { session } = conversation;
  const planning =
    session.autonomy === 'plan' || (session.mode?.name === 'planner' && session.effectiveAutonomy === 'plan');
  if (status !== 'completed' || !text.trim() || !planning) return;
  const question = choice('Carry out this plan?', [
    ['plan', 'No, keep planning'],
    ['ask', 'Yes, and ask before each change (ask)'],
    ['act', 'Yes, without asking (act)'],
  ]);
  const autonomy = await conversation.offer(question);
  if (!autonomy || autonomy === 'plan') return;
  if (session.mode?.autonomy === 'plan') await session.choose({ mode: NO_MODE });
  session.autonomy = autonomy;
  await conversation.send('Carry out the plan.');
}
