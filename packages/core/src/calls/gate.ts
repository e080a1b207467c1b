import { messageOf } from '../base/errors.ts';
import { toJson } from '../base/json.ts';
import { type Effect, has } from '../contracts/effect.ts';
import type { Decision } from '../contracts/plugin.ts';
import type { CallState } from '../log/state.ts';
import { type Checked, compile } from '../schemas/compile.ts';
import { isApproved } from './approval.ts';
import type { CallHost } from './host.ts';
import type { Prepared } from './prepare.ts';

export type Ruling = Exclude<Decision, string>;

const STRENGTH = { allow: 1, ask: 2, deny: 3 };

/** Whether a call may run now. An approval or a grant settles an `ask`, and nothing settles a `deny`. */
export async function gate(
  call: CallState,
  prepared: Prepared,
  host: Pick<CallHost, 'autonomy' | 'path' | 'guards' | 'grants'>,
): Promise<Ruling> {
  const { registered, args, input, effects, scope } = prepared;
  const { path } = host;
  const autonomy = host.autonomy();
  const changes = has(effects, 'write') || has(effects, 'exec');
  if (autonomy === 'plan' && (changes || !effects)) {
    return {
      decision: 'deny',
      reason: `autonomy is "plan", and this tool ${changes ? 'writes or executes' : 'does not declare its effects'}`,
    };
  }

  let ruling: Ruling | undefined;
  const weigh = (answer: unknown): void => {
    if (answer === undefined || answer === null) return;
    const given = (typeof answer === 'string' ? { decision: answer } : answer) as Ruling;
    if (!Object.hasOwn(STRENGTH, given.decision)) throw new Error('its answer is not allow, ask or deny');
    if (!ruling || STRENGTH[given.decision] > STRENGTH[ruling.decision]) ruling = given;
  };
  let copy: Checked | undefined;
  let asked = 'needsApproval';
  try {
    const { needsApproval } = registered.tool;
    if (typeof needsApproval === 'function' ? await needsApproval(input, scope.ctx) : needsApproval) weigh('ask');
    for (const { name, depth, decide } of host.guards) {
      asked = `plugin "${name}"`;
      // Hooks get copies, so that what runs is what was shown.
      copy ??= await compile(registered.tool.inputSchema).check(toJson(args));
      const seen = { input: copy.ok ? copy.value : undefined, effects: effects && toJson<Effect[]>(effects) };
      weigh(await decide({ id: call.id, toolName: call.toolName, ...seen, path: path.slice(depth) }));
    }
  } catch (error) {
    return { decision: 'deny', reason: `${asked} failed: ${messageOf(error)}` };
  }

  ruling ??= { decision: autonomy !== 'act' && (changes || has(effects, 'network')) ? 'ask' : 'allow' };
  if (ruling.decision === 'deny') return ruling;
  if (prepared.changed) return { decision: 'ask', reason: 'The tool has changed since this call was approved.' };
  return ruling.decision === 'ask' && (await isApproved(call, prepared, host.grants(), path))
    ? { decision: 'allow' }
    : ruling;
}
