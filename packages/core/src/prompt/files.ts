import type { LanguageModelV4FilePart, LanguageModelV4TextPart, SharedV4FileData } from '@ai-sdk/provider';
import { convertUint8ArrayToBase64 } from '@ai-sdk/provider-utils';
import type { ContentPart, StepPart } from '../contracts/entry.ts';
import type { Blobs } from '../contracts/plugin.ts';
import type { Item } from '../log/state.ts';

/** Loaded blobs in base64, by id. */
export type Files = Map<string, string>;

/** The blobs that some items show to the model. */
export function blobsIn(items: readonly Item[]): string[] {
  const ids: string[] = [];
  const collect = (parts: readonly StepPart[]): void => {
    for (const part of parts) if ('blob' in part && part.blob) ids.push(part.blob);
  };
  for (const item of items) {
    if (item.kind !== 'note') collect(item.content);
    if (item.kind !== 'step') continue;
    for (const { result, cleared } of item.calls)
      if (result?.output.type === 'content' && !cleared) collect(result.output.value);
  }
  return ids;
}

export async function loadFiles(ids: readonly string[], blobs: Blobs, files: Files): Promise<void> {
  for (const id of ids) {
    const data = files.has(id) ? undefined : await blobs.get(id);
    if (data) files.set(id, convertUint8ArrayToBase64(data));
  }
}

export function fileData(
  part: { blob?: string; url?: string; reference?: Record<string, string> },
  files: Files,
): SharedV4FileData | undefined {
  if (part.url) return { type: 'url', url: new URL(part.url) };
  if (part.reference) return { type: 'reference', reference: part.reference };
  const data = files.get(part.blob ?? '');
  return data === undefined ? undefined : { type: 'data', data };
}

/** Stored content as a model takes it. Blank text is dropped, and a file that is not in `files` is named instead. */
export function toParts(
  content: readonly ContentPart[],
  files: Files | undefined,
): (LanguageModelV4TextPart | LanguageModelV4FilePart)[] {
  return content.flatMap((part): (LanguageModelV4TextPart | LanguageModelV4FilePart)[] => {
    if (part.type === 'text') return part.text.trim() ? [{ ...part, text: part.text.toWellFormed() }] : [];
    const data = files && fileData(part, files);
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
