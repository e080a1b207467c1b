import { createHash } from 'node:crypto';

const digest = (...values) => createHash('sha1').update(JSON.stringify(values)).digest('hex').slice(0, 16);

/** An opaque token that only `model` accepts, and only unchanged. */
export const seal = (model, value) => `${value}.${digest(model, String(value))}`;
export const isSealed = (model, token) => token === seal(model, token?.split('.')[0]);

/** The digest of everything before each message, then of the whole. Cache markers do not count. */
export function prefixDigests({ system, tools, messages }) {
  const hash = createHash('sha1');
  const unmarked = (parts) => parts.map(({ marker, ...rest }) => rest);
  const add = (value) => hash.update(JSON.stringify(value)).copy().digest('hex').slice(0, 16);
  return [add([unmarked(system), unmarked(tools)]), ...messages.map(({ role, parts }) => add([role, unmarked(parts)]))];
}

/** Claude's signature covers the model, the words, their place among the turn's thinking, and the prefix. */
export const thinkingSignature = (model, text, ordinal, prefix) => `${digest(model, text, ordinal)}.${prefix}`;
