import type { CallOutput, CallStatus, Json, Pending } from '@bridle/core';
import { oneLine, plain } from './plain.ts';
import { bold, cyan, dim, green, red, yellow } from './style.ts';

/** The arguments that say most about a call, best first. */
const TELLING = ['command', 'pattern', 'path', 'file_path', 'url', 'query', 'task', 'name', 'description'];

export const CALL_MARKS: Record<CallStatus, string> = {
  ok: green('✓'),
  error: red('✗'),
  denied: yellow('⊘'),
  skipped: dim('–'),
  unknown: yellow('?'),
};

export function field(input: unknown, key: string): string | undefined {
  const value = (input as Record<string, unknown> | null | undefined)?.[key];
  return typeof value === 'string' ? value : undefined;
}

/** What a call is about, as plain text on one line. */
export function callSubject({ toolName, input }: { toolName: string; input?: Json }): string {
  const telling = TELLING.map((key) => field(input, key)).find((value) => value !== undefined);
  const subject = telling ?? JSON.stringify(input ?? {}).replace(/^\{\}$/, '');
  const agent = toolName === 'delegate' && field(input, 'agent');
  return oneLine(agent ? `${agent}: ${subject}` : subject);
}

/** A call on one line, after the sub-agents that lead to it. */
export function callTitle(call: { toolName: string; input?: Json; path?: string[] }): string {
  return `${pathLabel(call.path)}${bold(oneLine(call.toolName))} ${callSubject(call)}`.trimEnd();
}

export function pathLabel(path: string[] = []): string {
  return path.map((name) => cyan(`${oneLine(name, 40)} › `)).join('');
}

export function outputText(output: CallOutput): string {
  if (output.type === 'text') return output.value;
  if (output.type === 'json') return JSON.stringify(output.value);
  return output.value.map((part) => (part.type === 'text' ? part.text : `[${part.mediaType}]`)).join('\n');
}

export function diffLines(diff: string): string[] {
  const lines = plain(diff).replace(/\n$/, '').split('\n');
  const body = lines.findIndex((line) => line.startsWith('@@'));
  return lines.map((line, index) => {
    if (index < body) return dim(line);
    if (line.startsWith('@@')) return cyan(line);
    return line.startsWith('+') ? green(line) : line.startsWith('-') ? red(line) : line;
  });
}

/** All that an approval allows, never shortened: the diff, the command or else the arguments. */
export function approvalLines({ toolName, input, preview, reason }: Pending): string[] {
  const why = reason ? [yellow(plain(reason))] : [];
  const command = toolName === 'shell' ? field(input, 'command') : undefined;
  if (command !== undefined) {
    // The reason names the hosts and paths, with those that the workspace adds itself.
    const { command: _, hosts: _hosts, paths: _paths, ...rest } = input as Record<string, Json>;
    const options = Object.keys(rest).length > 0 ? [dim(plain(JSON.stringify(rest)))] : [];
    return [...`$ ${plain(command)}`.split('\n'), ...options, ...why];
  }
  if (preview && /^@@ /m.test(preview)) return [...diffLines(preview), ...why];
  return [...plain(preview || JSON.stringify(input, null, 2)).split('\n'), ...why];
}
