import { messageOf } from '../base/errors.ts';
import { isRecord, type Json, MAX_DEPTH, toJson, tooDeep } from '../base/json.ts';
import type { ToolDefinition } from '../contracts/entry.ts';
import type { Schema } from '../contracts/tool.ts';
import type { SchemaNode } from '../schemas/arguments.ts';
import { compile } from '../schemas/compile.ts';
import { parseExactly, repaired } from '../schemas/repair.ts';

/** What models put before a name. Any other prefix may be another server's, whose tool of that name is not ours. */
const NAMESPACE = /^(default_api|functions?|tools?|api|mcp|namespace)(__|[.:/]+)/;

/** What reading a call needs to know of a tool. */
export interface CallableTool {
  tool: { inputSchema: Schema };
  definition: ToolDefinition;
}

export interface CallableTools {
  tools: ReadonlyMap<string, CallableTool>;
  /** The real name for each name that is sent. */
  names: ReadonlyMap<string, string>;
}

/** `flaw` says why the call cannot run. */
export type Arguments = { input: Json; flaw?: string };

/** The tool that a model means: the one of that name, or the only one that matches but for case or a namespace. */
export function realName(sent: string, { tools, names }: CallableTools): string {
  if (names.has(sent) || tools.has(sent)) return names.get(sent) ?? sent;
  const wanted = sent.replace(/<\|.*/s, '').trim().toLowerCase();
  for (const candidate of [wanted, wanted.replace(/:\d+$/, '').replace(NAMESPACE, '')]) {
    const matches = [...names].filter((pair) => pair.some((name) => name.toLowerCase() === candidate));
    if (matches.length > 0) return (matches.length === 1 && matches[0]?.[1]) || sent;
  }
  return sent;
}

/**
 * Reads a call's arguments, and repairs what is plainly mangled, unless the tool takes them as they are. Arguments that
 * cannot be read are stored as `{}`, the one value that every API takes back.
 */
export function readArguments(text: string, callable?: CallableTool): Arguments | Promise<Arguments> {
  let sent: unknown;
  try {
    sent = text.trim() ? (parseExactly(text) ?? {}) : {};
  } catch (error) {
    return unreadable(`its arguments are not JSON (${messageOf(error)})`);
  }
  if (tooDeep(sent)) return unreadable(`its arguments nest more than ${MAX_DEPTH} deep`);
  // A provider's tool may take free text.
  if (callable?.definition.type === 'provider' && typeof sent === 'string') return { input: sent };
  let fixed: unknown;
  try {
    fixed = repaired(
      sent,
      callable?.definition.type === 'function' ? (callable.definition.inputSchema as SchemaNode) : { type: 'object' },
    );
  } catch (error) {
    return { input: asArguments(sent).input, flaw: `${messageOf(error)}. Tell the user if there is no other way` };
  }
  if (fixed === sent || !callable || !isRecord(sent)) return asArguments(fixed);
  return Promise.resolve(compile(callable.tool.inputSchema).check(toJson(sent))).then(({ ok }) =>
    asArguments(ok ? sent : fixed),
  );
}

function asArguments(value: unknown): Arguments {
  if (tooDeep(value)) return unreadable(`its arguments nest more than ${MAX_DEPTH} deep`);
  // Parsing alone leaves values such as 1e999 and -0, which would read back differently.
  const input = toJson(value);
  return isRecord(input) ? { input } : unreadable('its arguments are not a JSON object');
}

function unreadable(why: string): Arguments {
  return { input: {}, flaw: `${why}. Send it again with valid JSON` };
}
