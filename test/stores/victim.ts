// Works through threads on SQLite until it is killed, and tells the test of every write to the store.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAgent, subagents, tool } from '@bridle/core';
import { sqliteStore } from '@bridle/sqlite';
import { ledger, startedWith, statelessModel } from './support.ts';

const { path, effects, acknowledged } = startedWith();
const [world, acks] = [ledger(effects), ledger(acknowledged)];
process.send('loaded');
const [{ last }] = await once(process, 'message');

const file = sqliteStore(path);
const announced =
  (method) =>
  (...args) => {
    process.send('writing');
    return file[method](...args);
  };
const store = { ...file, append: announced('append'), post: announced('post'), putBlob: announced('putBlob') };

const inputSchema = { type: 'object', properties: { what: { type: 'string' } } };
async function execute({ what }, { threadId }) {
  world.add(`${threadId} ${what}`);
  await sleep(1);
  return what === 'large' ? 'line\n'.repeat(20_000) : what;
}
const tools = {
  send: tool({ inputSchema, execute }),
  pay: tool({ inputSchema, execute, needsApproval: true }),
  look: tool({ inputSchema, effects: 'read', execute: ({ what }) => sleep(1, what) }),
};
const call = (toolName, what) => ({ toolName, input: { what } });
const following = (steps) => statelessModel(({ step }) => (steps[step - 1] ? { calls: steps[step - 1] } : 'Done.'));

const clerk = createAgent({
  tools,
  model: following([[call('send', 'note'), call('pay', 'fee')], [call('send', 'receipt')]]),
});
const agent = createAgent({
  store,
  tools,
  plugins: [subagents({ clerk: { description: 'Pays fees.', agent: clerk } })],
  model: following([
    [call('send', 'one'), call('look', 'around'), call('send', 'two')],
    [call('pay', 'bill'), call('send', 'large')],
    [{ toolName: 'delegate', input: { agent: 'clerk', task: 'task: pay the fee' } }, call('send', 'three')],
    [call('look', 'again')],
  ]),
});

async function finish(thread) {
  await thread.enqueue('task: begin', { key: 'begin' });
  acks.add(`${thread.id} task: begin`);
  for (;;) {
    const { status, pending, runnable } = await thread.inspect();
    if (status === 'completed' && !runnable) return;
    for (const { id } of pending) await thread.answer(id, { approved: true });
    const steers = [];
    const run = thread.resume({ takeover: true }).on('step-start', ({ step, path }) => {
      if (path.length > 0 || step > 3) return;
      const text = `steer ${step} from ${process.pid}`;
      steers.push(thread.steer(text).then(() => acks.add(`${thread.id} ${text}`)));
    });
    // Kills that come close together look like a thread that kills its process.
    await run.catch((error) => error.code === 'crash-loop' || Promise.reject(error));
    await Promise.all(steers);
  }
}

const { threads } = await agent.threads({ limit: 1 });
for (let n = Number(threads[0]?.id ?? 0); ; n++) {
  await finish(agent.thread(`${n}`));
  if (last) process.exit(0);
}
