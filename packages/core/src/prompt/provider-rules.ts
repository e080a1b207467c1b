import { shortHash } from '../base/ids.ts';
import type { ModelName } from '../contracts/entry.ts';
import type { Settings } from '../contracts/plugin.ts';
import { modelKey } from '../log/state.ts';

/** What an API demands of a request, where its provider package does not see to it. */
export interface Rules {
  /** Call ids that it accepts. Others are replaced by a hash, which every API accepts. */
  callId: RegExp;
  /** `prefix-bound` reasoning is valid only in its epoch. `required` must be on every message with calls. */
  reasoning: 'replay' | 'prefix-bound' | 'required';
  /** Tool results can hold files. Elsewhere the files follow in a user message. */
  filesInResults: boolean;
  /** An assistant message must come between a tool message and a user message. */
  bridge: boolean;
  textBesideCalls: boolean;
  maxTools: number;
  /** How deferred tools are loaded without a change to the prefix. */
  deferral?: 'anthropic' | 'openai';
  marker?: 'anthropic' | 'bedrock';
  /** The provider whose options take a `promptCacheKey`. */
  cacheKey?: 'openai' | 'mistral';
  /** OpenAI is asked to store nothing, so that reasoning comes back encrypted and not as an id that can lapse. */
  stateless?: boolean;
  /** A response format is known to work beside tools. Elsewhere it is sent only with none. */
  formatBesideTools?: boolean;
  /** Gemini without Google's package: every step with calls needs a signature, and schemas are a subset of OpenAPI. */
  bareGemini?: boolean;
}

const DEFAULTS: Rules = {
  callId: /^[\x21-\x7e]{1,40}$/,
  reasoning: 'replay',
  filesInResults: false,
  bridge: false,
  textBesideCalls: true,
  maxTools: Infinity,
};

/** Matched against "provider modelId", so that a model is known behind a gateway too. Later rows win. */
const ROWS: [RegExp, Partial<Rules>][] = [
  [/^(openai|azure)\.| openai\/|[ /](gpt-|o\d)/, { maxTools: 128, callId: /^[\w-]{1,40}$/ }],
  // OpenAI's package is also pointed at other servers, and some refuse a field that they do not know.
  [/^openai\.\w+ (ft:)?(gpt-\d|o\d)|^azure\.|^gateway openai\//, { cacheKey: 'openai', formatBesideTools: true }],
  [/^(openai|azure)\.responses|^gateway openai\//, { callId: /^[\w-]{1,64}$/, filesInResults: true, stateless: true }],
  [/^openai\.responses gpt-(5\.([4-9]|\d\d)|[6-9])(?!.*nano)/, { deferral: 'openai' }],
  [/^(?!google|gateway).*gemini/, { bareGemini: true }],
  [/^(?!.*(instruct|distill)).*(kimi|moonshot|deepseek)/, { reasoning: 'required' }],
  [/kimi|moonshot/, { callId: /^[\x21-\x7e]{1,128}$/ }],
  [/claude|anthropic/, { callId: /^[\w-]{1,40}$/, reasoning: 'prefix-bound', marker: 'anthropic' }],
  [/^\S*anthropic|^gateway anthropic\//, { callId: /^[\w-]{1,64}$/, filesInResults: true }],
  [/^anthropic\.messages claude-[a-z]+-(4-[5-9]|[5-9])(-|$)/, { deferral: 'anthropic', formatBesideTools: true }],
  [/^amazon-bedrock /, { callId: /^[\w-]{1,64}$/ }],
  [/^amazon-bedrock .*claude/, { filesInResults: true, marker: 'bedrock' }],
  // These refuse a cache point, in words that read like a bad key.
  [/^amazon-bedrock .*claude-(instant|v2|3-(haiku|sonnet|opus)|3-5-sonnet-20240620)/, { marker: undefined }],
  [/^amazon-bedrock .*(llama|mistral)/, { bridge: true, textBesideCalls: false }],
  [/(mi[sx]|codes|devs|magis|minis|pix)tral/, { callId: /^[a-zA-Z0-9]{9}$/, bridge: true }],
  [/^mistral\./, { cacheKey: 'mistral' }],
  // The SDK's stand-in models, and Bridle's, take whatever the specification allows.
  [/^(scripted|mock)/, { filesInResults: true }],
];

/** The host's settings can have OpenAI store responses, and turn Bedrock's cache points on or off. */
export function rulesFor(model: ModelName, { providerOptions: options }: Settings = {}): Rules {
  const key = modelKey(model).toLowerCase();
  const rules: Rules = Object.assign(
    {},
    DEFAULTS,
    ...ROWS.filter(([pattern]) => pattern.test(key)).map(([, row]) => row),
  );
  if ((options?.azure?.store ?? options?.openai?.store) === true) rules.stateless = false;
  const cachePoint = options?.bedrock?.cachePoint;
  if (cachePoint !== undefined && key.startsWith('amazon-bedrock')) rules.marker = cachePoint ? 'bedrock' : undefined;
  return rules;
}

/** A tool name that every API accepts. A valid one is left alone. */
export function wireName(name: string): string {
  if (/^[a-zA-Z_][\w-]{0,63}$/.test(name)) return name;
  return `${name
    .replace(/[^\w-]/g, '_')
    .replace(/^(?![a-zA-Z_])/, '_')
    .slice(0, 54)}_${shortHash(name)}`;
}
