// Carries a run's live events to other processes, through the store's `broadcast` and `subscribe`. A run sends nothing
// until someone asks. A request says what the asker has, so it also repairs a lost frame and serves a late reader.
import type { Store } from '@bridle/core';
import type { Activity, Delta, Draft, LiveEvent } from './live-events.ts';

const BATCH_MS = 30;
/** A reader repeats its request this often, and a run stops sending after three times as long. */
const REQUEST_MS = 5_000;
const MAX_BATCHED_ACTIVITY = 200;

/** Two releases may run side by side, so these shapes only grow, and a reader skips a type that it does not know. */
type Frame =
  | { type: 'request'; draftId?: string; has: number }
  | { type: 'draft'; draftId: string; step: number; from: number; deltas: Delta[] }
  | { type: 'activity'; activity: Activity[] };

/** The run's end of the relay. */
export class Publisher {
  readonly #store: Store;
  readonly #threadId: string;
  readonly #unsubscribe: (() => void) | undefined;
  #draft: (Draft & { id?: string }) | undefined;
  /** How many of the draft's deltas were sent. Those never change, and later ones are merged. */
  #sent = 0;
  #activity: Activity[] = [];
  #wantedUntil = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(store: Store, threadId: string) {
    this.#store = store;
    this.#threadId = threadId;
    this.#unsubscribe = store.subscribe?.(threadId, (message) => this.#receive(JSON.parse(message)));
  }

  add(event: LiveEvent): void {
    if (!this.#unsubscribe) return;
    const wanted = Date.now() < this.#wantedUntil;
    if (event.type === 'attempt') {
      const retried = event.step === this.#draft?.step && this.#sent > 0;
      this.#draft = { step: event.step, deltas: [] };
      this.#sent = 0;
      if (retried) this.#sendDraft(0);
      return;
    }
    if (event.type === 'delta') {
      if (this.#draft) append(this.#draft.deltas, event.delta, this.#sent);
    } else if (wanted) {
      if (event.activity.type === 'text-delta') append(this.#activity, event.activity, 0);
      else this.#activity.push(event.activity);
      if (this.#activity.length > MAX_BATCHED_ACTIVITY) this.#activity.shift();
    }
    if (wanted) this.#timer ??= setTimeout(() => this.#flush(), BATCH_MS);
  }

  /** What is left unsent is in the log by now, or out of date. */
  close(): void {
    clearTimeout(this.#timer);
    this.#unsubscribe?.();
  }

  #receive(frame: Frame): void {
    if (frame.type !== 'request') return;
    this.#wantedUntil = Date.now() + 3 * REQUEST_MS;
    const has = frame.draftId === this.#draft?.id ? frame.has : 0;
    if (this.#draft && has < this.#draft.deltas.length) this.#sendDraft(Math.min(has, this.#sent));
  }

  #flush(): void {
    this.#timer = undefined;
    if (this.#draft && this.#sent < this.#draft.deltas.length) this.#sendDraft(this.#sent);
    if (this.#activity.length > 0) send(this.#store, this.#threadId, { type: 'activity', activity: this.#activity });
    this.#activity = [];
  }

  #sendDraft(from: number): void {
    const draft = this.#draft;
    if (!draft) return;
    draft.id ??= crypto.randomUUID();
    this.#sent = draft.deltas.length;
    const frame: Frame = { type: 'draft', draftId: draft.id, step: draft.step, from, deltas: draft.deltas.slice(from) };
    send(this.#store, this.#threadId, frame);
  }
}

/** What a subscriber tells its reader. */
export interface Listener {
  /** `begun` says that the draft is a new one, so the log has probably grown too. */
  draft(begun: boolean): void;
  activity(activity: Activity): void;
}

/** A reader's end of the relay, for one run. */
export class Subscriber {
  readonly #store: Store;
  readonly #threadId: string;
  readonly #listener: Listener;
  readonly #unsubscribe: (() => void) | undefined;
  readonly #timer: ReturnType<typeof setInterval>;
  #draft: (Draft & { id: string }) | undefined;
  #repairing = false;

  constructor(store: Store, threadId: string, listener: Listener) {
    this.#store = store;
    this.#threadId = threadId;
    this.#listener = listener;
    this.#unsubscribe = store.subscribe?.(threadId, (message) => this.#receive(JSON.parse(message)));
    this.#timer = setInterval(() => this.#request(), REQUEST_MS);
    this.#request();
  }

  get draft(): Draft | undefined {
    return this.#draft;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#unsubscribe?.();
  }

  #request(): void {
    const frame: Frame = { type: 'request', draftId: this.#draft?.id, has: this.#draft?.deltas.length ?? 0 };
    send(this.#store, this.#threadId, frame);
  }

  #receive(frame: Frame): void {
    if (frame.type === 'activity') for (const activity of frame.activity) this.#listener.activity(activity);
    if (frame.type !== 'draft') return;
    const { draftId: id, step, from, deltas } = frame;
    const draft = this.#draft?.id === id ? this.#draft : { id, step, deltas: [] };
    if (from > draft.deltas.length) {
      if (!this.#repairing) this.#request();
      this.#repairing = true;
      return;
    }
    for (const delta of deltas.slice(draft.deltas.length - from)) draft.deltas.push(delta);
    const begun = draft !== this.#draft;
    this.#draft = draft;
    this.#repairing = false;
    this.#listener.draft(begun);
  }
}

function send(store: Store, threadId: string, frame: Frame): void {
  store.broadcast?.(threadId, JSON.stringify(frame));
}

/** Joins text to the last item, if that comes after the first `frozen` and differs in nothing else. */
function append<Item extends object>(items: Item[], item: Item & { text: string }, frozen: number): void {
  const last = items.length > frozen ? items.at(-1) : undefined;
  if (last && 'text' in last && sameButForText(last, item)) last.text += item.text;
  else items.push({ ...item });
}

function sameButForText(a: object, b: object): boolean {
  return JSON.stringify({ ...a, text: '' }) === JSON.stringify({ ...b, text: '' });
}
