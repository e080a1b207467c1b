import type { LanguageModel } from 'ai';
import { BridleError, type Json, type Metadata } from '../contracts/index.ts';
import type { Check } from './check.ts';
import { CLAIM } from './decide.ts';

/** One thing that must be true before a task is `completed`. */
export interface ChecklistItem {
  /** Unique in the list. A resumed process finds the item's check by it. */
  id: string;
  /** What the model and the judge are told. */
  description: string;
  /** Without one, the judge decides the item. */
  check?: Check;
  /** How long the check may take. Default 600,000. */
  timeoutMs?: number;
}

export type Items = readonly ChecklistItem[];

/** What `checklist` takes. */
export interface ChecklistOptions {
  /** The items, or a function that gives them for a task. It is called more than once, in whichever process has the task. */
  items?:
    | readonly ChecklistItem[]
    | ((task: {
        input: string;
        data: Json | undefined;
        metadata: Metadata;
      }) => readonly ChecklistItem[] | PromiseLike<readonly ChecklistItem[]>);
  /** Decides what the checks leave open. It must be another model than the worker and its fallbacks. */
  judge?: LanguageModel;
  /** Lets a model judge its own work. */
  allowSameModel?: boolean;
  /** Has the judge accept every finish whose checks pass, even with nothing left open. */
  acceptance?: boolean;
  /** How many times the model may stop with the checklist failing before the run is `unverified`. Default 3. */
  maxAttempts?: number;
}

export function need(condition: unknown, what: string): void {
  if (!condition) throw new BridleError('invalid-option', `checklist() needs ${what}.`);
}

export function validItems(items: Items): Items {
  need(Array.isArray(items), 'items to be a list, or a function that returns one');
  const seen = new Set([CLAIM.id]);
  for (const { id, description, check, timeoutMs = 1, ...unknown } of items.map((item) => ({ ...item }))) {
    need(id?.trim?.() && description?.trim?.(), 'an id and a description for each item');
    need(Object.keys(unknown).length === 0, `"${id}" without the unknown "${Object.keys(unknown)}"`);
    need(!seen.has(id) && !/^todo-\d+$/.test(id), `another id than "${id}", which is taken`);
    need(check === undefined || typeof check === 'function', `a function, such as ws.command(), to check "${id}"`);
    need(timeoutMs >= 1 && timeoutMs < 2 ** 31, `the timeoutMs of "${id}" to be from 1 to 2147483647`);
    seen.add(id);
  }
  return items;
}
