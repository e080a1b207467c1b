import type { StepPart } from '@bridle/core';
import { isDeepEqualData, type ProviderMetadata } from 'ai';
import type { Draft } from 'bridle-internal';
import type { Chunk } from './message.ts';

type Prose = Extract<StepPart, { type: 'text' | 'reasoning' }>;
type Shown = Prose | { type: 'call'; id: string };

/** Text carries its citations and the provider's marks, such as OpenAI's `phase`. Reasoning's are signatures. */
export function textEnd(part: Prose, id: string): Chunk {
  if (part.type === 'reasoning') return { type: 'reasoning-end', id };
  return { type: 'text-end', id, providerMetadata: part.providerOptions, citations: part.citations };
}

/** Shows a draft to one client, and later squares what was shown with the step that was stored. */
export class DraftView {
  readonly draft: Draft;
  readonly #shown: Shown[] = [];
  readonly #calls = new Set<string>();
  #next = 0;

  constructor(draft: Draft) {
    this.draft = draft;
  }

  /** The deltas that this client has not had. */
  *advance(): Generator<Chunk> {
    for (const delta of this.draft.deltas.slice(this.#next)) {
      this.#next += 1;
      if (delta.type === 'tool-input-delta') {
        const { callId: toolCallId, toolName, text } = delta;
        if (!this.#calls.has(toolCallId)) {
          yield* this.#begin({ type: 'call', id: toolCallId });
          this.#calls.add(toolCallId);
          yield { type: 'tool-input-start', toolCallId, toolName };
        }
        yield { type: 'tool-input-delta', toolCallId, inputTextDelta: text };
      } else if (delta.text !== '') {
        const type = delta.type === 'text-delta' ? 'text' : 'reasoning';
        const marks: ProviderMetadata | undefined = delta.type === 'text-delta' ? delta.providerMetadata : undefined;
        const previous = this.#shown.at(-1);
        let last = previous?.type === type ? (previous as Prose) : undefined;
        // Other marks begin another part, which keeps commentary apart from the answer.
        if (!last || (marks && !isDeepEqualData(marks, last.providerOptions))) {
          last = { type, text: '', providerOptions: marks } as Prose;
          yield* this.#begin(last);
          yield { type: `${type}-start`, id: this.#partId(), providerMetadata: marks };
        }
        last.text += delta.text;
        yield { type: delta.type, id: this.#partId(), delta: delta.text };
      }
    }
  }

  /** Ends the view. Returns how many of the stored parts the client now has in place; on any mismatch, none. */
  *settle(stored: StepPart[]): Generator<Chunk, number> {
    yield* this.advance();
    const matches = this.#shown.every((shown, index) => {
      const part = stored[index];
      if (shown.type === 'call') return part?.type === 'call' && part.id === shown.id;
      if (part?.type !== shown.type || part.text !== shown.text) return false;
      // Only the last part is still open, and can be given what the stored one has gained.
      return shown === this.#shown.at(-1) || JSON.stringify(textEnd(part, '')) === JSON.stringify(textEnd(shown, ''));
    });
    if (!matches) {
      yield { type: 'reset-step' };
      return 0;
    }
    yield* this.#endText(stored[this.#shown.length - 1]);
    return this.#shown.length;
  }

  *#begin(part: Shown): Generator<Chunk> {
    yield* this.#endText(this.#shown.at(-1));
    this.#shown.push(part);
  }

  *#endText(last: Shown | StepPart | undefined): Generator<Chunk> {
    if (last?.type === 'text' || last?.type === 'reasoning') yield textEnd(last, this.#partId());
  }

  #partId(): string {
    return String(this.#shown.length - 1);
  }
}
