import type { JSONSchema7, LanguageModelV4, LanguageModelV4CallOptions } from '@ai-sdk/provider';
import { invalidOption } from '../base/errors.ts';
import type { AgentOptions } from '../contracts/options.ts';
import type { TaskState } from '../log/state.ts';
import { isDeferred } from './definitions.ts';
import { type Rules, wireName } from './provider-rules.ts';
import { merge } from './request.ts';

// What a request asks of the answer: a tool to call, and a format.

/** `required` and a named tool bind only a task's first step, or the task could never end. True if a call is demanded. */
export function chooseTool(
  request: LanguageModelV4CallOptions,
  choice: AgentOptions['toolChoice'],
  { calls, steps, spent }: TaskState,
): boolean {
  // A step that nothing came of does not count as the first.
  const firstStep = calls.length === 0 && steps === spent.cutOffs;
  if (typeof choice === 'string') {
    if (request.tools && (firstStep || choice !== 'required')) request.toolChoice = { type: choice };
  } else if (choice && firstStep) {
    const toolName = wireName(choice.toolName);
    if (!request.tools?.some((tool) => tool.name === toolName && !isDeferred(tool)))
      throw invalidOption(`toolChoice names "${choice.toolName}", and the model is offered no such tool.`);
    request.toolChoice = { type: 'tool', toolName };
    // llama.cpp ignores a named tool. Where the first try gave no call, the same is asked in other words.
    if (steps > 0)
      Object.assign(request, {
        toolChoice: { type: 'required' },
        tools: request.tools.filter(({ name }) => name === toolName),
      });
  }
  return isForced(request);
}

function isForced({ toolChoice }: LanguageModelV4CallOptions): boolean {
  return toolChoice?.type === 'tool' || toolChoice?.type === 'required';
}

/** Asks for the provider's own structured output, where the request allows it. APIs take only an object at the root. */
export function askForFormat(
  request: LanguageModelV4CallOptions,
  schema: JSONSchema7,
  rules: Rules,
  model: LanguageModelV4,
): void {
  if (schema.type !== 'object' || isForced(request) || (request.tools && !rules.formatBesideTools)) return;
  // The package for compatible servers sends a schema only if it was told that the server takes one.
  request.responseFormat =
    Reflect.get(model, 'supportsStructuredOutputs') === false ? { type: 'json' } : { type: 'json', schema };
  if (rules.cacheKey === 'openai' && !isStrict(schema))
    request.providerOptions = merge({ openai: { strictJsonSchema: false } }, request.providerOptions);
}

/** OpenAI's strict mode wants every member required, and no others allowed. */
function isStrict(node: unknown): boolean {
  if (typeof node !== 'object' || node === null) return true;
  const { type, properties = {}, required = [], additionalProperties } = node as JSONSchema7;
  if (type === 'object' && (additionalProperties !== false || Object.keys(properties).length !== required.length))
    return false;
  return Object.values(node).every(isStrict);
}
