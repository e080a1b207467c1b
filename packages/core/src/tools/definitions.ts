import { invalidOption } from '../config.ts';
import { rulesFor } from '../context/provider-rules.ts';
import { merge } from '../context/request.ts';
import type { Session } from '../loop/session.ts';
import type { ModelName, ToolDefinition } from '../thread/entry.ts';
import type { Registry } from './registry.ts';

export function isDeferred(tool: ToolDefinition): boolean {
  return tool.type === 'function' && tool.providerOptions?.anthropic?.deferLoading === true;
}

/** The definitions to send to a model, given the deferred tools that are loaded. */
export function definitionsFor(
  { registry, state }: Session,
  model: ModelName,
  loaded: ReadonlySet<string>,
): ToolDefinition[] {
  const { tools } = registry as Registry;
  // `read_output` alone is sent only where the history has calls, which some APIs refuse without any definition.
  if (tools.size === 1 && state.calls.size === 0) return [];
  const { nativeDeferral, maxTools } = rulesFor(model);
  const definitions: ToolDefinition[] = [];
  for (const { name, tool, definition } of tools.values()) {
    if (!tool.deferLoading || loaded.has(name) || definition.type === 'provider') definitions.push(definition);
    else if (nativeDeferral)
      definitions.push({
        ...definition,
        providerOptions: merge({ anthropic: { deferLoading: true } }, definition.providerOptions),
      });
  }
  // Tools that were loaded long ago make way, or a thread could load its way past the limit.
  const excess = new Set(
    [...loaded].slice(0, Math.max(0, definitions.length - maxTools)).map((name) => tools.get(name)?.definition),
  );
  const sent = definitions.filter((definition) => !excess.has(definition));
  if (sent.length <= maxTools) return sent;
  throw invalidOption(
    `${model.modelId} takes at most ${maxTools} tools, and there are ${sent.length}. Set deferLoading on some, or narrow activeTools.`,
  );
}
