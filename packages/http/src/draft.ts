import type { RunEvent, StepPart } from '@bridle/core';
import type { Chunk } from './message.ts';

export type Delta = Extract<RunEvent, { type: 'text-delta' | 'reasoning-delta' | 'tool-input-delta' }>;

/** What the model has sent so far in one attempt at a step. It is in no log yet, and only grows. */
export interface Draft {
  step: number;
  deltas: Delta[];
}

type Shown = { type: 'text' | 'reasoning'; text: string } | { type: 'call'; id: string };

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
        let last = this.#shown.at(-1);
        if (last?.type !== type) {
          last = { type, text: '' };
          yield* this.#begin(last);
          yield { type: `${type}-start`, id: this.#partId() };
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
      return shown.type === 'call'
        ? part?.type === 'call' && part.id === shown.id
        : part?.type === shown.type && 'text' in part && part.text === shown.text;
    });
    if (!matches) {
      yield { type: 'reset-step' };
      return 0;
    }
    yield* this.#endText();
    return this.#shown.length;
  }

  *#begin(part: Shown): Generator<Chunk> {
    yield* this.#endText();
    this.#shown.push(part);
  }

  *#endText(): Generator<Chunk> {
    const last = this.#shown.at(-1);
    if (last && last.type !== 'call') yield { type: `${last.type}-end`, id: this.#partId() };
  }

  #partId(): string {
    return String(this.#shown.length - 1);
  }
}
