import type { JSONSchema7 } from '@ai-sdk/provider';
import type { Blobs } from '../contracts/plugin.ts';
import type { Tool } from '../contracts/tool.ts';
import { outputText } from '../log/content.ts';
import type { CallState } from '../log/state.ts';
import { page, take } from '../prompt/bound-output.ts';

export const READ_OUTPUT = 'read_output';

type Args = { id: string; offset?: number; search?: string };

/** Of a long line, a match shows this much on each side. */
const AROUND = 200;

const inputSchema: JSONSchema7 = {
  type: 'object',
  properties: {
    id: { type: 'string' },
    offset: { type: 'integer', minimum: 0, description: 'The character to start at.' },
    search: { type: 'string', description: 'Show only the lines that contain this exact text.' },
  },
  required: ['id'],
};

export function readOutput(calls: ReadonlyMap<string, CallState>, limit: () => number): Tool<Args, string> {
  return {
    description: 'Read or search an earlier tool result that was cut short or cleared. Its marker gives the id.',
    inputSchema,
    effects: [],
    idempotent: true,
    async execute({ id, offset = 0, search }, { blobs }) {
      const text = await wholeOutput(id, calls, blobs);
      const maxBytes = Math.max(0, limit() - (search ? JSON.stringify(search).length * 3 : 0));
      const { shown, rest } = search ? matches(text, search, offset, maxBytes) : slice(text, offset, maxBytes);
      if (rest >= text.length)
        return shown || (search ? 'No line contains that text.' : `The output ends at ${text.length}.`);
      return `${shown}\n[More follows: read_output(${JSON.stringify({ id, offset: rest, search: search || undefined })})]`;
    },
  };
}

async function wholeOutput(id: string, calls: ReadonlyMap<string, CallState>, blobs: Blobs): Promise<string> {
  const call = calls.get(id.replace(/:input$/, ''));
  if (call && call.id !== id) return JSON.stringify(call.input);
  if (call?.result && !call.blob) return outputText(call.result.output);
  const data = /^[0-9a-f]+$/.test(call?.blob ?? id) ? await blobs.get(call?.blob ?? id) : undefined;
  if (!data)
    throw new Error(
      `There is no stored output with the id ${JSON.stringify(id)}. This tool reads earlier results, not files.`,
    );
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(data);
}

function slice(text: string, offset: number, maxBytes: number): { shown: string; rest: number } {
  const shown = page(text.slice(offset), maxBytes);
  return { shown, rest: offset + shown.length };
}

function matches(text: string, search: string, offset: number, maxBytes: number): { shown: string; rest: number } {
  const hits: { at: number; line: string }[] = [];
  let at = text.indexOf(search, offset);
  for (let size = 0; at >= 0 && size <= maxBytes; ) {
    const before = take(text.slice(0, at), 'tail', AROUND, 1);
    const after = take(text.slice(at + search.length), 'head', AROUND, 1);
    const line = `${at - before.length}: ${before}${search}${after}\n`;
    hits.push({ at, line });
    size += line.length;
    at = text.indexOf(search, at + search.length + after.length);
  }
  const room = page(hits.map((hit) => hit.line).join(''), maxBytes).length;
  let shown = '';
  for (const hit of hits) {
    if (shown && shown.length + hit.line.length > room) return { shown: shown.trimEnd(), rest: hit.at };
    shown += hit.line;
  }
  return { shown: shown.trimEnd(), rest: at < 0 ? text.length : at };
}
