import { BridleError, isFatal } from '../base/errors.ts';
import { mintId } from '../base/ids.ts';
import type { EntryBody } from '../contracts/entry.ts';
import type { Task } from '../contracts/plugin.ts';
import { type State, textOf } from '../log/state.ts';
import type { Hooks } from './hooks.ts';

/** A refusal's reason is shown to the user, and an error's message can hold secrets. */
const UNCHECKED = 'The message could not be checked.';

/** The entries that give queued inputs to the model, once the `beforeInput` hooks have seen each. */
export async function admit(
  action: { type: 'begin-task' | 'deliver'; inputs: number[] },
  state: State,
  hooks: Hooks,
  warn: (message: string) => void,
): Promise<EntryBody[]> {
  const id = action.type === 'begin-task' ? mintId('task') : undefined;
  const entries: EntryBody[] = [];
  let { inputs } = action;
  const queued = hooks.having('beforeInput').length > 0 ? state.queue.filter(({ seq }) => inputs.includes(seq)) : [];
  for (const input of queued) {
    const coming = { input: textOf(input.content, '\n'), steering: [], data: queued.at(-1)?.data, steps: 0, calls: [] };
    const outcome = await hooks
      .beforeInput(input.content, id ? { id, ...coming } : (state.task as Task))
      .catch((error) => {
        // An input that a hook cannot get past must not keep later ones out.
        if (
          !(error instanceof BridleError) ||
          isFatal(error) ||
          !state.queue.some(({ seq, when }) => seq > input.seq && when !== 'steer')
        )
          throw error;
        warn(error.message);
        return { content: undefined, refused: UNCHECKED };
      });
    if (outcome.content || outcome.refused !== undefined)
      entries.push({ type: 'screen', input: input.seq, ...outcome });
    if (outcome.refused === undefined) continue;
    // The last input is the one that asks for the task. Those before it stay queued.
    if (id && input === queued.at(-1))
      return [
        ...entries,
        { type: 'task', id, inputs: [input.seq] },
        { type: 'run-end', status: 'aborted', reason: outcome.refused },
      ];
    warn(`An input was refused and dropped: ${outcome.refused}`);
    inputs = inputs.filter((seq) => seq !== input.seq);
  }
  if (id) return [...entries, { type: 'task', id, inputs }];
  return inputs.length > 0 ? [...entries, { type: 'deliver', inputs }] : entries;
}
