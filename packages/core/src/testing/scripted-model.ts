import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4FinishReason,
  LanguageModelV4StreamPart,
} from '@ai-sdk/provider';

/** One response of a scripted model. */
export interface ScriptedResponse {
  /** What the model says. */
  text?: string;
  /** What it thinks first. */
  reasoning?: string;
  /** An `input` that is a string is sent as it is, so it can be broken JSON. */
  calls?: { toolName: string; input?: unknown; id?: string }[];
  /** Default: `tool-calls` with calls, otherwise `stop`. */
  finishReason?: LanguageModelV4FinishReason['unified'];
  /** Default: none reported. */
  usage?: { inputTokens?: number; outputTokens?: number; cacheReadTokens?: number; cacheWriteTokens?: number };
}

/** What a scripted model gives for one request: text, calls, a failure, or a stream's own parts. */
export type ScriptedReply = string | ScriptedResponse | Error | LanguageModelV4StreamPart[];

/** Text, a response, an error to reject with, raw stream parts, or a function of the request that gives one of those. */
export type ScriptedStep =
  ScriptedReply | ((request: LanguageModelV4CallOptions) => ScriptedReply | Promise<ScriptedReply>);

/** A model that follows a script. */
export interface ScriptedModel extends LanguageModelV4 {
  /** Every request so far. */
  readonly requests: LanguageModelV4CallOptions[];
  /** Throws if a step is unused, or if the model was called with none left. */
  assertDone(): void;
}

/**
 * A strict model for tests: a call past the end of the script fails the run, and `assertDone` fails on an unused step.
 *
 * @example
 * ```ts
 * import { createAgent } from '@bridle/core';
 * import { scriptedModel } from '@bridle/core/testing';
 *
 * const model = scriptedModel(['Hello.']);
 * await createAgent({ model }).run('Say hello.');
 * model.assertDone();
 * ```
 */
export function scriptedModel(
  steps: readonly ScriptedStep[],
  { provider = 'scripted', modelId = 'scripted' }: { provider?: string; modelId?: string } = {},
): ScriptedModel {
  const requests: LanguageModelV4CallOptions[] = [];
  const mismatch = (): Error =>
    new Error(
      `The script has ${steps.length} steps but the model was called ${requests.length} times: ` +
        (requests.length > steps.length ? 'unexpected step.' : 'unused step.'),
    );
  return {
    specificationVersion: 'v4',
    provider,
    modelId,
    supportedUrls: {},
    requests,
    assertDone(): void {
      if (requests.length !== steps.length) throw mismatch();
    },
    doGenerate: () => Promise.reject(new Error('A scripted model only streams.')),
    async doStream(request) {
      const number = requests.push(request);
      const step = steps[number - 1];
      if (step === undefined) throw mismatch();
      const response = typeof step === 'function' ? await step(request) : step;
      if (response instanceof Error) throw response;
      const parts = Array.isArray(response)
        ? response
        : toParts(typeof response === 'string' ? { text: response } : response, number);
      return {
        stream: new ReadableStream({
          start(controller): void {
            for (const part of parts) controller.enqueue(part);
            controller.close();
          },
        }),
      };
    },
  };
}

function toParts(response: ScriptedResponse, number: number): LanguageModelV4StreamPart[] {
  const { calls = [], usage = {}, finishReason = calls.length > 0 ? 'tool-calls' : 'stop' } = response;
  const parts: LanguageModelV4StreamPart[] = [];
  for (const kind of ['reasoning', 'text'] as const) {
    const delta = response[kind];
    if (delta === undefined) continue;
    parts.push(
      { type: `${kind}-start`, id: kind },
      { type: `${kind}-delta`, id: kind, delta },
      { type: `${kind}-end`, id: kind },
    );
  }
  for (const [index, { toolName, input = {}, id = `call_${number}_${index + 1}` }] of calls.entries()) {
    const delta = typeof input === 'string' ? input : JSON.stringify(input);
    parts.push(
      { type: 'tool-input-start', id, toolName },
      { type: 'tool-input-delta', id, delta },
      { type: 'tool-input-end', id },
      { type: 'tool-call', toolCallId: id, toolName, input: delta },
    );
  }
  parts.push({
    type: 'finish',
    finishReason: { unified: finishReason, raw: finishReason },
    usage: {
      inputTokens: {
        total: usage.inputTokens,
        noCache: undefined,
        cacheRead: usage.cacheReadTokens,
        cacheWrite: usage.cacheWriteTokens,
      },
      outputTokens: { total: usage.outputTokens, text: undefined, reasoning: undefined },
    },
  });
  return parts;
}
