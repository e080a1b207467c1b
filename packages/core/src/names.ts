import { BridleError } from './errors.ts';
import { isRecord } from './json.ts';
import type { Plugin } from './plugins/plugin.ts';
import type { Tool } from './tools/tool.ts';

const TOOL_MEMBERS: (keyof Tool)[] = [
  'description',
  'inputSchema',
  'execute',
  'effects',
  'idempotent',
  'needsApproval',
  'preview',
  'toModelOutput',
  'deferLoading',
  'outputSchema',
  'contextSchema',
  'inputExamples',
  'strict',
  'providerOptions',
];

const PLUGIN_MEMBERS: (keyof Plugin)[] = [
  'name',
  'state',
  'instructions',
  'pinned',
  'tools',
  'beforeStep',
  'beforeTool',
  'afterTool',
  'afterStep',
  'beforeFinish',
  'observe',
  'trace',
];

/**
 * Throws `invalid-option` if `options` is no object, or sets a name that is not in `names`. Call it in a function that
 * makes a plugin or a store, so that a misspelt restriction is not left off in silence. `caller` leads the message.
 */
export function checkOptionNames<Options extends object>(
  caller: string,
  options: Options,
  names: readonly (keyof NoInfer<Options> & string)[],
): void {
  if (!isRecord(options)) throw new BridleError('invalid-option', `${caller}: the options must be an object.`);
  const [unknown] = othersIn(options, names);
  if (unknown !== undefined) {
    throw new BridleError('invalid-option', `${caller} has no option "${unknown}". It has: ${names.join(', ')}.`);
  }
}

export function checkToolMembers(owner: string, tool: object): void {
  refuseLookalikes(owner, tool, TOOL_MEMBERS, (name) => !('needsApproval' in tool) && /approval/i.test(name));
}

export function checkPluginMembers(plugin: { name: string }): void {
  refuseLookalikes(
    `The plugin "${plugin.name}"`,
    plugin,
    PLUGIN_MEMBERS,
    (name) => /^(before|after)[A-Z_]/.test(name) && typeof Reflect.get(plugin, name) === 'function',
  );
}

/** Tools and plugins may carry members of their own, such as `close`, so only one that passes for Bridle's is refused. */
function refuseLookalikes(owner: string, given: object, known: string[], suspect: (name: string) => boolean): void {
  const stem = (name: string): string => name.toLowerCase().replace(/[s_]/g, '');
  for (const name of othersIn(given, known)) {
    const meant = known.find((member) => !(member in given) && stem(member) === stem(name));
    if (!meant && !suspect(name)) continue;
    const advice = meant ? `Did you mean "${meant}"?` : `It reads: ${known.join(', ')}.`;
    throw new BridleError('invalid-option', `${owner} has "${name}", which Bridle would ignore. ${advice}`);
  }
}

function othersIn(given: object, known: readonly string[]): string[] {
  return Object.keys(given).filter((name) => !known.includes(name) && Reflect.get(given, name) !== undefined);
}
