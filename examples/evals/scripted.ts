import { type ScriptedModel, scriptedModel } from '@bridle/core/testing';

/** What the scripted model writes first, and what it writes if it is sent back. Its second `leap` is still wrong. */
const ATTEMPTS: Record<string, string[]> = {
  add: ['(a, b) => a + b'],
  last: ['(list) => list[list.length]', '(list) => list.at(-1)'],
  leap: ['(year) => year % 4 === 0', '(year) => year % 4 === 0 && year % 100 !== 0'],
};

/** A stand-in for a careless model, which says that it is done after every edit. */
export function careless(name: string): ScriptedModel {
  const path = `${name}.mjs`;
  return scriptedModel([
    { calls: [{ toolName: 'read_file', input: { path } }] },
    ...(ATTEMPTS[name] ?? []).flatMap((body) => [
      { calls: [{ toolName: 'write_file', input: { path, content: `export const ${name} = ${body};\n` } }] },
      `I fixed ${path}.`,
    ]),
  ]);
}
