import type {
  LanguageModelV4Message,
  LanguageModelV4ToolApprovalResponsePart,
  LanguageModelV4ToolResultOutput,
  LanguageModelV4ToolResultPart,
} from '@ai-sdk/provider';
import { shortHash } from '../base/ids.ts';
import { deepFreeze, isRecord, wellFormed } from '../base/json.ts';
import type { ContentPart, EntryOf } from '../contracts/entry.ts';
import type { Settings } from '../contracts/plugin.ts';
import type { CallState, State, StepState } from '../log/state.ts';
import { estimateTokens, outputTokens, PART_TOKENS } from '../log/tokens.ts';
import { assistantContent, type StepView } from './assistant.ts';
import { shownOutput } from './cleared.ts';
import { isDeferred } from './definitions.ts';
import { sendable, toParts } from './files.ts';
import { count, countContent, type Projection, refusedIn } from './projection.ts';
import { rulesFor, wireName } from './provider-rules.ts';

const NO_OUTPUT = '(no output)';
/** Anthropic keeps an idle container for a little longer than this. */
const CONTAINER_MS = 240_000;

export function emptyProjection(state: State, epoch: EntryOf<'epoch'>, settings?: Settings): Projection {
  const projection: Projection = {
    epoch,
    rules: rulesFor(epoch.model, settings),
    files: new Map(),
    messages: [],
    next: state.summary?.from ?? 0,
    previous: 0,
    tokens: 0,
    estimate: 0,
    certain: 0,
    sent: [],
    accepted: 0,
    callIds: new Set(),
    loadedTools: new Set(),
  };
  if (epoch.system) add(projection, { role: 'system', content: epoch.system });
  const loaded = deepFreeze(epoch.tools).filter((tool) => !isDeferred(tool));
  count(projection, estimateTokens(epoch.system));
  if (loaded.length > 0) count(projection, estimateTokens(JSON.stringify(loaded)), false);
  if (state.summary) addUser(projection, [{ type: 'text', text: state.summary.text }]);
  return projection;
}

/**
 * Turns the state into messages that the epoch's model accepts. The result depends only on the state and the files, so
 * extending an earlier projection of the epoch, at the cost of the new items alone, equals building a new one.
 */
export function project(state: State, projection: Projection): Projection {
  for (let item = state.items[projection.next]; item; item = state.items[++projection.next]) {
    if (item.kind === 'note') addUser(projection, [{ type: 'text', text: noteText(item.text) }]);
    else if (item.kind === 'input')
      addUser(projection, sendable(item.content, projection.files, refusedIn(state, projection, item.seq)));
    else if (item.open > 0) break;
    else addStep(state, projection, item);
  }
  return projection;
}

/** A note can quote a command's output, which must not be able to end it and speak as the user. */
export function noteText(text: string): string {
  return `<harness-note>\n${text.replace(/<(?=\s*\/\s*harness-note)/gi, '&lt;')}\n</harness-note>`;
}

/** Every request of the epoch shares these objects, so none may change them. */
function add({ messages }: Projection, message: LanguageModelV4Message): void {
  messages.push(deepFreeze(message));
}

function addUser(projection: Projection, content: ContentPart[]): void {
  if (projection.rules.bridge && projection.messages.at(-1)?.role === 'tool')
    add(projection, { role: 'assistant', content: [{ type: 'text', text: 'OK.' }] });
  add(projection, { role: 'user', content: toParts(content, projection.files) });
  countContent(projection, content);
}

function addStep(state: State, projection: Projection, step: StepState): void {
  const { model, seq } = projection.epoch;
  const same = step.model.modelId === model.modelId && step.model.provider === model.provider;
  // Signed reasoning with half a character in it can be neither sent nor mended.
  const own =
    same &&
    step.seq > state.strippedAt.reasoning &&
    step.content.every((part) => part.type !== 'reasoning' || part.text.isWellFormed());
  const following = state.items[projection.next + 1];
  const paused =
    step.finishReason === 'pause_turn' && step.calls.length === 0 && (!following || following.kind === 'step');
  const ids = new Map<string, string>();
  for (const call of step.calls) ids.set(call.id, wireId(projection, call));
  const view = {
    step,
    own,
    ids,
    continues: step.calls.length > 0 || paused,
    refused: refusedIn(state, projection, step.seq),
  };

  if (same) projection.accepted = projection.sent.length;
  const content = assistantContent(projection, view);
  projection.previous = projection.messages.length;
  if (content.length > 0) add(projection, { role: 'assistant', content });
  // A provider that runs tools or compacts bills the sum of its passes, which is not the size of the prompt.
  const looped = step.content.some(
    (part) => part.type.startsWith('provider-') || part.providerOptions?.anthropic?.type === 'compaction',
  );
  if (step.seq > seq && step.usage.inputTokens > 0 && !looped) projection.tokens = step.usage.totalTokens;
  const container = own && step.providerMetadata?.anthropic?.container;
  if (isRecord(container))
    projection.container = {
      id: String(container.id),
      until: Math.max(Date.parse(String(container.expiresAt)) || 0, step.at + CONTAINER_MS),
    };
  if (paused && !own) addUser(projection, [{ type: 'text', text: noteText('Go on.') }]);
  if (step.calls.length > 0) addResults(projection, view);
}

function addResults(projection: Projection, { step, own, ids, refused }: StepView): void {
  const moved: ContentPart[] = [];
  const parts = step.content.filter((part) => part.type === 'call');
  const content = step.calls.map(
    (call, index): LanguageModelV4ToolResultPart | LanguageModelV4ToolApprovalResponsePart => {
      const { approvalId, result } = call;
      if (approvalId && own) return { type: 'tool-approval-response', approvalId, approved: result?.status === 'ok' };
      const output = toOutput(projection, call, refused, moved);
      const part: LanguageModelV4ToolResultPart = {
        type: 'tool-result',
        toolCallId: ids.get(call.id) as string,
        toolName: wireName(call.toolName),
        output,
      };
      // As in the AI SDK, a result has its call's metadata, which ties it to the program that made the call.
      const metadata = own && parts[index]?.providerOptions;
      if (metadata && !projection.rules.bareGemini) part.providerOptions = metadata;
      return call.loaded && step.seq > projection.epoch.seq ? { ...part, ...loadInPlace(projection, call) } : part;
    },
  );
  add(projection, { role: 'tool', content });
  if (moved.length > 0)
    addUser(projection, [{ type: 'text', text: noteText('The files in the results above:') }, ...moved]);
}

/** The model's own id where the API accepts it and no earlier call has it. */
function wireId({ rules, callIds }: Projection, call: CallState): string {
  const id = rules.callId.test(call.providerId) && !callIds.has(call.providerId) ? call.providerId : shortHash(call.id);
  callIds.add(id);
  return id;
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
  refused: StepView['refused'],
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
  const content = sendable(output.value, projection.files, refused);
  const parts = toParts(content, projection.files);
  const hasFiles = parts.some((part) => part.type === 'file');
  if (hasFiles && ok && projection.rules.filesInResults) {
    countContent(projection, content);
    return { type: 'content', value: parts };
  }
  if (hasFiles) moved.push(...content.filter((part) => part.type === 'file'));
  const value = parts.map((part) => (part.type === 'text' ? part.text : '[A file, shown below.]')).join('\n');
  count(projection, PART_TOKENS + estimateTokens(value));
  return text(value);
}
