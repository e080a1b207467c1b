// The threads in fixtures/, and the agent that made them.
import { createAgent, subagents, tool } from '@bridle/core';
import { statelessModel } from './support.ts';

export const METADATA = { user: 'zoë', tags: ['a', 1], awkward: 'nul \0 lone \ud800' };
export const REPORT = Array.from({ length: 2500 }, (_, n) => `row ${n}\u2028😀`).join('\n');

/** "task NAME" calls the tool of that name, then answers. `onCall` hears of every tool that runs. */
export function frozenAgent(store, onCall) {
  const inputSchema = { type: 'object' };
  const running = (name, result) => async () => {
    await onCall(name);
    return result;
  };
  const model = statelessModel(({ inputs, step }) => {
    const toolName = inputs.findLast((text) => text?.startsWith('task')).split(' ')[1];
    const input = toolName === 'delegate' ? { agent: 'clerk', task: 'task pay' } : {};
    return step === 1 ? { calls: [{ toolName, input }] } : `Finished ${toolName}.`;
  });
  const tools = {
    report: tool({ inputSchema, effects: 'read', execute: running('report', REPORT) }),
    send: tool({ inputSchema, execute: running('send', 'Sent.') }),
    pay: tool({ inputSchema, needsApproval: true, execute: running('pay', 'Paid.') }),
  };
  const clerk = { description: 'Pays.', agent: createAgent({ model, tools }) };
  return createAgent({ model, tools, store, plugins: [subagents({ clerk })] });
}

/** Leaves a finished thread with a blob and a key, one whose child waits for approval, and one in the middle of a call. */
export async function makeThreads(store) {
  const sending = Promise.withResolvers();
  const agent = frozenAgent(store, (name) => name === 'send' && new Promise(sending.resolve));
  const finished = agent.thread('finished', { metadata: METADATA });
  await finished.enqueue('task report', { key: 'first' });
  await finished.resume();
  await agent.thread('waiting').run('task delegate');
  agent
    .thread('crashed')
    .run('task send')
    .catch(() => {});
  await sending.promise;
  return agent;
}
