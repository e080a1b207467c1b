import type { LanguageModelV4, LanguageModelV4CallOptions, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { messageOf } from '../errors.ts';
import type { Session } from '../loop/session.ts';
import { traced } from '../plugins/trace.ts';
import { BrokenStream } from './failure.ts';
import { nameOf } from './resolve.ts';
import { type Response, ResponseBuilder } from './response.ts';

/** One attempt at a model call. It ends on a halt or a stall even if the provider ignores its signal. */
export function streamResponse(
  session: Session,
  model: LanguageModelV4,
  request: LanguageModelV4CallOptions,
  live: boolean,
): Promise<Response> {
  const { threadId, path } = session;
  return traced(
    session,
    { kind: 'model', threadId, path, model: nameOf(model), request },
    () => attempt(session, model, request, new ResponseBuilder(session, live)),
    ({ finishReason, usage, content }) => ({ status: finishReason, usage, content }),
  );
}

function attempt(
  session: Session,
  model: LanguageModelV4,
  request: LanguageModelV4CallOptions,
  builder: ResponseBuilder,
): Promise<Response> {
  return new Promise((resolve, reject) => {
    session.checkpoint();
    const { idleMs } = session.config.limits;
    const controller = new AbortController();
    let reader: ReadableStreamDefaultReader<LanguageModelV4StreamPart> | undefined;
    let stopped = false;

    const stop = (reason: unknown): void => {
      stopped = true;
      session.watchdog.forget(idle);
      session.onHalt.delete(stop);
      controller.abort(reason);
      reader?.cancel(reason).catch(() => {});
      reject(reason);
    };
    const idle = { quiet: 0, stalled: () => stop(new BrokenStream(`the model sent nothing for ${idleMs} ms`)) };
    session.watchdog.watch(idle);
    session.onHalt.add(stop);

    const read = async (): Promise<void> => {
      request.abortSignal = controller.signal;
      reader = (await model.doStream(request)).stream.getReader();
      while (!stopped) {
        let part: LanguageModelV4StreamPart | undefined;
        try {
          part = (await reader.read()).value;
        } catch (cause) {
          throw new BrokenStream(messageOf(cause), { cause });
        }
        if (!part || stopped) break;
        // A server that is stuck still sends pings.
        if (part.type !== 'ping' && part.type !== 'raw') idle.quiet = 0;
        builder.add(part);
      }
      if (stopped) return reader.cancel();
      session.watchdog.forget(idle);
      session.onHalt.delete(stop);
      resolve(await builder.build());
    };
    read().catch(stop);
  });
}
