import type { Agent, Entry, ModelName, Usage } from '@bridle/core';
import type { ModelInfo } from '../setup/catalog.ts';
import { callSubject, outputText } from '../text/calls.ts';
import { oneLine } from '../text/plain.ts';

export interface Spend extends Omit<Usage, 'totalTokens'> {
  calls: number;
  /** Undefined once any call has had no known price. */
  cost: number | undefined;
}

const COUNTS = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'reasoningTokens'] as const;

const LARGEST = 5;
const CHARACTERS_PER_TOKEN = 4;

function nothing(): Spend {
  const tokens = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, reasoningTokens: 0 };
  return { ...tokens, calls: 0, cost: 0 };
}

/** What a thread and its sub-agents have used, read from their logs. Each call is priced alone, as tiers require. */
export class Ledger {
  readonly total = nothing();
  readonly byModel = new Map<string, Spend>();
  /** The size of the thread's own latest prompt and response. The log does not say what a compaction or a rewind left. */
  contextTokens: number | undefined = 0;
  /** The largest results that a model was given, largest first. */
  largest: { tokens: number; call: string }[] = [];
  /** The thread's own, each with the step that it began at. */
  readonly epochs: { step: number; reason: string }[] = [];
  #steps = 0;
  /** The calls that have no result yet, by id. */
  readonly #calls = new Map<string, string>();
  readonly #positions = new Map<string, number>();
  readonly #reader: Agent;
  readonly #threadId: string;
  readonly #modelInfo: ModelInfo;
  #reading: Promise<unknown> = Promise.resolve();

  constructor(reader: Agent, threadId: string, modelInfo: ModelInfo) {
    this.#reader = reader;
    this.#threadId = threadId;
    this.#modelInfo = modelInfo;
  }

  /** Reads the entries that are new since the last call. */
  update(): Promise<unknown> {
    const read = (): Promise<void> => this.#read(this.#threadId);
    this.#reading = this.#reading.then(read, read);
    return this.#reading;
  }

  async #read(threadId: string): Promise<void> {
    if (!(await this.#reader.options.store.get(threadId))) return;
    const own = threadId === this.#threadId;
    for await (const entry of this.#reader.thread(threadId).entries({ after: this.#positions.get(threadId) })) {
      this.#positions.set(threadId, entry.seq);
      if (entry.type === 'usage' && entry.child) await this.#read(entry.child.threadId);
      else if ((entry.type === 'step' || entry.type === 'usage') && entry.model) this.#add(entry.model, entry.usage);
      this.#measureResults(entry);
      if (own && entry.type === 'step') this.#steps += 1;
      if (own && entry.type === 'epoch') this.epochs.push({ step: this.#steps + 1, reason: entry.reason });
      if (own && (entry.type === 'compaction' || entry.type === 'rewind')) this.contextTokens = undefined;
      if (own && entry.type === 'step' && entry.usage.totalTokens > 0) this.contextTokens = entry.usage.totalTokens;
    }
  }

  #measureResults(entry: Entry): void {
    for (const part of entry.type === 'step' ? entry.content : []) {
      if (part.type === 'call') this.#calls.set(part.id, oneLine(`${part.toolName} ${callSubject(part)}`));
    }
    if (entry.type !== 'call-result') return;
    const tokens = Math.ceil(outputText(entry.output).length / CHARACTERS_PER_TOKEN);
    const call = this.#calls.get(entry.callId) ?? '';
    this.#calls.delete(entry.callId);
    this.largest = [...this.largest, { tokens, call }].sort((a, b) => b.tokens - a.tokens).slice(0, LARGEST);
  }

  #add(model: ModelName, usage: Usage): void {
    const [provider = ''] = model.provider.split('.');
    const name = `${provider}/${model.modelId}`;
    const spend = this.byModel.get(name) ?? nothing();
    this.byModel.set(name, spend);
    const cost = this.#modelInfo(model)?.cost?.(usage);
    for (const sum of [spend, this.total]) {
      for (const key of COUNTS) sum[key] += usage[key];
      sum.calls += 1;
      sum.cost = sum.cost === undefined || cost === undefined ? undefined : sum.cost + cost;
    }
  }
}
