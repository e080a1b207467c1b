import { z } from 'zod';
import { forgiving, renaming } from './arguments.ts';
import type { Edit } from './splice.ts';

const path = z.string().min(1);
const keep_numbers = z.boolean().optional();

export const writeInput = forgiving(
  { path, content: z.string(), append: z.boolean().optional().describe('Add to the end of the file') },
  { hidden: { keep_numbers }, aliases: { content: ['contents', 'text', 'file_text'] } },
  (args) => args,
);

const oneEdit = {
  old_string: z.string(),
  new_string: z.string(),
  replace_all: z.boolean().optional().describe('Replace every match'),
};
const aliases = {
  old_string: ['old_text', 'old_str', 'old', 'search'],
  new_string: ['new_text', 'new_str', 'new', 'replace'],
};

export const editInput = forgiving(
  { path, ...oneEdit },
  {
    hidden: {
      old_string: z.string().optional(),
      new_string: z.string().optional(),
      edits: z.array(renaming(oneEdit, aliases)).min(1).optional(),
      keep_numbers,
    },
    aliases,
  },
  ({ edits, ...args }) => {
    const given = [args.old_string, args.new_string].filter((text) => text !== undefined).length;
    if (given !== (edits ? 0 : 2)) throw new Error('Give either old_string and new_string, or a list of edits.');
    if (!edits) return args as typeof args & { edits?: undefined };
    // A host's guard that reads old_string and new_string sees all of the text, however it was sent.
    const all = (name: 'old_string' | 'new_string'): string => edits.map((edit) => edit[name]).join('\n');
    return { ...args, old_string: all('old_string'), new_string: all('new_string'), edits };
  },
);

type OneEdit = z.infer<z.ZodObject<typeof oneEdit>>;

export function editsOf(input: OneEdit & { edits?: OneEdit[] }): Edit[] {
  return (input.edits ?? [input]).map(({ old_string, new_string, replace_all = input.replace_all ?? false }) => ({
    oldText: old_string,
    newText: new_string,
    all: replace_all,
  }));
}
