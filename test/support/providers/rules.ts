// What each family of models demands of a conversation, whichever API carries it.
import { allParts, must, partsOf } from './conversation.ts';
import { isSealed, prefixDigests, thinkingSignature } from './signatures.ts';

const NAME = /^[a-zA-Z0-9_-]{1,64}$/;
const MAGIC = { 'image/png': 'iVBORw0K', 'image/jpeg': '/9j/', 'image/gif': 'R0lGOD', 'image/webp': 'UklGR' };
const MANY_IMAGES = 20;
const JSON_TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const everyOf = (conversation, type) => allParts(conversation).filter((part) => part.type === type);
const ids = (parts) => parts.map(({ id }) => id);

function* schemasIn(schema) {
  if (!isObject(schema)) return;
  yield schema;
  for (const key of ['properties', '$defs', 'definitions', 'patternProperties']) {
    for (const inner of Object.values(schema[key] ?? {})) yield* schemasIn(inner);
  }
  for (const key of ['items', 'prefixItems', 'additionalProperties', 'anyOf', 'oneOf', 'allOf', 'not']) {
    for (const inner of [schema[key]].flat()) yield* schemasIn(inner);
  }
}

function names(conversation, pattern) {
  const declared = conversation.tools.map(({ name }) => name);
  must(new Set(declared).size === declared.length, 'tools: Tool names must be unique.');
  for (const name of [...declared, ...everyOf(conversation, 'call').map((call) => call.name)]) {
    must(pattern.test(name), `Invalid tool name '${name}': it should match pattern '${pattern.source}'`);
  }
}

function callIds(conversation, pattern) {
  const all = ids(everyOf(conversation, 'call'));
  for (const id of all) must(pattern.test(id), `Invalid call id '${id}': it should match pattern '${pattern.source}'`);
  must(new Set(all).size === all.length, 'Call ids must be unique');
}

function schemas({ tools }, { items = true, rootUnion = false } = {}) {
  for (const { name, schema } of tools) {
    const invalid = `Invalid schema for function '${name}':`;
    must(rootUnion || !(schema.anyOf || schema.oneOf || schema.allOf), `${invalid} no union at the top level`);
    must(schema.type === 'object', `${invalid} the top level must have type 'object'`);
    for (const node of schemasIn(schema)) {
      must(!items || ![node.type].flat().includes('array') || node.items, `${invalid} array schema missing items`);
    }
  }
}

function noBlanks(conversation) {
  for (const [index, { parts }] of conversation.messages.entries()) {
    must(parts.length > 0, `messages.${index}: all messages must have non-empty content`);
  }
  for (const { text } of everyOf(conversation, 'text')) {
    must(text.trim(), 'text content blocks must contain non-whitespace text');
  }
}

/** For APIs whose results travel in the user turn after the calls. */
function pairedTurns({ messages }) {
  for (let index = 0; index <= messages.length; index++) {
    const calls = ids(partsOf(messages[index - 1], 'call'));
    const results = ids(partsOf(messages[index], 'result'));
    for (const id of calls) must(results.includes(id), `messages.${index}: call ${id} has no result immediately after`);
    must(results.length === calls.length, `messages.${index}: a result has no call in the previous message`);
    const leading = messages[index]?.parts.slice(0, results.length) ?? [];
    must(
      leading.every(({ type }) => type === 'result'),
      `messages.${index}: results must come before any other content`,
    );
  }
}

/** For APIs with a tool role. */
export function pairedToolMessages({ messages }) {
  let open = [];
  for (const message of [...messages, { role: 'end' }]) {
    if (message.role === 'tool') {
      const [{ id }] = message.parts;
      must(open.includes(id), "messages with role 'tool' must be a response to a preceding message with 'tool_calls'");
      open = open.toSpliced(open.indexOf(id), 1);
    } else {
      must(open.length === 0, `These tool_call_ids did not have response messages: ${open}`);
      open = ids(partsOf(message, 'call'));
    }
  }
}

function images(conversation) {
  for (const { mediaType, base64 } of everyOf(conversation, 'image')) {
    must(base64.startsWith(MAGIC[mediaType] ?? '-'), `Image does not match the provided media type ${mediaType}`);
  }
}

function claudeImages(conversation) {
  const all = everyOf(conversation, 'image');
  must(all.length <= 100, 'too many images: at most 100 may be sent');
  for (const { mediaType, base64 } of all) {
    must(base64.length <= 5_242_880, `image exceeds 5 MB maximum: ${base64.length} bytes > 5242880 bytes`);
    if (mediaType !== 'image/png') continue;
    const header = Buffer.from(base64.slice(0, 32), 'base64');
    const side = Math.max(header.readUInt32BE(16), header.readUInt32BE(20));
    const tooLarge = 'At least one of the image dimensions exceed max allowed size';
    must(side <= 8000, `${tooLarge}: 8000 pixels`);
    must(side <= 2000 || all.length <= MANY_IMAGES, `${tooLarge} for many-image requests: 2000 pixels`);
  }
}

function claudeThinking(conversation, model) {
  if (everyOf(conversation, 'reasoning').length === 0) return;
  const prefixes = prefixDigests(conversation);
  for (const [index, message] of conversation.messages.entries()) {
    for (const [ordinal, { text, signature = '' }] of partsOf(message, 'reasoning').entries()) {
      const invalid = `messages.${index}.content: Invalid \`signature\` in \`thinking\` block`;
      must(signature.startsWith(thinkingSignature(model, text, ordinal, '')), invalid);
      must(signature.endsWith(`.${prefixes[index]}`), `${invalid}. The block is bound to a different conversation.`);
    }
  }
}

function claudeMarkers(conversation, automatic) {
  const marked = [...conversation.tools, ...allParts(conversation), { marker: automatic }].filter((p) => p.marker);
  must(marked.length <= 4, `A maximum of 4 blocks with cache_control may be provided. Found ${marked.length}.`);
  for (const [index, { marker, type, deferred }] of marked.entries()) {
    must(type !== 'reasoning' && !deferred, 'cache_control cannot be set on this block');
    must(
      marker.ttl !== '1h' || index === 0 || marked[index - 1].marker.ttl === '1h',
      "a ttl='1h' cache_control block must not come after a ttl='5m' cache_control block",
    );
  }
}

export function claudeRules(conversation, model, { automaticMarker = undefined, signed = true, paused = false } = {}) {
  const { messages, tools } = conversation;
  must(messages[0]?.role === 'user', 'messages: the first message must use the "user" role');
  must(paused || messages.at(-1).role === 'user', 'This model does not support assistant message prefill.');
  must(!messages.some(({ role }) => role === 'system'), 'messages: Unexpected role "system".');
  noBlanks(conversation);
  pairedTurns(conversation);
  callIds(conversation, /^[a-zA-Z0-9_-]+$/);
  names(conversation, NAME);
  schemas(conversation, { items: false });
  for (const { input } of everyOf(conversation, 'call')) must(isObject(input), 'tool_use.input: must be an object');
  must(tools.length === 0 || tools.some(({ deferred }) => !deferred), 'At least one tool must not be deferred.');
  for (const { name } of everyOf(conversation, 'reference')) {
    must(
      tools.some((tool) => tool.name === name),
      `Tool reference '${name}' not found in available tools`,
    );
  }
  for (const { content } of everyOf(conversation, 'result')) {
    const references = content.filter(({ type }) => type === 'reference').length;
    must([0, content.length].includes(references), 'Tool references cannot be mixed with other content');
  }
  images(conversation);
  claudeImages(conversation);
  claudeMarkers(conversation, automaticMarker);
  if (signed) claudeThinking(conversation, model);
}

export function bedrockRules(conversation) {
  const { messages, tools } = conversation;
  for (const [index, { role }] of messages.entries()) {
    must(role === (index % 2 ? 'assistant' : 'user'), 'A conversation must start with a user message and alternate.');
  }
  must(
    tools.length > 0 || everyOf(conversation, 'call').length === 0,
    'The toolConfig field must be defined when using toolUse and toolResult content blocks.',
  );
  for (const { content } of everyOf(conversation, 'result')) must(content.length > 0, 'toolResult content is empty');
  noBlanks(conversation);
  pairedTurns(conversation);
  callIds(conversation, NAME);
  names(conversation, NAME);
  images(conversation);
}

export function openaiRules(conversation, { idLength }) {
  const { tools } = conversation;
  must(tools.length <= 128, `Invalid 'tools': array too long. Expected at most 128, but got ${tools.length}.`);
  callIds(conversation, new RegExp(`^.{1,${idLength}}$`, 's'));
  names(conversation, NAME);
  schemas(conversation);
  images(conversation);
  for (const { name, schema } of tools.filter(({ strict }) => strict)) {
    for (const node of schemasIn(schema)) {
      if (node.type !== 'object') continue;
      const complete = Object.keys(node.properties ?? {}).every((key) => node.required?.includes(key));
      must(complete && node.additionalProperties === false, `Invalid schema for function '${name}' in strict mode`);
    }
  }
}

export function mistralRules(conversation) {
  const { messages, tools } = conversation;
  pairedToolMessages(conversation);
  for (const [index, { role, parts }] of messages.entries()) {
    const before = messages[index - 1]?.role;
    const unexpected = `Unexpected role '${role}' after role '${before}'`;
    must(before !== 'tool' || role === 'tool' || role === 'assistant', unexpected);
    must(role !== 'system' || !['assistant', 'tool'].includes(before), unexpected);
    must(parts.length > 0, 'Assistant message must have either content or tool_calls, but not none.');
  }
  must(messages.at(-1).role !== 'assistant', 'Expected last role User or Tool for serving but got assistant');
  callIds(conversation, /^[a-zA-Z0-9]{9}$/);
  names(conversation, NAME);
  images(conversation);
  for (const { name, schema } of tools) {
    for (const { type = [], required = [] } of schemasIn(schema)) {
      const valid = Array.isArray(required) && [type].flat().every((one) => JSON_TYPES.includes(one));
      must(valid, `Invalid tool schema for '${name}': not valid draft 7`);
    }
  }
}

/** `classicSchemas`: the tools arrive in the `parameters` field, which takes a subset of OpenAPI. */
export function geminiRules(conversation, model, { classicSchemas }) {
  const { messages, tools } = conversation;
  must(messages.at(-1)?.role === 'user', 'Please ensure that requests end with a user role or a function response.');
  const turnStart = messages.findLastIndex((message) => message.role === 'user' && !partsOf(message, 'result').length);
  for (const [index, message] of messages.entries()) {
    const [calls, before] = [partsOf(message, 'call'), messages[index - 1]];
    const asked = partsOf(before, 'call').length;
    must(message.role !== 'system', 'System instructions are only allowed at the start.');
    must(message.parts.length > 0, `contents[${index}].parts must not be empty.`);
    must(
      calls.length === 0 || before?.role === 'user',
      'Please ensure that function call turn comes immediately after a user turn or after a function response turn.',
    );
    must(
      partsOf(message, 'result').length === asked && (asked === 0 || message.parts.length === asked),
      'Please ensure that the number of function response parts is equal to the number of function call parts.',
    );
    for (const { text, signature } of partsOf(message, 'text')) must(text || signature, 'A text part is empty.');
    for (const { input } of calls) must(isObject(input), "Invalid value at 'function_call.args'");
    for (const { signature } of message.parts) {
      const accepted = !signature || signature === 'skip_thought_signature_validator' || isSealed(model, signature);
      must(accepted, 'Corrupted thought signature.');
    }
    must(
      !/gemini-3/.test(model) || index < turnStart || calls.length === 0 || calls[0].signature,
      'Function call is missing a thought_signature in functionCall parts.',
    );
  }
  names(conversation, /^[a-zA-Z_][a-zA-Z0-9_.:-]{0,63}$/);
  schemas(conversation);
  images(conversation);
  for (const { name, schema } of classicSchemas ? tools : []) {
    for (const node of schemasIn(schema)) {
      const strings = (node.enum ?? []).every((value) => typeof value === 'string');
      must(
        strings && !('const' in node) && !('$ref' in node) && !Array.isArray(node.type),
        `Invalid JSON payload received at the parameters of '${name}': ${JSON.stringify(node)}`,
      );
    }
  }
}

export function kimiThinkingRules(conversation) {
  for (const [index, message] of conversation.messages.entries()) {
    must(
      partsOf(message, 'call').length === 0 || partsOf(message, 'reasoning').length > 0,
      `thinking is enabled but reasoning_content is missing in assistant tool call message at index ${index}`,
    );
  }
}
