import type { ModelMessage } from '@ai-sdk/provider-utils';
import { contain } from '../base/errors.ts';
import { sameJson, toJson, tooDeep } from '../base/json.ts';
import type { Registry } from '../calls/registry.ts';
import type { Sink } from '../model/response.ts';
import type { ThreadRun } from './thread-run.ts';

/** A structured answer is parsed again when it has grown by this share, so the work stays in proportion to its length. */
const REPARSE_SHARE = 0.02;

/** Passes the pieces of a step's response to the host's listeners, and to the tools that ask for them. */
export function sinkFor(run: ThreadRun, registry: Registry, messages: () => ModelMessage[]): Sink {
  const { emit, warn } = run.reporter;
  const sink: Sink = { emit, warn, tools: registry, asked: [run.state.epoch?.system, run.task.input] };
  sink.callStarted = (toolCallId, toolName) => {
    const tool = registry.tools.get(toolName)?.tool;
    if (!tool?.onInputStart && !tool?.onInputDelta) return;
    const told = {
      toolCallId,
      messages: messages(),
      abortSignal: run.halt.signal,
      context: run.tree.setup.options.context,
    };
    const forward = sink.emit;
    contain(() => tool.onInputStart?.(told));
    sink.emit = (event) => {
      forward?.(event);
      if (event.type === 'tool-input-delta' && event.callId === toolCallId)
        contain(() => tool.onInputDelta?.({ ...told, inputTextDelta: event.text }));
    };
  };
  return sink;
}

/** Makes a sink emit `output-delta` too. The function that it returns sends the last one. */
export async function streamOutput(sink: Sink, isLive: () => boolean): Promise<() => Promise<void>> {
  const { parsePartialJson } = await import('ai');
  const forward = sink.emit;
  let [text, parsedAt] = ['', 0];
  let last: unknown;
  let parsing = Promise.resolve();
  const parse = (): Promise<void> => {
    const json = text.replace(/^[\s\S]*?^```\w*\s/m, '').replace(/\s`{1,3}\s*$/, '');
    parsedAt = text.length;
    parsing = parsing.then(async () => {
      const { value } = /^\s*[[{"]/.test(json) ? await parsePartialJson(json) : { value: undefined };
      if (value === undefined || tooDeep(value) || sameJson(value, last) || !isLive()) return;
      last = value;
      forward?.({ type: 'output-delta', output: toJson(value) });
    });
    return parsing;
  };
  sink.emit = (event) => {
    forward?.(event);
    if (event.type !== 'text-delta' || event.commentary) return;
    text += event.text;
    if (text.length > parsedAt * (1 + REPARSE_SHARE)) void parse();
  };
  return parse;
}
