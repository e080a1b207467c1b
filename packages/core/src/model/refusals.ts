import type { EntryBody } from '../contracts/entry.ts';
import { modelKey, type State } from '../log/state.ts';
import { type FilePart, fileKey } from '../prompt/files.ts';
import type { Projection } from '../prompt/projection.ts';
import type { Failure } from './failure.ts';

type Repair = Extract<EntryBody, { type: 'repair' }>;

/** An overflow at a smaller size says nothing about the window. */
const SMALLEST_WINDOW = 2000;
/** How many files are each left out alone, to find the one that is refused. */
const MAX_SUSPECTS = 6;

/** What to try after a refusal, in order, while it keeps coming. It has only what would change the request. */
export function repairsFor(failure: Failure, projection: Projection, state: State, window: number): Repair[] {
  const { kind, message, window: stated } = failure;
  const { tokens, messages, sent } = projection;
  const { model } = projection.epoch;
  const refused = state.refusedFiles.get(modelKey(model))?.files ?? [];
  const without = (files: FilePart[]): Repair => ({
    type: 'repair',
    kind: 'media',
    message,
    model,
    files: [...new Set([...refused, ...files.map(fileKey)])],
  });
  if (kind === 'media') return suspects(message, projection).map(without);
  if (kind === 'overflow') {
    const media = sent.length > 0 ? [without(sent)] : [];
    // Far below the window that the provider states, it is the room asked for the response that does not fit.
    const size = stated && tokens < stated / 4 ? stated : Math.floor(tokens * 0.9);
    const lower: Repair = {
      type: 'repair',
      kind,
      message,
      model,
      contextWindow: Math.min(window, Math.max(SMALLEST_WINDOW, Math.min(stated ?? Infinity, size))),
    };
    // A file can be far larger than its estimate, or pass a limit on bytes, and then the window is not at fault.
    return tokens < (stated ?? window) / 2 ? [...media, lower] : [lower, ...media];
  }
  const hasReasoning = messages.some(
    ({ role, content }) =>
      role === 'assistant' && content.some((part) => part.type === 'reasoning' || part.providerOptions),
  );
  return kind === 'reasoning' && hasReasoning ? [{ type: 'repair', kind, message, model }] : [];
}

/** Sets of files that may be what was refused, the smallest and likeliest first. */
function suspects(message: string, { sent, accepted }: Projection): FilePart[][] {
  const narrow = (files: FilePart[], test: (file: FilePart) => unknown): FilePart[] =>
    files.some(test) ? files.filter(test) : files;
  const words = message.toLowerCase();
  let likely = narrow(sent, ({ mediaType }) =>
    mediaType.split(/[/;]/).some((word) => word.length > 2 && words.includes(word)),
  );
  likely = narrow(likely, ({ mediaType }) => words.includes(mediaType));
  if (/\burls?\b|download/.test(words)) likely = narrow(likely, ({ url }) => url);
  const newest = narrow(likely, (file) => sent.indexOf(file) >= accepted);
  // Where a whole kind is not supported, or there are too many, there is no one culprit to look for.
  const singly = /not support|many/.test(words)
    ? []
    : newest
        .toReversed()
        .slice(0, MAX_SUSPECTS)
        .map((file) => [file]);
  const sets = [...singly, newest, likely, sent].filter((files) => files.length > 0);
  return [...new Map(sets.map((files) => [files.map(fileKey).join(), files])).values()];
}
