import { sameJson, toJson } from '../json.ts';
import { outputInstructions } from '../loop/output.ts';
import type { Session } from '../loop/session.ts';
import { callHook } from '../plugins/hooks.ts';
import type { EntryBody, EntryOf, EpochReason, ModelName, ToolDefinition } from '../thread/entry.ts';
import { definitionsFor, isDeferred } from '../tools/definitions.ts';
import type { Registry } from '../tools/registry.ts';
import { blobsIn, loadFiles } from './files.ts';
import { emptyProjection, type Projection, project } from './project.ts';
import { wireName } from './provider-rules.ts';

type Sections = Record<string, string>;

const PLAN =
  'Autonomy is "plan": you may look, but calls that write or execute are refused. Investigate, then answer with a plan.';

/** The sections of the system prompt as they are now. */
export async function sectionsOf(session: Session): Promise<Sections> {
  const { plugins, output } = session.config;
  const sections: Sections = {};
  for (const plugin of plugins) {
    const { instructions } = plugin;
    const own =
      typeof instructions === 'function'
        ? await callHook(session, plugin, 'instructions', instructions.bind(plugin))
        : instructions;
    for (const [key, text] of Object.entries(own ?? {})) {
      if (text) sections[Object.hasOwn(sections, key) ? `${plugin.name}: ${key}` : key] = String(text);
    }
  }
  if (output) sections['final answer'] = await outputInstructions(output);
  if (session.autonomy === 'plan') sections.autonomy = PLAN;
  return sections;
}

/** Opens an epoch if the prefix must change, turns any other change into a note, and projects what is new. */
export async function currentProjection(session: Session, model: ModelName, sections: Sections): Promise<Projection> {
  const { state } = session;
  (session.registry as Registry).checkProviderTools(session.autonomy);
  const reason = reasonForEpoch(session, model);
  // A new system prompt does not take back what a note in the history said.
  const entries = changeNote(state.sections, sections, reason && state.noted);
  if (reason) entries.push(newEpoch(session, reason, model, sections));
  if (entries.length > 0) await session.commit(entries);

  const epoch = state.epoch as EntryOf<'epoch'>;
  const projection = session.projection?.epoch === epoch ? session.projection : emptyProjection(state, epoch);
  session.projection = projection;
  const blobs = blobsIn(state.items.slice(projection.next));
  if (blobs.length > 0) await loadFiles(blobs, session.blobs, projection.files);
  return project(state, projection);
}

function reasonForEpoch(session: Session, model: ModelName): EpochReason | undefined {
  const { epoch, stale, loadedTools, calls } = session.state;
  if (!epoch) return 'start';
  if (stale) return stale;
  if (epoch.model.provider !== model.provider || epoch.model.modelId !== model.modelId) return 'model';
  if (epoch.instructions !== (session.config.instructions ?? '')) return 'instructions';

  const registry = session.registry as Registry;
  const checked = [epoch, loadedTools, calls.size > 0];
  if (checked.every((each, index) => each === registry.checked?.[index])) return undefined;
  // A tool that the provider loaded in place stays as the epoch declared it.
  const deferred = new Set(epoch.tools.filter(isDeferred).map((tool) => tool.name));
  const loaded = new Set([...loadedTools].filter((name) => !deferred.has(wireName(name))));
  if (!sameTools(epoch.tools, definitionsFor(session, model, loaded))) return 'tools';
  registry.checked = checked;
  return undefined;
}

/** Order aside, so that tools which arrive in another order keep the cache. */
function sameTools(stored: ToolDefinition[], current: ToolDefinition[]): boolean {
  const byName = new Map(stored.map((tool) => [tool.name, tool]));
  return stored.length === current.length && current.every((tool) => sameJson(byName.get(tool.name), tool));
}

function newEpoch(session: Session, reason: EpochReason, model: ModelName, sections: Sections): EntryBody {
  const instructions = session.config.instructions ?? '';
  const system = [instructions, ...Object.entries(sections).map(render)]
    .filter((text) => text.trim())
    .join('\n\n')
    .toWellFormed();
  const tools = toJson<ToolDefinition[]>(definitionsFor(session, model, session.state.loadedTools));
  return { type: 'epoch', reason, model, instructions, sections, system, tools };
}

function changeNote(heard: Sections, sections: Sections, only?: ReadonlySet<string>): EntryBody[] {
  let changed: Sections | undefined;
  for (const key of only ?? Object.keys({ ...heard, ...sections })) {
    if ((heard[key] ?? '') !== (sections[key] ?? '')) changed = { ...changed, [key]: sections[key] ?? '' };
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
