import type { LanguageModelV4Message } from '@ai-sdk/provider';
import type { ContentPart, EntryOf } from '../contracts/entry.ts';
import { modelKey, type State } from '../log/state.ts';
import { contentTokens, PART_TOKENS } from '../log/tokens.ts';
import { type FilePart, type Files, fileKey, filesIn } from './files.ts';
import type { Rules } from './provider-rules.ts';

/** The prompt of one epoch, as far as it has been built. It only grows. */
export interface Projection {
  readonly epoch: EntryOf<'epoch'>;
  readonly rules: Rules;
  readonly files: Files;
  readonly messages: LanguageModelV4Message[];
  /** The index of the first item that is not in `messages`. */
  next: number;
  /** How many messages the previous request had. */
  previous: number;
  /** The provider's last count plus an estimate of what came after. */
  tokens: number;
  /** The same by estimate alone. */
  estimate: number;
  /** The part of the estimate that every server counts: no reasoning, files or work of the provider's own tools. */
  certain: number;
  /** The files that are sent. The model has answered a request that held the first `accepted` of them. */
  readonly sent: FilePart[];
  accepted: number;
  /** What the model's latest steps ask of the next request. */
  container?: { id: string; until: number };
  lacksEncryptedReasoning?: boolean;
  readonly callIds: Set<string>;
  /** The deferred tools that were loaded in place. */
  readonly loadedTools: Set<string>;
}

export function count(projection: Projection, tokens: number, certain = true): void {
  projection.tokens += tokens;
  projection.estimate += tokens;
  if (certain) projection.certain += tokens;
}

/** Counts content, and notes its files. */
export function countContent(projection: Projection, content: readonly ContentPart[]): void {
  count(projection, PART_TOKENS);
  for (const part of content) {
    count(projection, contentTokens([part]), part.type === 'text');
    if (part.type === 'file') projection.sent.push(part);
  }
}

/** Whether the projection's model is no longer sent a file of the item at `seq`. */
export function refusedIn(state: State, { epoch }: Projection, seq: number): (part: FilePart) => boolean {
  return (part) => {
    const refused = state.refusedFiles.get(modelKey(epoch.model));
    return (
      seq <= state.strippedAt.media ||
      (refused !== undefined && seq < refused.seq && refused.files.includes(fileKey(part)))
    );
  };
}

/** The files of the items that are not yet projected. One that is not sent is not read, unless it may be sent as text. */
export function filesToLoad(state: State, projection: Projection): FilePart[] {
  const items = state.items.slice(projection.next);
  if (filesIn(items).length === 0) return [];
  return items.flatMap((item) =>
    filesIn([item]).filter((file) => 'tokens' in file || !refusedIn(state, projection, item.seq)(file)),
  );
}
