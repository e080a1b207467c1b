import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4StreamPart,
  LanguageModelV4StreamResult,
} from '@ai-sdk/provider';
import { messageOf } from '../base/errors.ts';
import type { HaltSignal } from '../base/halt.ts';
import { deepCopy } from '../base/json.ts';
import type { Watchdog } from '../base/time.ts';
import type { Blobs } from '../contracts/plugin.ts';
import { BrokenStream } from './failure.ts';
import type { ResponseBuilder } from './response.ts';
import { finishResponse, type ModelResponse } from './step.ts';

const THINKING_FACTOR = 5;
const FROZEN = /read.?only|not extensible|Cannot (delete|add|remove|define)/i;

/** The models whose middleware changes a request in place. */
const mutating = new WeakSet<LanguageModelV4>();

/** One attempt at a model call. It ends on a halt or a stall even if the provider ignores its signal. */
export function streamResponse(
  model: LanguageModelV4,
  build: () => LanguageModelV4CallOptions,
  builder: ResponseBuilder,
  { halt, watchdog, blobs }: { halt: HaltSignal; watchdog: Watchdog; blobs: Blobs },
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
      reader = (
        await startStream(model, () => Object.assign(build(), { abortSignal: controller.signal }))
      ).stream.getReader();
      let pingsSince: number | undefined;
      while (!stopped && !builder.repeating) {
        let part: LanguageModelV4StreamPart | undefined;
        try {
          part = (await reader.read()).value;
        } catch (cause) {
          throw new BrokenStream(messageOf(cause), { cause });
        }
        if (!part || stopped) break;
        // A server that is stuck still sends pings. So does one that thinks without showing it, which is given longer.
        pingsSince = part.type === 'ping' || part.type === 'raw' ? (pingsSince ?? Date.now()) : undefined;
        if (!pingsSince || (builder.isThinking && Date.now() - pingsSince < THINKING_FACTOR * watchdog.ms))
          idle.quiet = 0;
        builder.add(part);
      }
      if (stopped) return reader.cancel();
      watchdog.forget(idle);
      halt.listeners.delete(stop);
      if (builder.repeating) {
        controller.abort();
        reader.cancel().catch(() => {});
      }
      resolve(await finishResponse(builder, blobs));
    };
    read().catch(stop);
  });
}

/** Requests share frozen messages, since copying a long prompt at each step is slow. A model that tries to change them gets copies. */
async function startStream(
  model: LanguageModelV4,
  build: () => LanguageModelV4CallOptions,
): Promise<LanguageModelV4StreamResult> {
  if (mutating.has(model)) return model.doStream(deepCopy(build()));
  try {
    return await model.doStream(build());
  } catch (error) {
    if (!(error instanceof TypeError && FROZEN.test(error.message))) throw error;
    mutating.add(model);
    return startStream(model, build);
  }
}
