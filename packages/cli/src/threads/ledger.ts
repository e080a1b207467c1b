import type { Agent, ModelName, Usage } from '@bridle/core';
import { costOf, type Listing } from '../setup/catalog.ts';

export interface Spend extends Omit<Usage, 'totalTokens'> {
  calls: number;
  /** Undefined once any call has had no known price. */
  cost: number | undefined;
}

const COUNTS = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'reasoningTokens'] as const;

function nothing(): Spend {
  const tokens = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, reasoningTokens: 0 };
  return { ...tokens, calls: 0, cost: 0 };
}

/** What a thread and its sub-agents have used, read from their logs. Each call is priced alone, as tiers require. */
export class Ledger {
  readonly total = nothing();
  readonly byModel = new Map<string, Spend>();
  /** The size of the thread's own latest prompt and response. The log does not say what a compaction left. */
  contextTokens: number | undefined = 0;
  readonly #positions = new Map<string, number>();
  readonly #reader: Agent;
  readonly #threadId: string;
  readonly #baseUrlOf: (provider: string) => string | undefined;
  #reading: Promise<unknown> = Promise.resolve();

  constructor(reader: Agent, threadId: string, baseUrlOf: (provider: string) => string | undefined) {
    this.#reader = reader;
    this.#threadId = threadId;
    this.#baseUrlOf = baseUrlOf;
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
      if (own && entry.type === 'compaction') this.contextTokens = undefined;
      if (own && entry.type === 'step' && entry.usage.totalTokens > 0) this.contextTokens = entry.usage.totalTokens;
    }
  }

  #add(model: ModelName, usage: Usage): void {
    const [provider = ''] = model.provider.split('.');
    const listing: Listing = { provider, id: model.modelId, baseUrl: this.#baseUrlOf(provider) };
    const name = `${provider}/${model.modelId}`;
    const spend = this.byModel.get(name) ?? nothing();
    this.byModel.set(name, spend);
    const cost = costOf(listing, usage);
    for (const sum of [spend, this.total]) {
      for (const key of COUNTS) sum[key] += usage[key];
      sum.calls += 1;
      sum.cost = sum.cost === undefined || cost === undefined ? undefined : sum.cost + cost;
    }
  }
}
