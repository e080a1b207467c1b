import type {
  LanguageModelV4FilePart,
  LanguageModelV4Message,
  LanguageModelV4ToolResultOutput,
  LanguageModelV4ToolResultPart,
} from '@ai-sdk/provider';
import { shortHash } from '../base/ids.ts';
import { wellFormed } from '../base/json.ts';
import type { ContentPart, EntryOf, StepPart } from '../contracts/entry.ts';
import { type CallState, type Item, modelKey, type State, type StepState } from '../log/state.ts';
import { clip } from './bound-output.ts';
import { shownOutput, shownPart } from './cleared.ts';
import { isDeferred } from './definitions.ts';
import { type Files, fileData, toParts } from './files.ts';
import { type Rules, rulesFor, wireName } from './provider-rules.ts';
import { contentTokens, estimateTokens, outputTokens, PART_TOKENS, partTokens } from './tokens.ts';

type AssistantPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number];

const NO_OUTPUT = '(no output)';
const FOREIGN_RESULT_BYTES = 4000;
/** What Google documents for a call that Gemini did not make. */
const UNSIGNED = { google: { thoughtSignature: 'skip_thought_signature_validator' } };

/** The prompt of one epoch, as far as it has been built. It only grows. */
export interface Projection {
  readonly epoch: EntryOf<'epoch'>;
  readonly rules: Rules;
  readonly files: Files;
  readonly messages: LanguageModelV4Message[];
  /** The index of the first item that is not in `messages`. */
  next: number;
  /** How many messages the previous request had. */
  previous: number;
  /** The provider's last count plus an estimate of what came after. */
  tokens: number;
  /** The same by estimate alone. */
  estimate: number;
  hasFiles: boolean;
  readonly callIds: Set<string>;
  /** The deferred tools that were loaded in place. */
  readonly loadedTools: Set<string>;
}

export function emptyProjection(state: State, epoch: EntryOf<'epoch'>): Projection {
  const projection: Projection = {
    epoch,
    rules: rulesFor(epoch.model),
    files: new Map(),
    messages: epoch.system ? [{ role: 'system', content: epoch.system }] : [],
    next: state.summary?.from ?? 0,
    previous: 0,
    tokens: 0,
    estimate: 0,
    hasFiles: false,
    callIds: new Set(),
    loadedTools: new Set(),
  };
  const loaded = epoch.tools.filter((tool) => !isDeferred(tool));
  count(projection, estimateTokens(epoch.system) + (loaded.length > 0 ? estimateTokens(JSON.stringify(loaded)) : 0));
  if (state.summary) addUser(projection, [{ type: 'text', text: state.summary.text }], undefined);
  return projection;
}

/**
 * Turns the state into messages that the epoch's model accepts. The result depends only on the state and the files, so
 * extending an earlier projection of the epoch, at the cost of the new items alone, equals building a new one.
 */
export function project(state: State, projection: Projection): Projection {
  for (let item = state.items[projection.next]; item; item = state.items[++projection.next]) {
    if (item.kind === 'step' && item.open > 0) break;
    addItem(state, projection, item);
  }
  return projection;
}

/** A note can quote a command's output, which must not be able to end it and speak as the user. */
export function noteText(text: string): string {
  return `<harness-note>\n${text.replace(/<(?=\s*\/\s*harness-note)/gi, '&lt;')}\n</harness-note>`;
}

function addItem(state: State, projection: Projection, item: Item): void {
  const files = item.seq > state.strippedAt.media ? projection.files : undefined;
  if (item.kind === 'input') addUser(projection, item.content, files);
  else if (item.kind === 'note') addUser(projection, [{ type: 'text', text: noteText(item.text) }], files);
  else addStep(state, projection, item, files);
}

function count(projection: Projection, tokens: number): void {
  projection.tokens += tokens;
  projection.estimate += tokens;
}

function addUser(projection: Projection, stored: ContentPart[], files: Files | undefined): void {
  const { messages, rules } = projection;
  const content = toParts(stored, files);
  if (rules.bridge && messages.at(-1)?.role === 'tool')
    messages.push({ role: 'assistant', content: [{ type: 'text', text: 'OK.' }] });
  messages.push({ role: 'user', content });
  projection.hasFiles ||= content.some((part) => part.type === 'file');
  count(projection, PART_TOKENS + contentTokens(stored));
}

function addStep(state: State, projection: Projection, step: StepState, files: Files | undefined): void {
  const { epoch, rules, messages } = projection;
  const inEpoch = step.seq > epoch.seq;
  const own =
    modelKey(step.model) === modelKey(epoch.model) &&
    step.seq > state.strippedAt.reasoning &&
    // Signed reasoning with half a character in it can be neither sent nor mended.
    step.content.every((part) => part.type !== 'reasoning' || part.text.isWellFormed());
  const thinks = own && (inEpoch || rules.reasoning !== 'prefix-bound');
  const ids = new Map(step.calls.map((call) => [call.id, wireId(projection, call)]));

  const content: AssistantPart[] = [];
  for (const stored of step.content) {
    const part = shownPart(stored, step);
    if (part.type.startsWith('reasoning') && !thinks) continue;
    if (part.type === 'text' && step.calls.length > 0 && !rules.textBesideCalls) continue;
    if (part.type === 'provider-call' && own) {
      if (isAbandoned(part.providerId, step)) continue;
      projection.callIds.add(part.providerId);
    }
    // A provider's result can come a step after its call, which may no longer be shown.
    const native = own && (part.type !== 'provider-result' || projection.callIds.has(part.providerId));
    const converted = toAssistantPart(part, native, ids, files);
    if (!converted) continue;
    content.push(native && part.providerOptions ? { ...converted, providerOptions: part.providerOptions } : converted);
    projection.hasFiles ||= converted.type.endsWith('file');
    count(projection, partTokens(part));
  }
  // Reasoning is refused without the item that it led to.
  while (content.at(-1)?.type.startsWith('reasoning')) content.pop();
  if (
    rules.reasoning === 'required' &&
    step.calls.length > 0 &&
    !content.some((part) => part.type === 'reasoning' && part.text)
  ) {
    content.unshift({ type: 'reasoning', text: '(none)' });
  }
  const firstCall = rules.bareGemini && content.find((part) => part.type === 'tool-call');
  if (firstCall) firstCall.providerOptions ??= UNSIGNED;

  projection.previous = messages.length;
  if (content.length > 0) messages.push({ role: 'assistant', content });
  if (inEpoch && step.usage.inputTokens > 0) projection.tokens = step.usage.totalTokens;
  if (step.calls.length === 0) return;

  const moved: ContentPart[] = [];
  const results = step.calls.map((call): LanguageModelV4ToolResultPart => {
    const [toolCallId, toolName] = [ids.get(call.id) as string, wireName(call.toolName)];
    const output = toOutput(projection, call, files, moved);
    return { type: 'tool-result', toolCallId, toolName, output, ...(inEpoch && loadInPlace(projection, call)) };
  });
  messages.push({ role: 'tool', content: results });
  if (moved.length > 0)
    addUser(projection, [{ type: 'text', text: noteText('The files in the results above:') }, ...moved], files);
}

/** A provider's call may stay open only while the provider waits for the results of ours. */
function isAbandoned(providerId: string, { calls, content }: StepState): boolean {
  return (
    calls.length === 0 && !content.some((part) => part.type === 'provider-result' && part.providerId === providerId)
  );
}

/** The model's own id where the API accepts it and no earlier call has it. */
function wireId({ rules, callIds }: Projection, call: CallState): string {
  const id = rules.callId.test(call.providerId) && !callIds.has(call.providerId) ? call.providerId : shortHash(call.id);
  callIds.add(id);
  return id;
}

function toAssistantPart(
  part: StepPart,
  own: boolean,
  ids: Map<string, string>,
  files: Files | undefined,
): AssistantPart | undefined {
  switch (part.type) {
    case 'text':
      return part.text.trim() ? { type: 'text', text: part.text.toWellFormed() } : undefined;
    case 'call':
      return {
        type: 'tool-call',
        toolCallId: ids.get(part.id) as string,
        toolName: wireName(part.toolName),
        input: wellFormed(part.input),
      };
    case 'reasoning':
      // Signed reasoning goes back exactly as it came.
      return part.providerOptions || part.text.trim() ? { type: 'reasoning', text: part.text } : undefined;
    case 'file':
      return toParts([{ ...part, providerOptions: undefined }], own ? files : undefined)[0];
    case 'reasoning-file': {
      const data = files && fileData(part, files);
      return data?.type === 'data' || data?.type === 'url'
        ? { type: part.type, mediaType: part.mediaType, data }
        : undefined;
    }
    case 'custom':
      return own ? { type: 'custom', kind: part.kind } : undefined;
    case 'provider-call': {
      const { providerId: toolCallId, toolName, input } = part;
      return own
        ? { type: 'tool-call', toolCallId, toolName, input: wellFormed(input), providerExecuted: true }
        : undefined;
    }
    case 'provider-result': {
      const { providerId: toolCallId, toolName, result: value } = part;
      if (own)
        return {
          type: 'tool-result',
          toolCallId,
          toolName,
          output: { type: part.isError ? 'error-json' : 'json', value: wellFormed(value) },
        };
      return { type: 'text', text: `[${toolName} returned: ${clip(JSON.stringify(value), FOREIGN_RESULT_BYTES)}]` };
    }
  }
}

/** What makes the provider load the definitions that a tool search found, at the search's result. */
function loadInPlace(
  projection: Projection,
  { loaded }: CallState,
): Partial<LanguageModelV4ToolResultPart> | undefined {
  if (!loaded || !projection.rules.deferral) return undefined;
  const names = loaded.map(wireName).filter((name) => !projection.loadedTools.has(name));
  const tools = projection.epoch.tools.filter((tool) => isDeferred(tool) && names.includes(tool.name));
  if (tools.length === 0) return undefined;
  for (const name of names) projection.loadedTools.add(name);
  count(projection, estimateTokens(JSON.stringify(tools)));
  if (projection.rules.deferral === 'openai') {
    // The package fills in each definition from the request's tools.
    const additionalTools = tools.map(({ name }) => ({ type: 'function', name, parameters: {} }));
    return { providerOptions: { openai: { additionalTools } } };
  }
  const value = tools.map(({ name }) => ({
    type: 'custom' as const,
    providerOptions: { anthropic: { type: 'tool-reference', toolName: name } },
  }));
  return { output: { type: 'content', value } };
}

function toOutput(
  projection: Projection,
  call: CallState,
  files: Files | undefined,
  moved: ContentPart[],
): LanguageModelV4ToolResultOutput {
  const output = shownOutput(call);
  const ok = call.result?.status === 'ok';
  const text = (value: string): LanguageModelV4ToolResultOutput => ({
    type: ok ? 'text' : 'error-text',
    value: value.trim() ? value.toWellFormed() : NO_OUTPUT,
  });
  if (output.type !== 'content') {
    count(projection, PART_TOKENS + outputTokens(output));
    return output.type === 'text'
      ? text(output.value)
      : { type: ok ? 'json' : 'error-json', value: wellFormed(output.value) };
  }
  const parts = toParts(output.value, files);
  const hasFiles = parts.some((part): part is LanguageModelV4FilePart => part.type === 'file');
  if (hasFiles && ok && projection.rules.filesInResults) {
    count(projection, PART_TOKENS + outputTokens(output));
    projection.hasFiles = true;
    return { type: 'content', value: parts };
  }
  if (hasFiles) moved.push(...output.value.filter((part) => part.type === 'file'));
  const value = parts.map((part) => (part.type === 'text' ? part.text : '[A file, shown below.]')).join('\n');
  count(projection, PART_TOKENS + estimateTokens(value));
  return text(value);
}
