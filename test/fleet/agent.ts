import { setTimeout as sleep } from 'node:timers/promises';
import { createAgent, tool } from '@bridle/core';
import { ledger, statelessModel } from '../stores/support.ts';

const inputSchema = { type: 'object', properties: { what: { type: 'string' } } };
const RESULT = 'x'.repeat(1024);

/**
 * Does as the latest task says. "task NAME 4" is four steps that each send something, then an answer. With "pay" after
 * that, the third call (or the last of fewer) needs approval. With "die", the first step kills the process, each time that it is tried.
 */
export function fleetAgent(store, { effects = undefined, delayMs = 0 } = {}) {
  const world = effects && ledger(effects);
  async function execute({ what }, { threadId }) {
    world?.add(`${threadId} ${what} ${process.pid}`);
    if (delayMs) await sleep(delayMs);
    return what + RESULT;
  }
  return createAgent({
    store,
    tools: {
      send: tool({ inputSchema, execute }),
      pay: tool({ inputSchema, execute, needsApproval: true }),
    },
    model: statelessModel(async ({ inputs, step }) => {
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
  });
}
