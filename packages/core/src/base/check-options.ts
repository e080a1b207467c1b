import { invalidOption } from './errors.ts';
import { isRecord } from './json.ts';

/** A test for an option's value, and what the value must be, to follow "must be". */
export type Rule = [accepts: (value: unknown) => boolean, expected: string];

export const ANY: Rule = [() => true, 'anything'];

/** Throws `invalid-option` for an option that has no rule or breaks its rule. `caller` leads the message. */
export function checkOptions(caller: string, options: unknown, rules: Record<string, Rule>, prefix = ''): void {
  if (!isRecord(options)) throw invalidOption(`${caller}: the options must be an object.`);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const rule = Object.hasOwn(rules, name) ? rules[name] : undefined;
    if (!rule)
      throw invalidOption(`${caller} has no option "${prefix}${name}". It has: ${Object.keys(rules).join(', ')}.`);
    if (!rule[0](value)) throw invalidOption(`${caller}: the option "${prefix}${name}" must be ${rule[1]}.`);
  }
}

/**
 * Throws `invalid-option` if `options` is no object, or sets a name that is not in `names`. Call it in a function that
 * makes a plugin or a store, so that a misspelt restriction is not left off in silence. `caller` leads the message.
 *
 * @example
 * ```ts
 * import { checkOptionNames, type Plugin } from '@bridle/core';
 *
 * function reminder(options: { every?: number } = {}): Plugin {
 *   checkOptionNames('reminder', options, ['every']);
 *   return { name: 'reminder' };
 * }
 * ```
 */
export function checkOptionNames<Options extends object>(
  caller: string,
  options: Options,
  names: readonly (keyof NoInfer<Options> & string)[],
): void {
  checkOptions(caller, options, Object.fromEntries(names.map((name) => [name, ANY])));
}
