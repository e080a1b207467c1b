import { BridleError, invalidOption } from '../base/errors.ts';
import { sameJson } from '../base/json.ts';
import type { Plugin } from './plugin.ts';
import type { Tool } from './tool.ts';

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
  'beforeInput',
  'beforeStep',
  'beforeTool',
  'afterTool',
  'afterStep',
  'beforeFinish',
  'afterRun',
  'observe',
  'trace',
];

const ANSWER_MEMBERS = ['approved', 'reason', 'remember', 'input', 'output'];
const INPUT_WORDS = /^(updated|edited|modified|new)?_?(input|args|arguments)$/i;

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

/**
 * An answer may carry members of its own too. One that is a slip of the finger away from a real one is refused, and so
 * is another library's word for `input` that holds other arguments than were `asked` about.
 */
export function checkAnswerMembers(answer: Record<string, unknown>, asked: unknown): void {
  const without = (name: string): string[] => [
    name,
    ...[...name].map((_, at) => name.slice(0, at) + name.slice(at + 1)),
  ];
  for (const name of Object.keys(answer).filter((each) => each.length < 20 && !ANSWER_MEMBERS.includes(each))) {
    const near = without(name.toLowerCase());
    if (answer.approved === true && INPUT_WORDS.test(name) && !sameJson(answer[name] ?? asked, asked))
      near.push('input');
    const meant = ANSWER_MEMBERS.find(
      (member) => !(member in answer) && without(member).some((each) => near.includes(each)),
    );
    if (meant)
      throw new BridleError(
        'invalid-input',
        `The answer has "${name}", which Bridle would ignore. Did you mean "${meant}"?`,
      );
  }
}

/** Tools and plugins may carry members of their own, such as `close`, so only one that passes for Bridle's is refused. */
function refuseLookalikes(owner: string, given: object, known: string[], suspect: (name: string) => boolean): void {
  const stem = (name: string): string => name.toLowerCase().replace(/[s_]/g, '');
  for (const name of Object.keys(given)) {
    if (known.includes(name) || Reflect.get(given, name) === undefined) continue;
    const meant = known.find((member) => !(member in given) && stem(member) === stem(name));
    if (!meant && !suspect(name)) continue;
    const advice = meant ? `Did you mean "${meant}"?` : `It reads: ${known.join(', ')}.`;
    throw invalidOption(`${owner} has "${name}", which Bridle would ignore. ${advice}`);
  }
}
