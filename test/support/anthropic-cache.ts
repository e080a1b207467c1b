import { createHash } from 'node:crypto';

const LOOK_BACK_BLOCKS = 20;
const LIFETIME_MS = { '5m': 300_000, '1h': 3_600_000 };
const IMAGE_TOKENS = 1500;

/** Four characters of JSON to a token, and a flat price for an image. No real tokenizer is involved. */
export function countTokens(json: string) {
  let images = 0;
  const rest = json.replace(/"(?:data|bytes)":"[^"]*"|"(?:url|image_url)":"data:[^"]*"/g, () => {
    images++;
    return '';
  });
  return Math.ceil(rest.length / 4) + images * IMAGE_TOKENS;
}

/** A Messages request as the cache sees it: tools, then system, then messages, with the markers set apart. */
export function cacheBlocks(body) {
  const list = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []));
  const block = (place, { cache_control: marker, ...rest }, extra = 0) => {
    const json = JSON.stringify(rest);
    return { json: place + json, tokens: countTokens(json) + extra, marker };
  };
  const tools = body.tools ?? [];
  // A deferred definition stays out of the prompt until a result refers to it.
  const referenced = (part) =>
    (Array.isArray(part.content) ? part.content : [])
      .filter((inner) => inner.type === 'tool_reference')
      .reduce((sum, ref) => sum + countTokens(JSON.stringify(tools.find((t) => t.name === ref.tool_name) ?? '')), 0);
  const settings = JSON.stringify([body.tool_choice, body.thinking, body.output_config?.effort]);
  const blocks = [
    ...tools.filter((tool) => !tool.defer_loading).map((tool) => block('tool', tool)),
    ...list(body.system).map((part) => block('system', part)),
    ...body.messages.flatMap((message, index) =>
      list(message.content).map((part) =>
        block(index === 0 ? settings + message.role : message.role, part, referenced(part)),
      ),
    ),
  ];
  if (body.cache_control) blocks.at(-1).marker ??= body.cache_control;
  return blocks;
}

/**
 * Anthropic's published prompt cache, for any library's Messages requests: an entry is written at each marker whose
 * prefix is long enough, and read from a marker or one of the blocks just before it, on an exact prefix.
 */
export function anthropicCache({ minimumTokens = 1024, now = Date.now } = {}) {
  const entries = new Map();
  const total = { input: 0, read: 0, written: 0 };
  return {
    /** Sums over all requests. `input` includes `read` and `written`. */
    total,
    charge(body) {
      const hash = createHash('sha1').update(body.model);
      let input = 0;
      const prefixes = cacheBlocks(body).map(({ json, tokens, marker }) => {
        input += tokens;
        return { key: hash.update(json).copy().digest('base64'), tokens: input, marker };
      });
      const marked = [...prefixes.entries()].filter(([, { marker, tokens }]) => marker && tokens >= minimumTokens);
      const hit = marked
        .flatMap(([index]) => prefixes.slice(Math.max(0, index + 1 - LOOK_BACK_BLOCKS), index + 1))
        .filter(({ key }) => entries.has(key) && now() < entries.get(key).used + entries.get(key).lifetime)
        .sort((a, b) => b.tokens - a.tokens)[0];
      if (hit) entries.get(hit.key).used = now();
      for (const [, { key, marker }] of marked) {
        entries.set(key, { used: now(), lifetime: LIFETIME_MS[marker.ttl ?? '5m'] });
      }
      const read = hit?.tokens ?? 0;
      const usage = { input, read, written: (marked.at(-1)?.[1].tokens ?? 0) - read };
      for (const key of Object.keys(total)) total[key] += usage[key];
      return usage;
    },
  };
}
