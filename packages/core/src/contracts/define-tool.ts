import { checkToolMembers } from './members.ts';
import type { Tool } from './tool.ts';

/**
 * Defines a tool, inferring its input from `inputSchema` and its output from `execute`.
 *
 * @example
 * ```ts
 * import { tool } from '@bridle/core';
 * import { z } from 'zod';
 *
 * const add = tool({
 *   description: 'Add two numbers.',
 *   inputSchema: z.object({ a: z.number(), b: z.number() }),
 *   effects: [],
 *   execute: ({ a, b }) => a + b,
 * });
 * ```
 */
export function tool<Args, Output = unknown, Context = unknown, State = unknown>(
  definition: Tool<Args, Output, Context, State>,
): Tool<Args, Output, Context, State> {
  checkToolMembers('A tool', definition);
  return definition;
}
