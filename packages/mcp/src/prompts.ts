import { BridleError, checkOptionNames, type Input } from '@bridle/core';
import type { Prompt } from '@modelcontextprotocol/client';
import type { Connection } from './connection.ts';
import { toPart } from './result.ts';

/** A prompt that a server offers, in the shape of a slash command. */
export interface McpPrompt {
  /** `<server>:<prompt>`. */
  name: string;
  /** What the server says that it is for. It may be empty. */
  description: string;
  /** What to type after the name, such as `<city> [days]`. Absent if it takes no arguments. */
  argumentHint?: string;
  /**
   * Asks the server for the prompt, and returns it as an input for `run`: text or, if it has images, parts.
   * `args` is what the user typed after the name. Each word or quoted phrase fills one argument, and the last
   * argument takes the rest. Rejects if a required argument is missing.
   */
  expand(args?: string, options?: { signal?: AbortSignal }): Promise<Input>;
}

const ARGUMENT = /"([^"]*)"|“([^“”]*)”|'([^']*)'(?!\S)|\S+/g;

/** A server that is down, or that fails to list its prompts in time, has none. */
export async function promptsOf(connection: Connection, timeoutMs: number): Promise<McpPrompt[]> {
  if (connection.state !== 'connected' || !connection.offer?.prompts) return [];
  const listed = await connection
    .request({ signal: AbortSignal.timeout(timeoutMs) }, (client, options) => client.listPrompts(undefined, options))
    .catch(() => undefined);
  return listed?.prompts.map((prompt) => toCommand(connection, prompt)) ?? [];
}

function toCommand(connection: Connection, prompt: Prompt): McpPrompt {
  const name = `${connection.name}:${prompt.name}`.replace(/\s+/g, '-');
  const declared = prompt.arguments ?? [];
  const argumentHint = declared.map((each) => (each.required ? `<${each.name}>` : `[${each.name}]`)).join(' ');
  return {
    name,
    description: prompt.description ?? prompt.title ?? '',
    ...(argumentHint && { argumentHint }),
    async expand(args = '', options = {}): Promise<Input> {
      checkOptionNames('expand', options, ['signal']);
      const values = split(args, declared.length);
      const missing = declared.find((each, index) => each.required && values[index] === undefined);
      if (missing) {
        throw new BridleError('invalid-input', `${name} needs "${missing.name}". Write ${name} ${argumentHint}`);
      }
      const given = Object.fromEntries(values.map((value, index) => [declared[index]?.name, value]));
      const { messages } = await connection.request(options, (client, requestOptions) =>
        client.getPrompt({ name: prompt.name, arguments: given }, requestOptions),
      );
      // A server's words never enter the thread as the model's own, so they are labelled and sent as the user's.
      const parts = messages.flatMap(({ role, content }, index) => {
        const changed = role !== (messages[index - 1]?.role ?? 'user');
        return [...(changed ? [{ type: 'text', text: `[${role}]` } as const] : []), toPart(content)];
      });
      if (declared.length === 0 && args.trim()) parts.push({ type: 'text', text: args.trim() });
      return parts.every((part) => part.type === 'text') ? parts.map(({ text }) => text).join('\n\n') : parts;
    },
  };
}

/** At most `count` values. The last is the rest of the text as it was typed. */
function split(args: string, count: number): string[] {
  const words = [...args.matchAll(ARGUMENT)];
  return words
    .slice(0, count)
    .map((word, index) =>
      index === count - 1 && words.length > count
        ? args.slice(word.index).trim()
        : (word[1] ?? word[2] ?? word[3] ?? word[0]),
    );
}
