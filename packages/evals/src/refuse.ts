import { BridleError } from '@bridle/core';
import type { z } from 'zod';

export function refuse(caller: string, problem: string): never {
  throw new BridleError('invalid-option', `${caller}: ${problem}`);
}

/** Refuses `value` with the first thing that is wrong with it. */
export function check(caller: string, schema: z.ZodType, value: unknown): void {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue) refuse(caller, `${issue.path.join('.') || 'options'}: ${issue.message}.`);
}
