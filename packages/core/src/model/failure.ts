import { messageOf } from '../base/errors.ts';
import { isRecord } from '../base/json.ts';

/** A stream that broke, stalled or ended early, which is worth another try unless its cause says otherwise. */
export class BrokenStream extends Error {}

export interface Failure {
  kind: 'transient' | 'auth' | 'quota' | 'refused' | 'overflow' | 'reasoning' | 'media';
  message: string;
  /** How long the server asks for before the next try. */
  waitMs?: number;
  /** It is a rate limit, which may be counted by the minute. */
  throttled?: boolean;
  /** The context window that an overflow names. */
  window?: number;
}

/** A server that asks for a longer wait has run out of quota. */
const MAX_WAIT_MS = 300_000;
const MAX_MESSAGE = 2000;

const OVERFLOW =
  /(prompt|input) (is )?too long|prompt exceeds max length|context length (is|of) only|max_new_tokens` must be <=|longer than the maximum model length|total number of tokens in the prompt|longer than the model'?s context length|maximum allowed input length|token count of \d+ exceeds the limit|greater than the context length|context[_ ]?window[_ ]?exceed|range of input length|configured context size|decoded body exceeds|context size has been exceeded|request_too_large|exceed context limit|context[_ ]length[_ ]exceeded|maximum context length|tokens exceed the configured limit|exceeds the (model's |available )?context (window|size)|input token count.{0,40}exceeds the maximum|too large for model with|maximum prompt length|reduce the length of the messages|exceeded model token limit/i;
const STATED_WINDOW =
  /(\d{4,}) maximum|maximum context length is (\d{4,})|limit of (\d{4,})|allowed \((\d{4,})\)|> (\d{4,})|context (?:size|length) (?:\(|is (?:only )?|of (?:only )?)(\d{4,})|input length of (\d{4,})|should be \[1, (\d{4,})|Max Input Tokens=(\d{4,})/;
const QUOTA =
  /insufficient_quota|exceeded your current quota.{0,200}billing|credit balance|insufficient (balance|credits|funds)|usage limits?\b|billing_error/i;
/** Gemini words every limit as a spent quota, and asks for a short wait even when it is the day's. */
const PER_DAY = /per ?day/i;
const PER_MINUTE = /per ?min/i;
/** OpenAI's 429 for one request that is above the limit for a minute, and so can never pass. */
const ABOVE_RATE = /request too large for/i;
const KEY_LIMIT = /key limit exceeded/i;
/** A 403 that is not about the key: OpenRouter's moderation, and Bedrock's refusal of a cache point. */
const NOT_AUTH = /moderation|was flagged|prompt caching/i;
const FETCH_TIMEOUT = /Headers Timeout|Body Timeout|UND_ERR_(HEADERS|BODY)_TIMEOUT/i;
const FETCH_ADVICE =
  " This is the 300 s limit of Node's fetch, not limits.idleMs. To raise it, give the provider a fetch whose undici dispatcher has a longer headersTimeout and bodyTimeout.";
/** Timeouts and conflicts, Bedrock's failure of a model, Groq's lack of capacity, and a request that was cancelled upstream. */
const PASSING = [408, 409, 424, 498, 499];
const THROTTLED = /rate[ _-]?limit|throttl|too many requests/i;
const AUTH =
  /api[ _-]?key.{0,40}(missing|invalid|not valid)|(invalid|incorrect|missing).{0,10}api[ _-]?key|authentication_error|AuthenticationError|LoadAPIKeyError/i;
/** What only the model that wrote it can take back: its reasoning, and calls to its provider's own tools. After a dash, a word is part of a model's id. */
const REASONING =
  /signature|(?<!-)thinking|encrypted[_ ]content|type 'reasoning'|'reasoning' item|reasoning_content|srvtoolu_|\bcontainer(_id)?\b|approval[_ ]request/i;
const MEDIA =
  /(?<!-)image|multi-?modal|media[ _]?type|mime[ _]?type|\bpdf\b|file[ _](part|url|uri|data|id\b|not found)|download|fetch content|unsupported file|\bdocument\b|provider reference/i;
/** Refusals of a file under another status: Gemini's 403 for an upload that has lapsed, and llama.cpp's 500. */
const MEDIA_IN_DISGUISE = /permission to access the file|image input is not supported/i;

/** Says what can be done about a failed model call. */
export function classify(thrown: unknown, overflowPatterns: readonly RegExp[] = []): Failure {
  const broken = thrown instanceof BrokenStream;
  const source = broken ? (thrown.cause ?? thrown) : thrown;
  const error: Record<string, unknown> = isRecord(source) ? source : {};
  const body = typeof error.responseBody === 'string' ? error.responseBody.slice(0, MAX_MESSAGE) : '';
  const message = messageOf(error.message === '' && body ? body : source).slice(0, MAX_MESSAGE);
  const text = [message, error.name, error.type, error.code, body].join(' ');
  const status = typeof error.statusCode === 'number' && error.statusCode >= 400 ? error.statusCode : undefined;
  const headers = error.responseHeaders ?? (error.cause as typeof error | undefined)?.responseHeaders;
  const daily = status === 429 && PER_DAY.test(text);
  const waitMs = requestedWait(headers, daily ? '' : `${body} ${message}`);

  const spent = waitMs === undefined ? daily || (QUOTA.test(text) && !PER_MINUTE.test(text)) : waitMs > MAX_WAIT_MS;
  if (status === 402 || spent || KEY_LIMIT.test(text)) return { kind: 'quota', message };
  if (ABOVE_RATE.test(text) && PER_MINUTE.test(text)) return { kind: 'overflow', message };
  const { cause } = error as { cause?: Error };
  if (
    [message, cause?.message, (cause?.cause as Error | undefined)?.message].some((each) =>
      FETCH_TIMEOUT.test(String(each)),
    )
  )
    return { kind: 'transient', message: message + FETCH_ADVICE };
  if (status === 429 || (!status && THROTTLED.test(text)))
    return { kind: 'transient', message, waitMs, throttled: true };
  if (status === 413 || [OVERFLOW, ...overflowPatterns].some((pattern) => text.search(pattern) >= 0)) {
    const stated = STATED_WINDOW.exec(message.replace(/(?<=\d),(?=\d{3})/g, ''))
      ?.slice(1)
      .find(Boolean);
    return { kind: 'overflow', message, window: stated ? Number(stated) : undefined };
  }
  if (MEDIA_IN_DISGUISE.test(text)) return { kind: 'media', message };
  if (status === 403 && NOT_AUTH.test(text)) return { kind: 'refused', message };
  if (status === 401 || status === 403 || AUTH.test(text)) return { kind: 'auth', message };
  const refusal = status ? status < 500 && !PASSING.includes(status) : /invalid_(request|prompt)/.test(text);
  if (error.isRetryable === true || (!refusal && (broken || status))) return { kind: 'transient', message, waitMs };
  return { kind: REASONING.test(text) ? 'reasoning' : MEDIA.test(text) ? 'media' : 'refused', message };
}

function requestedWait(headers: unknown, body: string): number | undefined {
  const { 'retry-after-ms': ms, 'retry-after': after } = (isRecord(headers) ? headers : {}) as Record<string, string>;
  // Gemini puts it in the body, and OpenAI, inside a stream, in the message.
  const seconds = after ?? /(?:"retryDelay":\s*"|try again in )([\d.]+) ?s/.exec(body)?.[1];
  const wait = [Number(ms), Number(seconds) * 1000, Date.parse(after ?? '') - Date.now()].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
