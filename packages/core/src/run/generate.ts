import type { LanguageModelV4, LanguageModelV4CallOptions, LanguageModelV4Message } from '@ai-sdk/provider';
import type { PluginContext } from '../contracts/plugin.ts';
import { textOf } from '../log/state.ts';
import { nameOf, resolveModels } from '../model/resolve.ts';
import { type ModelResponse, ResponseBuilder } from '../model/response.ts';
import { type RetryPolicy, withRetries } from '../model/retry.ts';
import { streamResponse } from '../model/stream.ts';
import { rulesFor } from '../prompt/provider-rules.ts';
import { merge, STATELESS } from '../prompt/request.ts';
import type { ThreadRun } from './thread-run.ts';

type Generate = PluginContext['generate'];

/** One traced attempt at a model call. */
export function callModel(
  run: ThreadRun,
  model: LanguageModelV4,
  request: LanguageModelV4CallOptions,
  builder: ResponseBuilder,
): Promise<ModelResponse> {
  const { halt, watchdog } = run;
  return run.reporter.trace(
    { kind: 'model', model: nameOf(model), request },
    () => streamResponse(model, request, builder, { halt, watchdog }),
    ({ finishReason, usage, content }) => ({ status: finishReason, usage, content }),
  );
}

export function retryPolicy({ halt, config }: ThreadRun): RetryPolicy {
  return { halt, retries: config.limits.retries, overflowPatterns: config.overflowPatterns };
}

/** A model call outside a step, for a summary or a judge. */
export async function generate(run: ThreadRun, request: Parameters<Generate>[0]): ReturnType<Generate> {
  const { prompt: text, instructions, model: chosen, ...settings } = request;
  const { warn } = run.reporter;
  const prompt: LanguageModelV4Message[] = [{ role: 'user', content: [{ type: 'text', text: text.toWellFormed() }] }];
  if (instructions) prompt.unshift({ role: 'system', content: instructions.toWellFormed() });
  // The agent's headers may hold credentials, which are for its own models only.
  const headers = chosen ? undefined : run.config.settings.headers;
  return withRetries(retryPolicy(run), {
    models: chosen ? await resolveModels(chosen) : run.models,
    retrying: ({ model, message }) => warn(`Trying ${model.modelId} again: ${message}`),
    async attempt(model) {
      const options = { headers, ...settings, prompt };
      if (rulesFor(nameOf(model)).stateless) options.providerOptions = merge(STATELESS, settings.providerOptions);
      const builder = new ResponseBuilder({ blobs: run.blobs, warn });
      const { content, finishReason, usage } = await callModel(run, model, options, builder);
      await run.commit([{ type: 'usage', usage, model: nameOf(model) }]);
      const called = content.some((part) => part.type === 'call');
      return { text: textOf(content), finishReason: called ? 'tool-calls' : finishReason, usage };
    },
  });
}
