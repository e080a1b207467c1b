import type { Effect, ToolContext } from '@bridle/core';
import { type Boundary, locate } from './paths.ts';

/** The effects with which a running call passed the gate. */
export function declaredEffects(ctx: ToolContext): Effect[] | undefined {
  return ctx.task.calls.findLast((call) => call.id === ctx.toolCallId)?.effects;
}

/** Like `locate`, for a call that is running: a link made since the gate must not carry it to another file. */
export async function locateDeclared(boundary: Boundary, path: string, ctx: ToolContext): Promise<string> {
  const real = await locate(boundary, path);
  const declared = declaredEffects(ctx)?.[0]?.resource ?? real;
  if (real !== declared) throw new Error(`${path} now leads to ${real}. Repeat the call if you mean that file.`);
  return real;
}
