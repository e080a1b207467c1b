import type { LanguageModelV4Message } from '@ai-sdk/provider';
import { wellFormed } from '../base/json.ts';
import type { StepPart } from '../contracts/entry.ts';
import type { StepState } from '../log/state.ts';
import { partTokens } from '../log/tokens.ts';
import { clip } from './bound-output.ts';
import { shownPart } from './cleared.ts';
import { type FilePart, type Files, fileData, sendable, toParts } from './files.ts';
import { count, type Projection } from './projection.ts';
import { wireName } from './provider-rules.ts';

type AssistantPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number];

/** How much of the work of a provider's tool is kept as text: for another model, and for the one that did it. */
const FOREIGN_RESULT_BYTES = 4000;
const OWN_RESULT_BYTES = 20_000;
/** What Google documents for a call that Gemini did not make. */
const UNSIGNED = { google: { thoughtSignature: 'skip_thought_signature_validator' } };
/** The tools whose work OpenAI's package can send back when OpenAI has not stored it. */
const STATELESS_TOOLS = /^openai\.(web_search(_preview)?|tool_search|programmatic_tool_calling|shell)$/;

/** How one step is shown to the epoch's model. */
export interface StepView {
  step: StepState;
  /** That model wrote it, and may be given its metadata and its provider's calls. */
  own: boolean;
  /** The provider's calls may stay open, since nothing but their continuation follows. */
  continues: boolean;
  /** The id that each call is sent under. */
  ids: Map<string, string>;
  refused(part: FilePart): boolean;
}

/** A step's response as the content of an assistant message. It counts what it adds. */
export function assistantContent(projection: Projection, view: StepView): AssistantPart[] {
  const { epoch, rules, callIds } = projection;
  const { step, own } = view;
  const thinks = own && (step.seq > epoch.seq || rules.reasoning !== 'prefix-bound');
  const content: AssistantPart[] = [];
  for (const stored of step.content) {
    let part = shownPart(stored, step);
    if (part.type.startsWith('reasoning') && !thinks) continue;
    if (part.type === 'reasoning' && part.tags && rules.reasoning !== 'required')
      part = { type: 'text', text: part.tags.join(part.text) };
    if (part.type === 'reasoning' && part.providerOptions?.openai?.reasoningEncryptedContent === null)
      projection.lacksEncryptedReasoning = true;
    if (part.type === 'text' && step.calls.length > 0 && !rules.textBesideCalls) continue;
    if (part.type === 'provider-call') {
      if (!own || !isReplayable(projection, part.toolName) || (!view.continues && !resultOf(step, part.providerId)))
        continue;
      callIds.add(part.providerId);
    }
    // A provider's result can come a step after its call, which may no longer be shown.
    const native = own && (part.type !== 'provider-result' || callIds.has(part.providerId));
    const converted = toAssistantPart(part, native, view, projection.files);
    if (!converted) continue;
    content.push(native && part.providerOptions ? { ...converted, providerOptions: part.providerOptions } : converted);
    if (converted.type.endsWith('file')) projection.sent.push(part as FilePart);
    count(
      projection,
      partTokens(converted.type === 'text' ? converted : part),
      stored.type === 'text' || stored.type === 'call',
    );
  }
  // Reasoning is refused without the item that it led to.
  while (content.at(-1)?.type.startsWith('reasoning')) content.pop();
  if (
    rules.reasoning === 'required' &&
    step.calls.length > 0 &&
    !content.some((part) => part.type === 'reasoning' && part.text)
  )
    content.unshift({ type: 'reasoning', text: '(none)' });
  const firstCall = rules.bareGemini && content.find((part) => part.type === 'tool-call');
  if (firstCall) firstCall.providerOptions ??= UNSIGNED;
  return content;
}

function isReplayable({ rules, epoch }: Projection, toolName: string): boolean {
  return (
    !rules.stateless ||
    epoch.tools.some((tool) => tool.type === 'provider' && tool.name === toolName && STATELESS_TOOLS.test(tool.id))
  );
}

function resultOf({ content }: StepState, id: string): StepPart | undefined {
  return content.find((part) => part.type === 'provider-result' && part.providerId === id);
}

function toAssistantPart(part: StepPart, native: boolean, view: StepView, files: Files): AssistantPart | undefined {
  switch (part.type) {
    case 'text':
      return part.text.trim() ? { type: 'text', text: part.text.toWellFormed() } : undefined;
    case 'call': {
      const call = {
        type: 'tool-call',
        toolCallId: view.ids.get(part.id) as string,
        input: wellFormed(part.input),
      } as const;
      return native && part.approvalId
        ? { ...call, toolName: part.toolName, providerExecuted: true }
        : { ...call, toolName: wireName(part.toolName) };
    }
    case 'reasoning':
      // Signed reasoning goes back exactly as it came.
      return part.providerOptions || part.text.trim() ? { type: 'reasoning', text: part.text } : undefined;
    case 'file':
      return toParts(
        sendable([{ ...part, providerOptions: undefined }], files, (file) => !native || view.refused(file)),
        files,
      )[0];
    case 'reasoning-file': {
      const data = view.refused(part) ? undefined : fileData(part, files);
      return data?.type === 'data' || data?.type === 'url'
        ? { type: part.type, mediaType: part.mediaType, data }
        : undefined;
    }
    case 'custom':
      return native ? { type: 'custom', kind: part.kind } : undefined;
    case 'provider-call':
      return {
        type: 'tool-call',
        toolCallId: part.providerId,
        toolName: part.toolName,
        input: wellFormed(part.input),
        providerExecuted: true,
      };
    case 'provider-result': {
      const { providerId: toolCallId, toolName, result, isError } = part;
      if (!native) return { type: 'text', text: workAsText(part, view).toWellFormed() };
      return {
        type: 'tool-result',
        toolCallId,
        toolName,
        output: { type: isError ? 'error-json' : 'json', value: wellFormed(result) },
      };
    }
  }
}

function workAsText(
  { providerId, toolName, result }: Extract<StepPart, { type: 'provider-result' }>,
  { step, own }: StepView,
): string {
  if (!own) return `[${toolName} returned: ${clip(JSON.stringify(result), FOREIGN_RESULT_BYTES)}]`;
  const call = step.content.find((part) => part.type === 'provider-call' && part.providerId === providerId);
  // A generated image comes as base64, which is of no use as text.
  const show = (value: unknown): string =>
    clip(JSON.stringify(value).replace(/"[\w+/=]{1000,}"/g, '"(data)"'), OWN_RESULT_BYTES);
  return `[${toolName} was given ${show(call && 'input' in call ? call.input : {})} and returned: ${show(result)}]`;
}
