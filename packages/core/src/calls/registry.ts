import type { JSONSchema7 } from '@ai-sdk/provider';
import { invalidOption, messageOf } from '../base/errors.ts';
import { wellFormed } from '../base/json.ts';
import type { Autonomy, ToolDefinition } from '../contracts/entry.ts';
import type { Plugin } from '../contracts/plugin.ts';
import type { Schema, Tool, ToolSet } from '../contracts/tool.ts';
import { wireName } from '../prompt/provider-rules.ts';
import { compile, isSchema, SCHEMA_KINDS } from '../schemas/compile.ts';
import { portableSchema } from '../schemas/portable.ts';
import { READ_OUTPUT } from './read-output.ts';
import { SEARCH_TOOLS, searchTools } from './search-tools.ts';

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
  plugin?: Plugin;
  definition: ToolDefinition;
}

/** The tools of one run. */
export interface Registry {
  tools: Map<string, Registered>;
  /** The real name for each name that is sent. */
  names: Map<string, string>;
  checkProviderTools(autonomy: Autonomy): void;
}

const portable = new WeakMap<Schema, JSONSchema7>();

export interface ToolSources {
  /** The agent's tools, then each plugin's. */
  sets: [ToolSet | undefined, Plugin?][];
  activeTools?: readonly string[];
  readOutput: ToolSet[string];
  /** The run's `context`, for descriptions that are functions. */
  context: unknown;
  warn(message: string): void;
}

export async function buildRegistry({ sets, activeTools, readOutput, context, warn }: ToolSources): Promise<Registry> {
  const offered = new Map<string, Pick<Registered, 'tool' | 'plugin'>>();
  for (const [set, plugin] of sets) {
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
  }
  for (const name of activeTools ?? []) {
    if (!offered.has(name) && name !== READ_OUTPUT && name !== SEARCH_TOOLS)
      warn(`activeTools names "${name}", but there is no such tool.`);
  }

  const tools = new Map<string, Registered>();
  const add = async (name: string, tool: AnyTool, plugin?: Plugin): Promise<void> => {
    try {
      tools.set(name, { name, tool, plugin, definition: await define(name, tool, context) });
    } catch (error) {
      // One bad definition would make the provider refuse every request.
      warn(`The tool "${name}" is left out: ${messageOf(error)}.`);
    }
  };
  for (const [name, { tool, plugin }] of offered) await add(name, tool, plugin);
  const deferred = [...tools.values()].filter(({ tool }) => tool.deferLoading);
  if (deferred.length > 0) await add(SEARCH_TOOLS, searchTools(deferred) as AnyTool);
  await add(READ_OUTPUT, readOutput as AnyTool);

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

/** The JSON Schema that the model is shown. A provider's tool has none of ours. */
export function shownSchema({ definition }: Registered): JSONSchema7 {
  return definition.type === 'function' ? definition.inputSchema : {};
}

function owner(plugin: Plugin | undefined): string {
  return plugin ? `plugin "${plugin.name}"` : 'the agent';
}

function onlyLooks({ effects }: AnyTool): boolean {
  const kinds = Array.isArray(effects) ? effects.map((effect) => effect.kind) : [effects];
  return kinds.every((kind) => kind === 'read' || kind === 'network');
}

async function define(realName: string, tool: AnyTool, context: unknown): Promise<ToolDefinition> {
  const name = wireName(realName);
  if (tool.type === 'provider' && tool.id) return { type: 'provider', id: tool.id, name, args: tool.args ?? {} };
  if (!tool.inputSchema) throw new Error('it has no inputSchema');
  if (!portable.has(tool.inputSchema) && !isSchema(tool.inputSchema))
    throw new Error(`its inputSchema must be ${SCHEMA_KINDS}`);
  const inputSchema =
    portable.get(tool.inputSchema) ?? wellFormed(portableSchema(await compile(tool.inputSchema).json()));
  portable.set(tool.inputSchema, inputSchema);
  const { strict, providerOptions, inputExamples } = tool;
  const text = typeof tool.description === 'function' ? tool.description({ context }) : tool.description;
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
