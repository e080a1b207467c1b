import type { LanguageModelV4 } from '@ai-sdk/provider';
import { compact, needsCompaction, windowFor } from '../context/compact.ts';
import { currentProjection, sectionsOf } from '../context/epoch.ts';
import type { Projection } from '../context/project.ts';
import { buildRequest } from '../context/request.ts';
import type { Session } from '../loop/session.ts';
import type { EntryBody } from '../thread/entry.ts';
import { loadRegistry } from '../tools/registry.ts';
import type { Failure } from './failure.ts';
import { nameOf } from './resolve.ts';
import { withRetries } from './retry.ts';
import { streamResponse } from './stream.ts';

/** An overflow at a smaller size says nothing about the window. */
const SMALLEST_WINDOW = 2000;

/** Asks the model for the next step and stores it. Nothing of a failed attempt is stored. */
export async function modelStep(session: Session): Promise<unknown> {
  const { state, config } = session;
  session.registry ??= await loadRegistry(session);
  const sections = await sectionsOf(session);
  let announced = false;

  const { content, finishReason, usage, damaged } = await withRetries(session, {
    models: session.models,
    repair: (failure, model) => repair(session, failure, model),
    retrying: (event) => session.emit(event),
    async attempt(model) {
      const name = nameOf(model);
      let projection = await currentProjection(session, name, sections);
      if (needsCompaction(session, projection) && (await compact(session, projection))) {
        projection = await currentProjection(session, name, sections);
      }
      if (!announced) {
        const step = (state.step?.number ?? 0) + 1;
        session.emit({
          type: 'step-start',
          step,
          model: name,
          contextTokens: projection.tokens,
          contextWindow: windowFor(session, name),
        });
        announced = true;
      }
      return await streamResponse(session, model, buildRequest(projection, config.settings, session.threadId), true);
    },
  });

  const { epoch } = session.projection as Projection;
  const step: EntryBody = { type: 'step', model: epoch.model, content, finishReason, usage };
  if (finishReason === 'length' && !content.some((part) => part.type === 'call' && !damaged.has(part.id)))
    step.cutOff = true;
  const entries: EntryBody[] = [step];
  for (const [callId, value] of damaged)
    entries.push({ type: 'call-result', callId, status: 'error', output: { type: 'text', value } });
  return await session.commit(entries);
}

/** Each kind of refusal gets one repair, and only if the request has something that it would change. */
async function repair(session: Session, { kind, message, window }: Failure, used: LanguageModelV4): Promise<boolean> {
  const projection = session.projection as Projection;
  const model = nameOf(used);
  if (session.state.repairs.includes(kind)) return false;
  if (kind === 'overflow') {
    // A file can be far larger than its estimate, and then the window is not at fault.
    const filesAtFault = projection.hasFiles && projection.tokens < (window ?? windowFor(session, model)) / 2;
    if (filesAtFault && (await repair(session, { kind: 'media', message }, used))) return true;
    // Far below the window that the provider states, it is the room asked for the response that does not fit.
    const refused = window && projection.tokens < window / 4 ? window : Math.floor(projection.tokens * 0.9);
    const learnt = Math.max(SMALLEST_WINDOW, Math.min(window ?? Infinity, refused));
    await session.commit([
      { type: 'repair', kind, message, model, contextWindow: Math.min(learnt, windowFor(session, model)) },
    ]);
    // Files can pass a limit on bytes while their tokens are few.
    return (
      (await compact(session, projection)) || (projection.hasFiles && repair(session, { kind: 'media', message }, used))
    );
  }
  const hasReasoning = projection.messages.some(
    ({ role, content }) =>
      role === 'assistant' && content.some((part) => part.type === 'reasoning' || part.providerOptions),
  );
  if (!((kind === 'reasoning' && hasReasoning) || (kind === 'media' && projection.hasFiles))) return false;
  session.warn(
    `The provider refused the request, so earlier ${kind === 'media' ? 'files are' : 'reasoning is'} left out: ${message}`,
  );
  return session.commit([{ type: 'repair', kind, message, model }]);
}
