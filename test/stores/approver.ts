// Does one thing to a thread whose grandchild needs two approvals, reports the outcome and exits.
import { createAgent, subagents, tool } from '@bridle/core';
import { sqliteStore } from '@bridle/sqlite';
import { ledger, startedWith, statelessModel } from './support.ts';

const { path, effects, method, args } = startedWith();
const inputSchema = { type: 'object', properties: { to: { type: 'string' } } };
const execute = ({ to }) => ledger(effects).add(to) ?? 'Done.';
const calling = (...calls) => statelessModel(({ step }) => (step === 1 ? { calls } : 'Finished.'));
const above = (name, agent) =>
  createAgent({
    model: calling({ toolName: 'delegate', input: { agent: name, task: 'task: settle up' } }),
    plugins: [subagents({ [name]: { description: 'Settles up.', agent } })],
  });

const clerk = createAgent({
  tools: { send: tool({ inputSchema, execute }), pay: tool({ inputSchema, execute, needsApproval: true }) },
  model: calling(
    { toolName: 'send', input: { to: 'office' } },
    { toolName: 'pay', input: { to: 'baker' } },
    { toolName: 'pay', input: { to: 'grocer' } },
  ),
});
const agent = above('manager', above('clerk', clerk)).with({ store: sqliteStore(path) });
const thread = agent.thread('t');
const outcome = await thread[method](...args).catch(({ code }) => ({ code }));
process.send(outcome ?? {}, () => process.disconnect());
