import type { LanguageModelV4Message } from '@ai-sdk/provider';
import { rulesFor } from '../context/provider-rules.ts';
import { merge, STATELESS } from '../context/request.ts';
import type { Session } from '../loop/session.ts';
import type { PluginContext } from '../plugins/plugin.ts';
import { textOf } from '../thread/state.ts';
import { nameOf, resolveModel } from './resolve.ts';
import { withRetries } from './retry.ts';
import { streamResponse } from './stream.ts';

type Generate = PluginContext['generate'];

/** A model call outside a step, for a summary or a judge. */
export async function generate(session: Session, request: Parameters<Generate>[0]): ReturnType<Generate> {
  const { prompt: text, instructions, model: chosen, ...settings } = request;
  const prompt: LanguageModelV4Message[] = [{ role: 'user', content: [{ type: 'text', text: text.toWellFormed() }] }];
  if (instructions) prompt.unshift({ role: 'system', content: instructions.toWellFormed() });
  // The agent's headers may hold credentials, which are for its own models only.
  const headers = chosen ? undefined : session.config.settings.headers;
  return withRetries(session, {
    models: chosen ? { list: [await resolveModel(chosen)], index: 0 } : session.models,
    retrying: ({ model, message }) => session.warn(`Trying ${model.modelId} again: ${message}`),
    async attempt(model) {
      const options = { headers, ...settings, prompt };
      if (rulesFor(nameOf(model)).stateless) options.providerOptions = merge(STATELESS, settings.providerOptions);
      const { content, finishReason, usage } = await streamResponse(session, model, options, false);
      await session.commit([{ type: 'usage', usage, model: nameOf(model) }]);
      const called = content.some((part) => part.type === 'call');
      return { text: textOf(content), finishReason: called ? 'tool-calls' : finishReason, usage };
    },
  });
}
