import type { EntryBody } from '../contracts/entry.ts';
import type { Projection } from '../prompt/project.ts';
import type { Failure } from './failure.ts';

type Repair = Extract<EntryBody, { type: 'repair' }>;

/** An overflow at a smaller size says nothing about the window. */
const SMALLEST_WINDOW = 2000;

/** What to try after a refusal, in order. Each kind is tried once, and only if the request has something that it would change. */
export function repairsFor(
  { kind, message, window: stated }: Failure,
  projection: Projection,
  tried: readonly string[],
  window: number,
): Repair[] {
  const { tokens, messages, hasFiles } = projection;
  const { model } = projection.epoch;
  if (tried.includes(kind)) return [];
  const media: Repair[] =
    hasFiles && !tried.includes('media') ? [{ type: 'repair', kind: 'media', message, model }] : [];
  if (kind === 'media') return media;
  if (kind === 'overflow') {
    // A file can be far larger than its estimate, and then the window is not at fault.
    if (media.length > 0 && tokens < (stated ?? window) / 2) return media;
    // Far below the window that the provider states, it is the room asked for the response that does not fit.
    const refused = stated && tokens < stated / 4 ? stated : Math.floor(tokens * 0.9);
    const contextWindow = Math.min(window, Math.max(SMALLEST_WINDOW, Math.min(stated ?? Infinity, refused)));
    // Files can pass a limit on bytes while their tokens are few.
    return [{ type: 'repair', kind, message, model, contextWindow }, ...media];
  }
  const hasReasoning = messages.some(
    ({ role, content }) =>
      role === 'assistant' && content.some((part) => part.type === 'reasoning' || part.providerOptions),
  );
  return kind === 'reasoning' && hasReasoning ? [{ type: 'repair', kind, message, model }] : [];
}
