// What program.ts does with threads. It uses only the API of 0.1.0, and runs on both releases.
import { createAgent, subagents, summarize, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { statelessModel } from '../stores/support.ts';

export const METADATA = { owner: 'zoë', awkward: 'nul \0 lone \ud800' };
export const SUMMARY = 'Earlier, reports were read.';
export const REPORT = Array.from({ length: 2500 }, (_, n) => `row ${n}\u2028😀`).join('\n');

/** "task TOOL" calls that tool and answers. `onCall(tool, threadId)` is awaited in each tool that runs. */
export function clerk(store, onCall) {
  const inputSchema = { type: 'object' };
  const running =
    (name, result) =>
    async (_, { threadId }) => {
      await onCall(name, threadId);
      return result;
    };
  const model = statelessModel(({ inputs, step }) => {
    const [, toolName, inner] = inputs.findLast((text) => text?.startsWith('task')).split(' ');
    const input = toolName === 'delegate' ? { agent: 'helper', task: `task ${inner}` } : {};
    if (step === 1) return { calls: [{ toolName, input }] };
    return `Finished ${toolName}${inputs.some((text) => text?.includes(SUMMARY)) ? ' after a summary' : ''}.`;
  });
  const tools = {
    report: tool({ inputSchema, effects: 'read', execute: running('report', REPORT) }),
    send: tool({ inputSchema, execute: running('send', 'Sent.') }),
    pay: tool({ inputSchema, needsApproval: true, execute: running('pay', 'Paid.') }),
  };
  const helper = { description: 'Helps.', agent: createAgent({ model, tools }) };
  const compaction = [summarize({ model: scriptedModel([SUMMARY]) })];
  return createAgent({ model, tools, store, compaction, plugins: [subagents({ helper })] });
}

/** Leaves a thread in each state. The process must then die, since two runs are in the middle of a call. */
export async function writeThreads(store) {
  let onSend: () => void;
  const agent = clerk(store, (name) => name === 'send' && new Promise(() => onSend()));
  await agent.thread('completed', { metadata: METADATA }).run('task report');
  await agent.thread('waiting').run('task pay');
  await agent.thread('child-completed').run('task delegate report');
  await agent.thread('child-waiting').run('task delegate pay');
  for (let n = 0; n < 4; n++) await agent.thread('compacted').run('task report');
  await agent.thread('compacted').compact();
  for (const key of ['first', 'second']) await agent.thread('queued').enqueue('task send', { key });
  await agent.thread('cancelled').run('task pay');
  await agent.thread('cancelled').cancel();
  for (const [id, input] of Object.entries({ crashed: 'task send', 'child-crashed': 'task delegate send' })) {
    await new Promise((resolve, reject) => {
      onSend = resolve;
      agent.thread(id).run(input).catch(reject);
    });
  }
}

/** Takes each of those threads on, and says how it ended and which tools ran. */
export async function continueThreads(store) {
  let ran = [];
  const agent = clerk(store, (name) => ran.push(name));
  const approve = async (thread) => {
    await thread.answer((await thread.inspect()).pending[0].id, { approved: true });
    return thread.resume();
  };
  const next = (thread) => thread.run('task send');
  const takeOver = (thread) => thread.resume({ takeover: true });
  const steps = {
    completed: next,
    waiting: approve,
    'child-completed': next,
    'child-waiting': approve,
    compacted: next,
    async queued(thread) {
      await thread.enqueue('task send', { key: 'first' });
      let result = await thread.resume();
      while ((await thread.inspect()).runnable) result = await thread.resume();
      return result;
    },
    cancelled: next,
    crashed: takeOver,
    'child-crashed': takeOver,
  };
  const outcomes = {};
  for (const [id, step] of Object.entries(steps)) {
    ran = [];
    const { status, text } = await step(agent.thread(id));
    outcomes[id] = { status, text, ran };
  }
  return outcomes;
}
