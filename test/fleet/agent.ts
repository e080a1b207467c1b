import { setTimeout as sleep } from 'node:timers/promises';
import { createAgent, tool } from '@bridle/core';
import { ledger, statelessModel } from '../stores/support.ts';

const inputSchema = { type: 'object', properties: { what: { type: 'string' } } };
const RESULT = 'x'.repeat(1024);

/**
 * Does as the latest task says. "task NAME 4" is four steps that each send something, then an answer. With "pay" after
 * that, the third call (or the last of fewer) needs approval. With "die", the first step kills the process, each time that it is tried.
 * Each step begins with `words` words, `wordMs` apart. Without `relay`, the store cannot broadcast.
 */
export function fleetAgent(store, { effects = undefined, delayMs = 0, words = 0, wordMs = 0, relay = true } = {}) {
  const world = effects && ledger(effects);
  async function execute({ what }, { threadId }) {
    world?.add(`${threadId} ${what} ${process.pid}`);
    if (delayMs) await sleep(delayMs);
    return what + RESULT;
  }
  return createAgent({
    store: relay ? store : { ...store, broadcast: undefined, subscribe: undefined },
    tools: {
      send: tool({ inputSchema, execute }),
      pay: tool({ inputSchema, execute, needsApproval: true }),
    },
    model: talking(
      words,
      wordMs,
      statelessModel(async ({ inputs, step }) => {
        const [, name, calls, twist] = inputs.findLast((text) => text.startsWith('task')).split(' ');
        if (twist === 'die') process.kill(process.pid, 'SIGKILL');
        if (delayMs) await sleep(delayMs);
        if (step > Number(calls)) return `Finished ${name}.`;
        return {
          calls: [
            {
              toolName: twist === 'pay' && step === Math.min(3, Number(calls)) ? 'pay' : 'send',
              input: { what: name + step },
            },
          ],
        };
      }),
    ),
  });
}

/** Puts words before each of a model's responses. The first is the time at which it is sent. */
function talking(words, wordMs, model) {
  if (words === 0) return model;
  async function* parts({ stream }) {
    for (let n = 0; n < words; n++) {
      yield { type: 'text-delta', id: 'talk', delta: n === 0 ? `${Date.now()} ` : 'word ' };
      if (wordMs) await sleep(wordMs);
    }
    yield* stream;
  }
  return {
    ...model,
    doStream: async (request) => ({ stream: ReadableStream.from(parts(await model.doStream(request))) }),
  };
}
