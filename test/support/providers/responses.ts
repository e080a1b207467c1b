import { openaiChat, openaiError } from './chat.ts';
import { allParts, imageFromUrl, must, parseArguments } from './conversation.ts';
import { event, halves } from './reply.ts';
import { openaiRules } from './rules.ts';
import { isSealed, seal } from './signatures.ts';

const readContent = (content) =>
  typeof content === 'string'
    ? [{ type: 'text', text: content }]
    : content.map((part) => ('text' in part ? { type: 'text', text: part.text } : imageFromUrl(part.image_url ?? '')));

function readItem(item) {
  switch (item.type) {
    case 'function_call': {
      const call = { type: 'call', id: item.call_id, name: item.name, input: parseArguments(item.arguments) };
      return { role: 'assistant', parts: [call] };
    }
    case 'function_call_output':
      return { role: 'tool', parts: [{ type: 'result', id: item.call_id, content: readContent(item.output) }] };
    case 'additional_tools':
      return { role: 'system', parts: item.tools.map(({ name }) => ({ type: 'reference', name })) };
    case 'reasoning': {
      const text = item.summary.map((part) => part.text).join('');
      return { role: 'assistant', parts: [{ type: 'reasoning', text, signature: item.encrypted_content }] };
    }
    default:
      return { role: item.role === 'developer' ? 'system' : item.role, parts: readContent(item.content ?? []) };
  }
}

// An item's id holds the response that made it, its place there, and `r` if reasoning came just before it.
const itemId = (kind, number, index, afterReasoning) => `${kind}_${number}_${index}${afterReasoning ? 'r' : ''}`;

function checkItems({ body: { input, store }, model }) {
  for (const [index, { id, type, encrypted_content: sealed }] of input.entries()) {
    must(id === undefined || /^[a-zA-Z0-9_-]{1,64}$/.test(id), `Invalid 'input[${index}].id': '${id}'.`);
    must(
      store !== false || (type !== 'item_reference' && (type !== 'reasoning' || sealed)),
      `Item with id '${id}' not found. Items are not persisted when \`store\` is set to false.`,
    );
    must(
      !sealed || isSealed(model, sealed),
      'The encrypted content could not be verified.',
      'invalid_encrypted_content',
    );
    must(type !== 'additional_tools' || /gpt-5\.4/.test(model), `Invalid value: '${type}'.`);
    const [, number, place] = id?.split('_') ?? [];
    must(
      !id?.endsWith('r') || input[index - 1]?.id?.startsWith(`rs_${number}_${Number.parseInt(place, 10) - 1}`),
      `Item '${id}' of type '${type}' was provided without its required 'reasoning' item.`,
    );
    const next = input[index + 1];
    must(
      type !== 'reasoning' || next?.role === 'assistant' || ['function_call', 'reasoning'].includes(next?.type),
      `Item '${id}' of type 'reasoning' was provided without its required following item.`,
    );
  }
}

export const responses = {
  ...openaiChat,
  name: 'openai-responses',
  read(body) {
    const messages = body.input.map(readItem);
    const start = messages.findIndex(({ role }) => role !== 'system');
    return {
      system: messages.slice(0, start).flatMap(({ parts }) => parts),
      tools: (body.tools ?? [])
        .filter(({ type }) => type === 'function')
        .map(({ name, description, parameters, strict }) => ({ name, description, schema: parameters, strict })),
      messages: messages.slice(start),
    };
  },
  check(request) {
    const { conversation, body } = request;
    checkItems(request);
    const open = new Set();
    for (const { type, id } of allParts(conversation)) {
      if (type === 'call') open.add(id);
      if (type === 'result') must(open.delete(id), `No tool call found for function call output with call_id ${id}.`);
    }
    must(open.size === 0, `No tool output found for function call ${[...open]}.`);
    must((body.prompt_cache_key ?? '').length <= 64, "Invalid 'prompt_cache_key': string too long.");
    openaiRules(conversation, { idLength: 64 });
  },
  failure: (kind, size) =>
    kind === 'overflow'
      ? openaiError(
          400,
          'invalid_request_error',
          'context_length_exceeded',
          'Your input exceeds the context window of this model.',
        )
      : openaiChat.failure(kind, size),
  streamError: ({ body }) => event('error', { sequence_number: 99, error: body.error }),
  stream({ parts, finish, usage }, { model, number, body }) {
    const response = { id: `resp_${number}`, created_at: 1, model };
    const content = [event('response.created', { response })];
    for (const [index, { type, id: call_id, name, text }] of parts.entries()) {
      const id = itemId(
        { text: 'msg', reasoning: 'rs', call: 'fc' }[type],
        number,
        index,
        parts[index - 1]?.type === 'reasoning',
      );
      const at = { item_id: id, output_index: index, summary_index: 0, content_index: 0 };
      const encrypted_content = body.include?.includes('reasoning.encrypted_content') ? seal(model, id) : null;
      const [item, done, kind] = {
        text: [{ type: 'message', role: 'assistant' }, { content: [{ type: 'output_text', text }] }, 'output_text'],
        reasoning: [
          { type: 'reasoning', encrypted_content },
          { summary: [{ type: 'summary_text', text }] },
          'reasoning_summary_text',
        ],
        call: [{ type: 'function_call', call_id, name, arguments: '' }, { arguments: text }, 'function_call_arguments'],
      }[type];
      const deltas = halves(text).map((delta) => event(`response.${kind}.delta`, { ...at, delta }));
      const summaryPart = (edge) =>
        type === 'reasoning' ? [event(`response.reasoning_summary_part.${edge}`, at)] : [];
      const status = finish === 'length' && index === parts.length - 1 ? 'incomplete' : 'completed';
      content.push(
        event('response.output_item.added', { output_index: index, item: { ...item, id } }),
        ...summaryPart('added'),
        ...deltas,
        ...summaryPart('done'),
        event('response.output_item.done', { output_index: index, item: { ...item, ...done, id, status } }),
      );
    }
    const cut = finish === 'length';
    const ending = event(cut ? 'response.incomplete' : 'response.completed', {
      response: {
        ...response,
        incomplete_details: cut ? { reason: 'max_output_tokens' } : null,
        usage: { input_tokens: usage.input, output_tokens: usage.output },
      },
    });
    return { content, ending: [ending] };
  },
};
