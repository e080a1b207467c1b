import { isAbsolute, resolve } from 'node:path';
import type { ToolCall, ToolCallContent, ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk';
import type { Effect, EffectKind, Pending } from '@bridle/core';
import { diffsOfInput, diffsOfPreview, watchFile } from './diffs.ts';
import type { Editor } from './editor.ts';
import { fenced, inline } from './markdown.ts';

/** A call as the model made it. `path` names the sub-agents that lead to it. */
interface Call {
  callId: string;
  toolName: string;
  input: unknown;
  path: string[];
}

interface OpenCall extends Call {
  effects?: Effect[];
  /** Each returns how one file that the call writes has changed since the call started. */
  watched?: (() => ToolCallContent[])[];
}

/** Bridle's own tools. Any other gets its kind from its effects, once the gate has them. */
const TOOL_KINDS = new Map<string, ToolKind>([
  ['read_file', 'read'],
  ['read_output', 'read'],
  ['list_dir', 'search'],
  ['glob', 'search'],
  ['grep', 'search'],
  ['write_file', 'edit'],
  ['edit_file', 'edit'],
  ['shell', 'execute'],
  ['web_fetch', 'fetch'],
  ['web_search', 'fetch'],
]);
/** The effect that can do the most comes first. */
const EFFECT_KINDS: [EffectKind, ToolKind][] = [
  ['exec', 'execute'],
  ['write', 'edit'],
  ['network', 'fetch'],
  ['read', 'read'],
];
/** The arguments that say most about a call, best first. */
const SUBJECTS = ['command', 'pattern', 'path', 'url', 'query', 'task', 'name'];
const SUBJECT_LENGTH = 200;

/** Shows each tool call in the editor, from the model's request to its result. */
export class Calls {
  readonly #editor: Editor;
  readonly #project: string;
  readonly #open = new Map<string, OpenCall>();

  constructor(editor: Editor, project: string) {
    this.#editor = editor;
    this.#project = project;
  }

  begin(call: Call): void {
    this.#open.set(call.callId, { ...call });
    this.#editor.send({ sessionUpdate: 'tool_call', ...this.#describe(call), status: 'pending' });
  }

  /** Effects name the files that a call really touches, which its arguments may not. */
  noteEffects(callId: string, effects: Effect[] | undefined): void {
    const call = this.#open.get(callId);
    if (call) call.effects = effects;
  }

  start(callId: string): void {
    const call = this.#open.get(callId);
    if (!call) return;
    this.#update({ ...this.#describe(call), status: 'in_progress' });
    call.watched = filesOf(call.effects, 'write').map(watchFile);
  }

  /** A call with all that its approval would allow. Nothing here is shortened. */
  toApprove(pending: Pending): ToolCallUpdate {
    const { input, effects, preview, reason } = pending;
    const [file, ...others] = filesOf(effects, 'write');
    const diffs = file && preview && others.length === 0 ? diffsOfPreview(file, preview) : [];
    // A preview that only repeats one argument, such as a command, would hide the others.
    const values = Object.values(fieldsOf(input));
    const whole = preview && !(values.includes(preview) && values.length > 1);
    const shown = diffs.length > 0 ? diffs : [text(fenced(whole ? preview : JSON.stringify(input, null, 2)))];
    return {
      ...this.#describe(pending),
      status: 'pending',
      content: [...shown, ...(reason ? [text(inline(reason))] : [])],
    };
  }

  end(callId: string, ok: boolean, output: string): void {
    const call = this.#open.get(callId);
    const seen = call?.watched?.flatMap((changes) => changes()) ?? [];
    this.#open.delete(callId);
    const diffs = seen.length > 0 || !call || !ok ? seen : this.#describedChange(call);
    const content = [...diffs, ...(output.trim() ? [text(fenced(output))] : [])];
    this.#update({ toolCallId: callId, status: ok ? 'completed' : 'failed', content });
  }

  /** The editor would otherwise show a call that has no result as running for ever. */
  endAll(): void {
    for (const callId of this.#open.keys()) this.end(callId, false, 'The turn ended before this call had a result.');
  }

  #describedChange(call: OpenCall): ToolCallContent[] {
    const [file] = TOOL_KINDS.get(call.toolName) === 'edit' ? this.#filesTouched(call) : [];
    return file ? diffsOfInput(file, fieldsOf(call.input)) : [];
  }

  #describe(call: OpenCall): ToolCall {
    const { callId: toolCallId, toolName: name, input: rawInput, effects } = call;
    const fields = fieldsOf(rawInput);
    const subject = SUBJECTS.map((key) => fields[key]).find((value) => typeof value === 'string') ?? '';
    const line = subject.replace(/\s+/g, ' ').trim();
    const short = line.length > SUBJECT_LENGTH ? `${line.slice(0, SUBJECT_LENGTH).toWellFormed()}…` : line;
    // An MCP tool counts as a write without touching any file, and is no edit.
    const known = effects?.filter(({ kind, resource }) => kind !== 'write' || isAbsolute(resource ?? ''));
    const byEffect = EFFECT_KINDS.find(([effect]) => known?.some(({ kind }) => kind === effect))?.[1];
    return {
      toolCallId,
      name,
      title: [...call.path, `${name} ${short}`.trim()].join(' › '),
      kind: TOOL_KINDS.get(name) ?? byEffect ?? 'other',
      locations: this.#filesTouched(call).map((path) => ({ path })),
      rawInput,
    };
  }

  #filesTouched({ toolName, input, effects }: OpenCall): string[] {
    const kind = TOOL_KINDS.get(toolName);
    if (kind && kind !== 'read' && kind !== 'edit') return [];
    if (effects) return [...new Set([...filesOf(effects, 'write'), ...filesOf(effects, 'read')])];
    const { path } = fieldsOf(input);
    return kind && typeof path === 'string' ? [resolve(this.#project, path)] : [];
  }

  #update(update: ToolCallUpdate): void {
    this.#editor.send({ sessionUpdate: 'tool_call_update', ...update });
  }
}

function filesOf(effects: Effect[] | undefined, wanted: EffectKind): string[] {
  return (effects ?? []).flatMap(({ kind, resource = '' }) =>
    kind === wanted && isAbsolute(resource) ? resource : [],
  );
}

function fieldsOf(input: unknown): Record<string, unknown> {
  return typeof input === 'object' && input !== null ? (input as Record<string, unknown>) : {};
}

function text(markdown: string): ToolCallContent {
  return { type: 'content', content: { type: 'text', text: markdown } };
}
