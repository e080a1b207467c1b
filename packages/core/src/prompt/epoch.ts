import { sameJson, toJson } from '../base/json.ts';
import type { EntryBody, EpochReason, ToolDefinition } from '../contracts/entry.ts';
import type { State } from '../log/state.ts';
import { definitionsFor, isDeferred, type Offer } from './definitions.ts';
import { wireName } from './provider-rules.ts';

export type Sections = Record<string, string>;

/** All that goes before the history in a request. */
export interface Prefix extends Offer {
  instructions: string;
  sections: Sections;
}

/** For each set of tools, what it was last found to match, so that the definitions are not compared at every step. */
const matched = new WeakMap<Offer['tools'], unknown[]>();

/** An epoch if the prefix must change, and a note for any other change. */
export function prefixEntries(state: State, prefix: Prefix): EntryBody[] {
  const reason = reasonForEpoch(state, prefix);
  // A paused turn goes back with nothing after it.
  if (!reason && state.step?.finishReason === 'pause_turn' && state.items.at(-1) === state.step) return [];
  // A new system prompt does not take back what a note in the history said.
  const entries = changeNote(state.sections, prefix.sections, reason && state.noted);
  if (reason) entries.push(newEpoch(state, reason, prefix));
  return entries;
}

function reasonForEpoch(state: State, prefix: Prefix): EpochReason | undefined {
  const { epoch, stale, loadedTools, calls } = state;
  const { model } = prefix;
  if (!epoch) return 'start';
  if (stale) return stale;
  if (epoch.model.provider !== model.provider || epoch.model.modelId !== model.modelId) return 'model';
  if (epoch.instructions !== prefix.instructions) return 'instructions';

  // Something has come after a paused turn, so the provider's unfinished calls are no longer sent.
  const { step, items } = state;
  if (step?.finishReason === 'pause_turn' && step.seq > epoch.seq && items.at(-1) !== step) return 'repair';

  const known = matched.get(prefix.tools);
  if (known?.[0] === epoch && known[1] === loadedTools && known[2] === calls.size > 0) return undefined;
  // A tool that the provider loaded in place stays as the epoch declared it.
  const deferred = new Set(epoch.tools.filter(isDeferred).map((tool) => tool.name));
  const loaded = new Set([...loadedTools].filter((name) => !deferred.has(wireName(name))));
  if (!sameTools(epoch.tools, definitionsFor(prefix, state, loaded))) return 'tools';
  matched.set(prefix.tools, [epoch, loadedTools, calls.size > 0]);
  return undefined;
}

/** Order aside, so that tools which arrive in another order keep the cache. */
function sameTools(stored: ToolDefinition[], current: ToolDefinition[]): boolean {
  const byName = new Map(stored.map((tool) => [tool.name, tool]));
  return stored.length === current.length && current.every((tool) => sameJson(byName.get(tool.name), tool));
}

function newEpoch(state: State, reason: EpochReason, prefix: Prefix): EntryBody {
  const { model, instructions, sections } = prefix;
  const system = [instructions, ...Object.entries(sections).map(render)]
    .filter((text) => text.trim())
    .join('\n\n')
    .toWellFormed();
  const tools = toJson<ToolDefinition[]>(definitionsFor(prefix, state, state.loadedTools));
  return { type: 'epoch', reason, model, instructions, sections, system, tools };
}

function changeNote(told: Sections, sections: Sections, only?: ReadonlySet<string>): EntryBody[] {
  let changed: Sections | undefined;
  for (const key of only ?? Object.keys({ ...told, ...sections })) {
    if ((told[key] ?? '') !== (sections[key] ?? '')) changed = { ...changed, [key]: sections[key] ?? '' };
  }
  if (!changed) return [];
  const texts = Object.entries(changed).map(([key, text]) =>
    text
      ? `This section of your instructions now reads:\n${render([key, text])}`
      : `The section ${JSON.stringify(key)} of your instructions no longer applies.`,
  );
  return [{ type: 'note', text: texts.join('\n\n'), sections: changed }];
}

function render([key, text]: [string, string]): string {
  return `<section name=${JSON.stringify(key)}>\n${text}\n</section>`;
}
