import { BridleError, checkOptionNames } from '@bridle/core';
import type { z } from 'zod';

export function refuse(caller: string, problem: string): never {
  throw new BridleError('invalid-option', `${caller}: ${problem}`);
}

/** Refuses `options` with the first thing that is wrong with them. */
export function check(caller: string, schema: z.ZodObject, options: object): void {
  checkOptionNames(caller, options as Record<string, unknown>, Object.keys(schema.shape));
  const issue = schema.safeParse(options).error?.issues[0];
  if (issue) refuse(caller, `${issue.path.join('.') || 'options'}: ${issue.message}.`);
}
