import { mintId } from '../base/ids.ts';
import { toJson } from '../base/json.ts';
import type { Pending, StoredPending } from '../contracts/entry.ts';
import type { CallState } from '../log/state.ts';
import { compile } from '../schemas/compile.ts';
import { termsOf } from './approval.ts';
import type { Prepared } from './prepare.ts';

/** The question that a call asks, with the terms that its answer is held to. */
export async function newPending(call: CallState, prepared: Prepared, kind: Pending['kind']): Promise<StoredPending> {
  const { id: callId, toolName, input } = call;
  const pending: StoredPending = {
    id: mintId('pending'),
    kind,
    callId,
    toolName,
    input,
    effects: prepared.effects ?? [],
    path: [],
  };
  const preview = await previewOf(prepared);
  if (preview) pending.preview = preview;
  const { outputSchema } = prepared.registered.tool;
  if (kind === 'approval') pending.terms = { ...termsOf(call, prepared), ...(prepared.changed && { again: true }) };
  // An output's schema need not be one that JSON Schema can express.
  else if (outputSchema)
    pending.terms = await compile(outputSchema)
      .json()
      .then(
        (schema) => ({ schema: toJson(schema) }),
        () => ({}),
      );
  return pending;
}

async function previewOf({ registered, input, scope }: Prepared): Promise<string | undefined> {
  try {
    const preview = await registered.tool.preview?.(input, scope.ctx);
    return typeof preview === 'string' ? preview : undefined;
  } catch {
    return undefined;
  }
}
