import type { JSONSchema7 } from '@ai-sdk/provider';
import type { Tool } from '../contracts/tool.ts';
import { take } from '../prompt/bound-output.ts';
import type { Registered } from './registry.ts';

export const SEARCH_TOOLS = 'search_tools';

const MAX_LOADED = 5;
const LINE_BYTES = 60;

const inputSchema: JSONSchema7 = {
  type: 'object',
  properties: { query: { type: 'string', description: 'Tool names, or words for what you need.' } },
  required: ['query'],
};

/** The tool that lists deferred tools and loads them. It returns their names. */
export function searchTools(deferred: Registered[]): Tool<{ query: string }, string[]> {
  const entries = deferred
    .map(({ name, definition }) => ({
      name,
      sent: definition.name,
      about: (definition.type === 'function' && definition.description) || '',
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const index = entries.map(({ sent, about }) => `${sent}: ${take(about.trim(), 'head', LINE_BYTES, 1)}`);
  return {
    description: `Load any of these tools before you call it:\n${index.join('\n')}`,
    inputSchema,
    effects: [],
    idempotent: true,
    execute({ query }) {
      const names = new Set(query.split(/[\s,]+/));
      const exact = entries.filter(({ name, sent }) => names.has(name) || names.has(sent));
      if (exact.length > 0) return exact.map(({ name }) => name);
      const wanted = [...wordsOf(query)];
      return entries
        .map(({ name, about }) => {
          const [inName, inAbout] = [wordsOf(name), wordsOf(about)];
          const points = (word: string): number =>
            inName.has(word) ? 3 : inAbout.has(word) || name.toLowerCase().includes(word) ? 1 : 0;
          return { name, score: wanted.reduce((sum, word) => sum + points(word), 0) };
        })
        .filter(({ score }) => score > 0)
        .sort((a, b) => b.score - a.score)
        .slice(0, MAX_LOADED)
        .map(({ name }) => name);
    },
    toModelOutput({ output }) {
      const sent = entries.filter(({ name }) => output.includes(name)).map((entry) => entry.sent);
      return {
        type: 'text',
        value: sent.length > 0 ? `Loaded: ${sent.join(', ')}.` : 'No tool matches. Use a name from the list.',
      };
    },
  };
}

function wordsOf(text: string): Set<string> {
  return new Set(
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu),
  );
}
