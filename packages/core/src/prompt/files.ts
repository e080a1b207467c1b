import type { LanguageModelV4FilePart, LanguageModelV4TextPart, SharedV4FileData } from '@ai-sdk/provider';
import { convertUint8ArrayToBase64 } from '@ai-sdk/provider-utils';
import type { ContentPart, StepPart } from '../contracts/entry.ts';
import type { Blobs } from '../contracts/plugin.ts';
import { textIn } from '../log/content.ts';
import type { Item } from '../log/state.ts';

/** Loaded blobs by id, in base64 and, where they are text, as that. */
export type Files = Map<string, { base64: string; text?: string }>;
export type FilePart = Extract<StepPart, { type: 'file' | 'reasoning-file' }>;

/** The files that some items show to the model. */
export function filesIn(items: readonly Item[]): FilePart[] {
  const files: FilePart[] = [];
  const collect = (parts: readonly StepPart[]): void => {
    for (const part of parts) if (part.type === 'file' || part.type === 'reasoning-file') files.push(part);
  };
  for (const item of items) {
    if (item.kind !== 'note') collect(item.content);
    if (item.kind !== 'step') continue;
    for (const { result, cleared } of item.calls)
      if (result?.output.type === 'content' && !cleared) collect(result.output.value);
  }
  return files;
}

export async function loadFiles(parts: readonly FilePart[], blobs: Blobs, files: Files): Promise<void> {
  for (const { blob: id, mediaType } of parts) {
    const data = id && !files.has(id) && (await blobs.get(id));
    if (data) files.set(id, { base64: convertUint8ArrayToBase64(data), text: await textIn(data, mediaType) });
  }
}

/** What a `repair` entry calls a file. */
export function fileKey(part: FilePart): string {
  return part.blob ?? part.url ?? JSON.stringify('reference' in part ? part.reference : null);
}

/**
 * Content as one model is sent it. A file that is text becomes text, which every model takes, unless it has options for
 * the provider. One that `refused` picks becomes a line that names it.
 */
export function sendable(
  content: readonly ContentPart[],
  files: Files,
  refused: (part: FilePart) => boolean,
): ContentPart[] {
  return content.map((part): ContentPart => {
    if (part.type === 'text') return part;
    const { mediaType, filename, url, blob = '' } = part;
    const text = part.providerOptions && !refused(part) ? undefined : files.get(blob)?.text;
    const name = JSON.stringify(filename ?? mediaType);
    if (text !== undefined)
      return { type: 'text', text: `<file name=${name}>\n${text.replace(/<(?=\/file>)/gi, '&lt;')}\n</file>` };
    if (!refused(part)) return part;
    const where = url ? ` It is at ${url}` : '';
    return {
      type: 'text',
      text: `[A file (${mediaType}${filename ? `, ${name}` : ''}) was here. It cannot be shown to you.${where}]`,
    };
  });
}

export function fileData(
  part: { blob?: string; url?: string; reference?: Record<string, string> },
  files: Files,
): SharedV4FileData | undefined {
  if (part.url) return { type: 'url', url: new URL(part.url) };
  if (part.reference) return { type: 'reference', reference: part.reference };
  const data = files.get(part.blob ?? '')?.base64;
  return data === undefined ? undefined : { type: 'data', data };
}

/** Stored content as a model takes it. Blank text is dropped, and a file that is not in `files` is named instead. */
export function toParts(
  content: readonly ContentPart[],
  files: Files,
): (LanguageModelV4TextPart | LanguageModelV4FilePart)[] {
  return content.flatMap((part): (LanguageModelV4TextPart | LanguageModelV4FilePart)[] => {
    if (part.type === 'text') return part.text.trim() ? [{ ...part, text: part.text.toWellFormed() }] : [];
    const data = fileData(part, files);
    const { mediaType, filename, providerOptions } = part;
    if (!data)
      return [{ type: 'text', text: `[A file (${mediaType.toWellFormed()}) was here. It cannot be shown to you.]` }];
    return [
      {
        type: 'file',
        mediaType,
        data,
        ...(filename && { filename: filename.toWellFormed() }),
        ...(providerOptions && { providerOptions }),
      },
    ];
  });
}
