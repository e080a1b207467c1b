import type { SharedV4ProviderMetadata } from '@ai-sdk/provider';
import { convertBase64ToUint8Array, detectMediaType, type ToolResultOutput } from '@ai-sdk/provider-utils';
import { asBridleError, BridleError, messageOf } from '../base/errors.ts';
import { isRecord, sameJson, stringify, toJson, tooDeep } from '../base/json.ts';
import type { CallOutput, ContentPart } from '../contracts/entry.ts';
import type { Blobs } from '../contracts/plugin.ts';
import type { Input } from '../contracts/thread.ts';
import { estimateTokens } from './tokens.ts';

/** Anthropic's limits, the tightest: 5 MB once in base64, and 8,000 pixels a side. */
const MAX_IMAGE_BYTES = 3_750_000;
const MAX_IMAGE_SIDE = 8000;
const MAX_FILE_BYTES = 20_000_000;
const MAX_FILES_IN_RESULT = 20;

type LoosePart = Record<string, unknown>;

/** A part that is one of `stored` is kept as it is. */
export async function storeInput(input: Input, blobs: Blobs, stored: ContentPart[] = []): Promise<ContentPart[]> {
  const given = typeof input === 'string' ? [{ type: 'text', text: input }] : input;
  if (!Array.isArray(given))
    throw new BridleError('invalid-input', 'The input must be a string or an array of text, image and file parts.');
  const content: ContentPart[] = [];
  for (const [index, part] of given.entries()) {
    try {
      content.push(stored.find((each) => sameJson(each, part)) ?? (await storePart(part as LoosePart, blobs, false)));
    } catch (error) {
      throw asBridleError(error, 'invalid-input', `Part ${index + 1} of the input cannot be sent`);
    }
  }
  if (content.some((part) => part.type === 'file' || part.text.trim())) return content;
  throw new BridleError('invalid-input', 'The input is empty. To go on with a thread, call resume().');
}

/** A tool's plain return value as the model is given it. */
export function plainOutput(value: unknown): CallOutput {
  if (typeof value === 'string') return { type: 'text', value };
  const text = stringify(value);
  const json = JSON.parse(text);
  return tooDeep(json) ? { type: 'text', value: text } : { type: 'json', value: json };
}

/** What `toModelOutput` returned, with its files in blobs. A file that a provider would refuse becomes a line of text. */
export async function storeOutput(output: ToolResultOutput, blobs: Blobs): Promise<CallOutput> {
  if (output.type === 'execution-denied') return { type: 'text', value: output.reason ?? 'Denied.' };
  if (output.type !== 'content') return plainOutput(output.value);
  const value: ContentPart[] = [];
  let files = 0;
  for (const part of output.value) {
    try {
      if (part.type !== 'text' && ++files > MAX_FILES_IN_RESULT)
        throw new Error(`a result holds at most ${MAX_FILES_IN_RESULT}`);
      value.push(await storePart(part, blobs, true));
    } catch (error) {
      if (error instanceof BridleError) throw error;
      value.push({ type: 'text', text: `[A file was left out: ${messageOf(error)}.]` });
    }
  }
  return { type: 'content', value };
}

export function outputText(output: CallOutput): string {
  if (output.type === 'text') return output.value;
  if (output.type === 'json') return JSON.stringify(output.value);
  return output.value.map((part) => (part.type === 'text' ? part.text : `[${part.mediaType} file]`)).join('\n');
}

/** Takes each of the shapes in which the AI SDK spells text, an image or a file. */
export async function storePart(part: LoosePart, blobs: Blobs, strict: boolean): Promise<ContentPart> {
  const options = withoutMarkers(part.providerOptions);
  if (typeof part.fileId === 'string')
    throw new Error("its fileId does not say whose it is, so name the provider, as in { openai: 'file-1' }");
  let data = part.image ?? part.data ?? part.url ?? part.providerReference ?? part.fileId;
  const text = part.type === 'text' ? part : data;
  if (isRecord(text) && text.type === 'text' && typeof text.text === 'string')
    return { type: 'text', text: text.text, ...options };
  if (isRecord(data) && typeof data.type === 'string') data = data.data ?? data.url ?? data.reference;

  let mediaType = String(
    part.mediaType ?? (String(part.type).startsWith('image') ? 'image' : 'application/octet-stream'),
  );
  const file = {
    type: 'file' as const,
    ...(typeof part.filename === 'string' && { filename: part.filename }),
    ...options,
  };
  if (data instanceof URL) data = data.href;
  if (typeof data === 'string') {
    const inline = /^data:([^;,]*)[^,]*;base64,/.exec(data);
    if (/^(file|[a-z]):/i.test(data)) throw new Error('its data is a path, so read the file and pass its bytes');
    if (!inline && data.includes(':') && URL.canParse(data)) return { ...file, mediaType, url: data };
    mediaType = inline?.[1] || mediaType;
    try {
      data = convertBase64ToUint8Array(data.slice(inline?.[0].length));
    } catch {
      throw new Error('its data is neither valid base64 nor a URL');
    }
  }
  if (data instanceof ArrayBuffer) data = new Uint8Array(data);
  if (data instanceof Uint8Array) {
    mediaType = await checkFile(data, mediaType, strict);
    const text = await textIn(data, mediaType);
    if (text === undefined && /^text\b/.test(mediaType))
      throw new Error('it is not UTF-8 or UTF-16 text, so save it as UTF-8, or add its charset to its mediaType');
    return { ...file, mediaType, blob: await blobs.put(data), ...(text && { tokens: estimateTokens(text) }) };
  }
  if (isRecord(data)) return { ...file, mediaType, reference: toJson<Record<string, string>>(data) };
  throw new Error('it is not text, an image or a file');
}

/** A file's text, if that is what it holds. Browsers give source files and tables all sorts of types, so the content decides. */
export async function textIn(data: Uint8Array, mediaType: string): Promise<string | undefined> {
  if (/^(image(?!\/svg)|audio)\b|^application\/pdf/.test(mediaType)) return undefined;
  const { legacyHookDecode, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  const text = legacyHookDecode(data, normalizeEncoding(/charset="?([\w-]+)/i.exec(mediaType)?.[1] ?? '') ?? 'utf-8');
  return text.includes('\0') || text.includes('\ufffd') ? undefined : text;
}

/** Returns the file's real type. */
async function checkFile(data: Uint8Array, declared: string, strict: boolean): Promise<string> {
  const image = declared.startsWith('image');
  const limit = image ? MAX_IMAGE_BYTES : MAX_FILE_BYTES;
  if (data.length > limit) throw new Error(`it has ${data.length} bytes and the limit is ${limit}, so make it smaller`);
  if (!image) return declared;
  const real = detectMediaType({ data, topLevelType: 'image' });
  if (strict && !/png|jpeg|gif|webp/.test(real ?? '')) throw new Error('it is not a PNG, JPEG, GIF or WebP image');
  const { imageDimensionsFromData } = await import('image-dimensions');
  const { width = 0, height = 0 } = imageDimensionsFromData(data) ?? {};
  if (Math.max(width, height) > MAX_IMAGE_SIDE) {
    throw new Error(`it is ${width} by ${height} pixels and the limit is ${MAX_IMAGE_SIDE} a side, so make it smaller`);
  }
  return real ?? declared;
}

/** Stored cache markers would add up past a provider's limit, so only the request builder places any. */
function withoutMarkers(options: unknown): { providerOptions?: SharedV4ProviderMetadata } {
  if (!isRecord(options)) return {};
  const text = JSON.stringify(options, (key, value) =>
    /^(cacheControl|cache_control|cachePoint)$/.test(key) ? undefined : value,
  );
  return { providerOptions: JSON.parse(text) };
}
