import { invalidOption } from '../base/errors.ts';
import type { ModelName, ToolDefinition } from '../contracts/entry.ts';
import type { State } from '../log/state.ts';
import { estimateTokens } from '../log/tokens.ts';
import { classicSchema } from '../schemas/portable.ts';
import { rulesFor } from './provider-rules.ts';
import { merge } from './request.ts';

/** The share of the window that loaded tools may take. No compaction can free it. */
const LOADED_SHARE = 0.25;

const DEFERRED = {
  anthropic: { anthropic: { deferLoading: true } },
  openai: { openai: { omitFromRequestTools: true } },
};

/** A run's tools, by their real names, and the model that is to be offered them. */
export interface Offer {
  tools: ReadonlyMap<string, { name: string; tool: { deferLoading?: boolean }; definition: ToolDefinition }>;
  model: ModelName;
  window: number;
}

/** Whether the provider keeps a definition out of the prompt until a result loads it. */
export function isDeferred(tool: ToolDefinition): boolean {
  const options = tool.type === 'function' ? tool.providerOptions : undefined;
  return options?.anthropic?.deferLoading === true || options?.openai?.omitFromRequestTools === true;
}

/** The definitions to send to a model, given the deferred tools that are loaded. */
export function definitionsFor(
  { tools, model, window }: Offer,
  state: State,
  asked: ReadonlySet<string>,
): ToolDefinition[] {
  // `read_output` alone is sent only where the history has calls, which some APIs refuse without any definition.
  if (tools.size === 1 && state.calls.size === 0) return [];
  const { deferral, maxTools, bareGemini } = rulesFor(model);
  const loaded = latestWithin(asked, tools, window * LOADED_SHARE);
  const definitions = new Map<string, ToolDefinition>();
  let shown = 0;
  for (const { name, tool, definition } of tools.values()) {
    if (definition.type === 'provider' || !tool.deferLoading || loaded.has(name)) {
      const classic = bareGemini && definition.type === 'function';
      definitions.set(
        name,
        classic ? { ...definition, inputSchema: classicSchema(definition.inputSchema) } : definition,
      );
      shown++;
    } else if (deferral)
      definitions.set(name, { ...definition, providerOptions: merge(DEFERRED[deferral], definition.providerOptions) });
  }
  // Tools that were loaded long ago make way, or a thread could load its way past the limit.
  for (const name of loaded) if (shown > maxTools && definitions.delete(name)) shown--;
  if (shown <= maxTools) return [...definitions.values()];
  throw invalidOption(
    `${model.modelId} takes at most ${maxTools} tools, and there are ${shown}. Set deferLoading on some, or narrow activeTools.`,
  );
}

/** The deferred tools that were loaded last, oldest first. The very last stays whatever its size. */
function latestWithin(names: ReadonlySet<string>, tools: Offer['tools'], budget: number): Set<string> {
  const kept: string[] = [];
  let left = budget;
  for (const name of [...names].reverse()) {
    const registered = tools.get(name);
    if (!registered?.tool.deferLoading) continue;
    left -= estimateTokens(JSON.stringify(registered.definition));
    if (left < 0 && kept.length > 0) break;
    kept.push(name);
  }
  return new Set(kept.reverse());
}
