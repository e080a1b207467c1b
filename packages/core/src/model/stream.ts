import type { LanguageModelV4, LanguageModelV4CallOptions, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { messageOf } from '../base/errors.ts';
import type { HaltSignal } from '../base/halt.ts';
import type { Watchdog } from '../base/time.ts';
import { BrokenStream } from './failure.ts';
import type { ModelResponse, ResponseBuilder } from './response.ts';

/** One attempt at a model call. It ends on a halt or a stall even if the provider ignores its signal. */
export function streamResponse(
  model: LanguageModelV4,
  request: LanguageModelV4CallOptions,
  builder: ResponseBuilder,
  { halt, watchdog }: { halt: HaltSignal; watchdog: Watchdog },
): Promise<ModelResponse> {
  return new Promise((resolve, reject) => {
    halt.throwIfHalted();
    const controller = new AbortController();
    let reader: ReadableStreamDefaultReader<LanguageModelV4StreamPart> | undefined;
    let stopped = false;

    const stop = (reason: unknown): void => {
      stopped = true;
      watchdog.forget(idle);
      halt.listeners.delete(stop);
      controller.abort(reason);
      reader?.cancel(reason).catch(() => {});
      reject(reason);
    };
    const idle = { quiet: 0, stalled: () => stop(new BrokenStream(`the model sent nothing for ${watchdog.ms} ms`)) };
    watchdog.watch(idle);
    halt.listeners.add(stop);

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
      watchdog.forget(idle);
      halt.listeners.delete(stop);
      resolve(await builder.build());
    };
    read().catch(stop);
  });
}
