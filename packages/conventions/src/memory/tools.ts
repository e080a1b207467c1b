import { type ToolSet, tool } from '@bridle/core';
import MiniSearch from 'minisearch';
import { z } from 'zod';
import { oneLine } from '../files/text.ts';
import { changeMemory, type Memory, readMemories, renderMemory, slug } from './shelf.ts';

const MAX_RESULTS = 5;
const MAX_DESCRIPTION_BYTES = 300;
const MAX_NAME_BYTES = 200;

/** The four tools, on one folder. */
export function memoryTools(folder: string): ToolSet {
  const writes = [{ kind: 'write', resource: folder }] as const;
  return {
    memory_search: tool({
      description: 'Read long-term memory. Give the name of a memory, or words to look for.',
      inputSchema: z.object({ query: z.string().min(1) }),
      effects: [{ kind: 'read', resource: folder }],
      async execute({ query }) {
        const found = search(await readMemories(folder, () => {}), query);
        const shown = found
          .slice(0, MAX_RESULTS)
          .map(({ name, description, body }) => `## ${name}: ${description}\n${body}`);
        if (found.length > MAX_RESULTS) shown.push(`${found.length - MAX_RESULTS} more match. Narrow the query.`);
        return shown.join('\n\n') || 'No memory matches. Try other words.';
      },
    }),
    memory_save: tool({
      description:
        'Save a new long-term memory, for later conversations: a lasting fact, preference or decision. ' +
        'One topic to a memory. Never save secrets.',
      inputSchema: z.object({
        name: z.string().describe('A few words, such as "diet"'),
        description: z.string().min(1).describe('One line for the index. State the fact itself if it is short.'),
        content: z.string().min(1),
      }),
      effects: writes,
      idempotent: true,
      async execute({ name, description, content }) {
        if (!slug(name) || Buffer.byteLength(slug(name)) > MAX_NAME_BYTES)
          throw new Error('Use a few words as the name.');
        const text = renderMemory(oneLine(description, MAX_DESCRIPTION_BYTES), content.replace(/\r\n?/g, '\n'));
        await changeMemory(folder, name, (present) => {
          if (!present || present.text === text) return text;
          throw new Error(`"${present.name}" exists. Use memory_update, or another name. It says:\n${present.body}`);
        });
        return `Saved "${slug(name)}".`;
      },
    }),
    memory_update: tool({
      description:
        'Change a long-term memory: replace old_string in its content, or with no old_string add to its end.',
      inputSchema: z.object({
        name: z.string(),
        old_string: z.string().optional(),
        new_string: z.string(),
        description: z.string().optional().describe('A new line for the index, if the old one is no longer true'),
      }),
      effects: writes,
      async execute({ name, old_string, new_string, description }) {
        await changeMemory(folder, name, (present) => {
          if (!present) throw new Error(`There is no memory named "${name}". Use memory_save for a new one.`);
          const header = present.text.trimEnd().slice(0, present.text.trimEnd().length - present.body.length);
          return `${withDescription(header, description)}${edit(present.body, old_string, new_string)}\n`;
        });
        return `Updated "${name}".`;
      },
    }),
    memory_forget: tool({
      description: 'Delete a long-term memory that is wrong, or that the user wants forgotten.',
      inputSchema: z.object({ name: z.string() }),
      effects: writes,
      async execute({ name }) {
        await changeMemory(folder, name, (present) => {
          if (!present) throw new Error(`There is no memory named "${name}".`);
          return undefined;
        });
        return `Forgot "${name}".`;
      },
    }),
  };
}

function edit(body: string, oldString: string | undefined, newString: string): string {
  if (!oldString) return `${body}\n${newString}`.trim();
  const parts = body.split(oldString);
  if (parts.length === 2) return parts.join(newString).trim();
  throw new Error(`old_string matches ${parts.length - 1} places, and must match one. The memory now says:\n${body}`);
}

/** Keeps whatever else a person has put in the header. */
function withDescription(header: string, description: string | undefined): string {
  const kept = header.trim();
  if (!description) return kept && `${kept}\n\n`;
  const line = `description: ${JSON.stringify(oneLine(description, MAX_DESCRIPTION_BYTES))}`;
  const [open, ...rest] = (kept || '---\n---').replace(/^description *:.*\n([ \t].*\n)*/im, '').split('\n');
  return `${[open, line, ...rest].join('\n')}\n\n`;
}

function search(memories: Memory[], query: string): Memory[] {
  // Splitting on spaces would make one word of a Chinese or Japanese sentence.
  const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
  const tokenize = (text: string): string[] =>
    (text.match(/[\p{L}\p{M}\p{N}]{1,500}/gu) ?? []).flatMap((run) =>
      /^\w+$/.test(run) ? run : Array.from(segmenter.segment(run), ({ segment }) => segment),
    );
  const index = new MiniSearch<Memory & { id: number }>({ fields: ['name', 'description', 'body'], tokenize });
  index.addAll(memories.map((memory, id) => ({ ...memory, id })));
  const ranked = index.search(query, { prefix: true, fuzzy: 0.2, boost: { name: 3, description: 2 } });
  const named = memories.filter(({ name }) => slug(name) === slug(query));
  return [...new Set([...named, ...ranked.flatMap(({ id }) => memories[id] ?? [])])];
}
