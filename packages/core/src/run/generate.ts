import type { LanguageModelV4, LanguageModelV4CallOptions, LanguageModelV4Message } from '@ai-sdk/provider';
import { asBridleError, type BridleError, invalidOption } from '../base/errors.ts';
import { timer } from '../base/time.ts';
import type { PluginContext } from '../contracts/plugin.ts';
import { answerIn } from '../log/state.ts';
import { nameOf, resolveModels } from '../model/resolve.ts';
import { ResponseBuilder } from '../model/response.ts';
import { type RetryPolicy, withRetries } from '../model/retry.ts';
import type { ModelResponse } from '../model/step.ts';
import { streamResponse } from '../model/stream.ts';
import { rulesFor } from '../prompt/provider-rules.ts';
import { merge, STATELESS } from '../prompt/request.ts';
import type { ThreadRun } from './thread-run.ts';

const NO_PRICE = 'has no price. Give modelInfo a cost for it';
const NO_USAGE_REPORTED = 'reports no usage. For a compatible server, set includeUsage on the provider';
/** A response may lack its usage now and then. A thread that has had none in this many steps never will. */
const MAX_UNCOUNTED_STEPS = 3;

type Generate = PluginContext['generate'];

/** One attempt at a model call, traced and priced. */
export function callModel(
  run: ThreadRun,
  model: LanguageModelV4,
  build: () => LanguageModelV4CallOptions,
  builder: ResponseBuilder,
): Promise<ModelResponse> {
  const name = nameOf(model);
  const info = run.infoOn(name);
  const budgeted = run.lineage.find(({ config }) => config.limits.cost < Infinity);
  // It fails the run that has the budget, so that no tool, judge or summary can take it for its own failure and go on.
  const uncounted = (why: string): BridleError => {
    const error = invalidOption(`limits.cost is set, and the model "${name.modelId}" of ${name.provider} ${why}.`);
    budgeted?.halt.trigger({ status: 'failed', error });
    return error;
  };
  if (budgeted && !info?.cost) throw uncounted(NO_PRICE);
  const priced = (response: ModelResponse): ModelResponse => {
    const { usage } = response;
    let cost: number;
    try {
      cost = info?.cost?.({ ...usage }) as number;
    } catch (cause) {
      const error = asBridleError(cause, 'invalid-option', `modelInfo's cost for ${name.modelId} failed`);
      budgeted?.halt.trigger({ status: 'failed', error });
      throw error;
    }
    if (cost >= 0 && cost < Infinity) usage.cost = cost;
    else if (budgeted) throw uncounted(NO_PRICE);
    if (!budgeted || usage.totalTokens > 0) return response;
    if (run.state.usage.totalTokens === 0 && run.state.ownSteps >= MAX_UNCOUNTED_STEPS)
      throw uncounted(NO_USAGE_REPORTED);
    run.reporter.warn(`limits.cost cannot count a response: ${name.modelId} ${NO_USAGE_REPORTED}.`);
    return response;
  };
  // A request is built again only if middleware spoilt the first.
  const requests = [build()];
  return run.reporter.trace(
    { kind: 'model', model: name, request: requests[0] as LanguageModelV4CallOptions },
    () => {
      const streaming = streamResponse(model, () => requests.pop() ?? build(), builder, {
        halt: run.halt,
        watchdog: run.watchdog,
        blobs: run.blobs,
      });
      return info?.cost ? streaming.then(priced) : streaming;
    },
    ({ finishReason, usage, content }) => ({
      status: finishReason,
      usage,
      content,
      ...(builder.response && { response: builder.response }),
    }),
  );
}

export function retryPolicy(run: ThreadRun): RetryPolicy {
  const {
    halt,
    tree,
    config: { limits, throttledRetries, overflowPatterns },
  } = run;
  const wait = async (ms: number): Promise<void> => {
    let over = false;
    const cancel = timer(ms, () => {
      over = true;
      tree.wakeWaiters();
    });
    while (!over && !halt.cause) {
      // Inside a tool, a pause has to wait for the tool's end.
      if (tree.paused && !run.state.step?.open) halt.trigger({ status: 'waiting', reason: 'paused' });
      else await tree.changed();
    }
    cancel();
    halt.throwIfHalted();
  };
  return { halt, retries: limits.retries, throttledRetries, overflowPatterns, wait };
}

/** A model call outside a step, for a summary or a judge. */
export async function generate(run: ThreadRun, request: Parameters<Generate>[0]): ReturnType<Generate> {
  const { prompt: text, instructions, model: chosen, ...settings } = request;
  const { warn } = run.reporter;
  // Between steps the loop enforces the budget. A tool could otherwise spend without end.
  if (run.state.step?.open && run.lineage.some(({ task, config }) => task.spent.cost >= config.limits.cost))
    throw new Error("The task's budget (limits.cost) is spent.");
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
      const builder = new ResponseBuilder({ warn, asked: [instructions] });
      const { content, finishReason, usage } = await callModel(run, model, () => ({ ...options }), builder);
      await run.commit([{ type: 'usage', usage: { ...usage }, model: nameOf(model) }]);
      const called = content.some((part) => part.type === 'call');
      return { text: answerIn(content), finishReason: called ? 'tool-calls' : finishReason, usage };
    },
  });
}
