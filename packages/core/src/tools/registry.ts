import type { JSONSchema7 } from '@ai-sdk/provider';
import { invalidOption } from '../config.ts';
import { wireName } from '../context/provider-rules.ts';
import { portableSchema } from '../context/tool-schema.ts';
import { messageOf } from '../errors.ts';
import { wellFormed } from '../json.ts';
import type { Session } from '../loop/session.ts';
import { callHook } from '../plugins/hooks.ts';
import type { AnyPlugin } from '../plugins/plugin.ts';
import type { Autonomy, ToolDefinition } from '../thread/entry.ts';
import { READ_OUTPUT, readOutput } from './read-output.ts';
import { compile } from './schema.ts';
import { SEARCH_TOOLS, searchTools } from './search-tools.ts';
import type { Schema, Tool, ToolSet } from './tool.ts';

/** A tool with the members that only the AI SDK's have. */
export type AnyTool = Tool & {
  type?: string;
  id?: `${string}.${string}`;
  args?: Record<string, unknown>;
  isProviderExecuted?: boolean;
  onInputAvailable?(options: object): unknown;
};

export interface Registered {
  name: string;
  tool: AnyTool;
  plugin?: AnyPlugin;
  definition: ToolDefinition;
}

/** The tools of one run. */
export interface Registry {
  tools: Map<string, Registered>;
  /** The real name for each name that is sent. */
  names: Map<string, string>;
  /** What the definitions were last found to match. */
  checked?: unknown[];
  checkProviderTools(autonomy: Autonomy): void;
}

const portable = new WeakMap<Schema, JSONSchema7>();

export async function loadRegistry(session: Session): Promise<Registry> {
  const { plugins, activeTools } = session.config;
  const offered = new Map<string, Pick<Registered, 'tool' | 'plugin'>>();
  const offer = (set: ToolSet | undefined, plugin?: AnyPlugin): void => {
    for (const [name, tool] of Object.entries(set ?? {})) {
      if (activeTools && !activeTools.includes(name)) continue;
      const other =
        name === READ_OUTPUT || name === SEARCH_TOOLS
          ? 'Bridle'
          : offered.has(name) && owner(offered.get(name)?.plugin);
      if (other)
        throw invalidOption(`The tool name "${name}" is used by both ${other} and ${owner(plugin)}. Rename one.`);
      offered.set(name, { tool: tool as AnyTool, plugin });
    }
  };
  offer(session.config.tools);
  for (const plugin of plugins) {
    const { tools } = plugin;
    offer(
      (typeof tools === 'function' ? await callHook(session, plugin, 'tools', tools.bind(plugin)) : tools) ?? undefined,
      plugin,
    );
  }
  for (const name of activeTools ?? []) {
    if (!offered.has(name) && name !== READ_OUTPUT && name !== SEARCH_TOOLS)
      session.warn(`activeTools names "${name}", but there is no such tool.`);
  }

  const tools = new Map<string, Registered>();
  const add = async (name: string, tool: AnyTool, plugin?: AnyPlugin): Promise<void> => {
    try {
      tools.set(name, { name, tool, plugin, definition: await define(session, name, tool) });
    } catch (error) {
      // One bad definition would make the provider refuse every request.
      session.warn(`The tool "${name}" is left out: ${messageOf(error)}.`);
    }
  };
  for (const [name, { tool, plugin }] of offered) await add(name, tool, plugin);
  const deferred = [...tools.values()].filter(({ tool }) => tool.deferLoading);
  if (deferred.length > 0) await add(SEARCH_TOOLS, searchTools(deferred) as AnyTool);
  await add(READ_OUTPUT, readOutput(session) as AnyTool);

  const unsafe = [...tools.values()].find(({ tool }) => tool.isProviderExecuted && !onlyLooks(tool));
  return {
    tools,
    names: new Map([...tools.values()].map(({ name, definition }) => [definition.name, name])),
    checkProviderTools(autonomy): void {
      if (!unsafe || autonomy !== 'plan') return;
      throw invalidOption(
        `The provider runs "${unsafe.name}" itself, beyond the gate, so autonomy "plan" cannot hold it. Give it effects: 'read' or 'network', or leave it out.`,
      );
    },
  };
}

function owner(plugin: AnyPlugin | undefined): string {
  return plugin ? `plugin "${plugin.name}"` : 'the agent';
}

function onlyLooks({ effects }: AnyTool): boolean {
  const kinds = Array.isArray(effects) ? effects.map((effect) => effect.kind) : [effects];
  return kinds.every((kind) => kind === 'read' || kind === 'network');
}

async function define(session: Session, realName: string, tool: AnyTool): Promise<ToolDefinition> {
  const name = wireName(realName);
  if (tool.type === 'provider' && tool.id) return { type: 'provider', id: tool.id, name, args: tool.args ?? {} };
  if (!tool.inputSchema) throw new Error('it has no inputSchema');
  const inputSchema =
    portable.get(tool.inputSchema) ?? wellFormed(portableSchema(await compile(tool.inputSchema).json()));
  portable.set(tool.inputSchema, inputSchema);
  const { strict, providerOptions, inputExamples } = tool;
  const text =
    typeof tool.description === 'function'
      ? tool.description({ context: session.tree.options.context })
      : tool.description;
  return {
    type: 'function',
    name,
    description: text?.toWellFormed() || undefined,
    inputSchema,
    strict,
    providerOptions,
    inputExamples,
  } as ToolDefinition;
}
