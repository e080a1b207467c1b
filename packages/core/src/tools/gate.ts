import { messageOf } from '../errors.ts';
import { sameJson, toJson } from '../json.ts';
import type { Session } from '../loop/session.ts';
import { contextFor } from '../plugins/context.ts';
import type { Decision } from '../plugins/plugin.ts';
import type { CallState } from '../thread/state.ts';
import { type Effect, has } from './effect.ts';
import type { Prepared } from './prepare.ts';
import { type Checked, compile } from './schema.ts';

export type Ruling = Exclude<Decision, string>;

const STRENGTH = { allow: 1, ask: 2, deny: 3 };

/** Whether a call may run now. An approval or a grant settles an `ask`, and nothing settles a `deny`. */
export async function gate(
  session: Session,
  call: CallState,
  { registered, input, effects, scope }: Prepared,
): Promise<Ruling> {
  const { autonomy, lineage, path } = session;
  const changes = has(effects, 'write') || has(effects, 'exec');
  if (autonomy === 'plan' && (changes || !effects)) {
    return {
      decision: 'deny',
      reason: `autonomy is "plan", and this tool ${changes ? 'writes or executes' : 'does not declare its effects'}`,
    };
  }

  let ruling: Ruling | undefined;
  const hear = (answer: unknown): void => {
    if (answer === undefined || answer === null) return;
    const heard = (typeof answer === 'string' ? { decision: answer } : answer) as Ruling;
    if (!Object.hasOwn(STRENGTH, heard.decision)) throw new Error('its answer is not allow, ask or deny');
    if (!ruling || STRENGTH[heard.decision] > STRENGTH[ruling.decision]) ruling = heard;
  };
  let copy: Checked | undefined;
  let asked = 'needsApproval';
  try {
    const { needsApproval } = registered.tool;
    if (typeof needsApproval === 'function' ? await needsApproval(input, scope.ctx) : needsApproval) hear('ask');
    for (const ancestor of lineage) {
      for (const plugin of ancestor.config.plugins) {
        if (!plugin.beforeTool) continue;
        asked = `plugin "${plugin.name}"`;
        // Hooks get copies, so that what runs is what was shown.
        copy ??= await compile(registered.tool.inputSchema).check(toJson(call.input));
        const seen = {
          id: call.id,
          toolName: call.toolName,
          input: copy.ok ? copy.value : undefined,
          effects: effects && toJson<Effect[]>(effects),
          path: path.slice(ancestor.path.length),
        };
        hear(await plugin.beforeTool(seen, contextFor(ancestor, plugin)));
      }
    }
  } catch (error) {
    return { decision: 'deny', reason: `${asked} failed: ${messageOf(error)}` };
  }

  ruling ??= { decision: autonomy !== 'act' && (changes || has(effects, 'network')) ? 'ask' : 'allow' };
  if (ruling.decision !== 'ask') return ruling;
  const request = { toolName: call.toolName, input: call.input, effects: effects ?? [], path };
  const approved =
    sameJson(call.approved, request.effects) || session.root.state.grants.some((grant) => sameJson(grant, request));
  return approved ? { decision: 'allow' } : ruling;
}
