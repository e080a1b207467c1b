import { memoryStore } from '@bridle/core';
import { expect, it } from 'vitest';
import { z } from 'zod';
import {
  approveAll,
  call,
  calls,
  collect,
  dieAt,
  mortal,
  never,
  ofType,
  play,
  resultsIn,
  scripted,
  spy,
  tick,
} from '../support.ts';

const fail = () => {
  throw new Error('the dialog crashed');
};

function asking(options = { effects: 'write' }, first = call('save', { path: 'a' })) {
  const save = spy(options);
  const { agent, model } = scripted([first, 'ok'], { tools: { save } });
  return { thread: agent.thread(), model, save };
}

it('announces each pending once, and asks once, while the others are answered', async () => {
  const { thread, save } = asking({ needsApproval: true }, calls(['save', { n: 1 }], ['save', { n: 2 }]));
  const asked = [];
  const onPending = async ({ input }) => {
    asked.push(input);
    await tick();
    return input.n === 1 ? { approved: true } : undefined;
  };
  const { result, events, warnings } = await play(thread.run('go', { onPending }));
  expect(asked).toEqual([{ n: 1 }, { n: 2 }]);
  expect(ofType(events, 'pending').map(({ pending }) => pending.input)).toEqual(asked);
  expect([save.ran, warnings]).toEqual([[{ n: 1 }], []]);
  expect(result).toMatchObject({ status: 'waiting', pending: [{ input: { n: 2 } }] });
});

it('goes on waiting for one answer when another question was left open', async () => {
  const { thread, save } = asking({ needsApproval: true }, calls(['save', { n: 1 }], ['save', { n: 2 }]));
  const onPending = async ({ input }) => {
    if (input.n === 2) return undefined;
    for (let turn = 0; turn < 5; turn++) await tick();
    return { approved: true };
  };
  await thread.run('go', { onPending });
  expect(save.ran).toEqual([{ n: 1 }]);
});

it('leaves the call waiting, and says why, when the answer does not fit the schema', async () => {
  const { thread, save } = asking({ effects: 'write', inputSchema: z.object({ path: z.string() }) });
  const { result, warnings } = await play(
    thread.run('go', { onPending: () => ({ approved: true, input: { path: 1 } }) }),
  );
  expect([result.status, result.pending.length, save.ran]).toEqual(['waiting', 1, []]);
  expect(warnings).toEqual([expect.stringMatching(/^The call goes on waiting\..*inputSchema of save/)]);
});

it('denies the call when onPending throws, and tells the host the cause but not the model', async () => {
  const { thread, model } = asking();
  const { warnings } = await play(thread.run('go', { onPending: fail }));
  expect(warnings).toEqual(['onPending failed, so the call to save is denied: the dialog crashed']);
  const told = JSON.stringify(resultsIn(model.requests[1]));
  expect(told).toContain('the approval could not be obtained');
  expect(told).not.toContain('dialog');
});

it('leaves a suspended call waiting when onPending throws', async () => {
  const { thread } = asking({ execute: (_, ctx) => ctx.suspend() });
  const { result, warnings } = await play(thread.run('go', { onPending: fail }));
  expect(warnings).toEqual(['onPending failed, so the call to save goes on waiting: the dialog crashed']);
  expect(result).toMatchObject({ status: 'waiting', pending: [{ suspended: true }] });
});

it('pauses without waiting for onPending, and drops the answer that comes afterwards', async () => {
  const { thread, save } = asking();
  const late = Promise.withResolvers();
  const run = thread.run('go', { onPending: () => late.promise });
  run.on('pending', () => tick().then(() => run.pause()));
  expect(await run).toMatchObject({ status: 'waiting', pending: [{ toolName: 'save' }] });
  late.resolve({ approved: true });
  await tick();
  expect((await collect(thread.entries())).at(-1)).toMatchObject({ type: 'run-end', reason: 'paused' });
  expect(save.ran).toEqual([]);
});

it('can be aborted while onPending decides', async () => {
  const abort = new AbortController();
  const run = asking().thread.run('go', { onPending: never, signal: abort.signal });
  run.on('pending', () => tick().then(() => abort.abort()));
  expect(await run).toMatchObject({ status: 'aborted', pending: [] });
});

it('stores only the first answer when one comes from outside while onPending decides', async () => {
  const late = Promise.withResolvers();
  const { thread } = asking({
    effects: 'write',
    execute() {
      late.resolve({ approved: false });
      return tick().then(() => 'saved');
    },
  });
  const onPending = ({ id }) => thread.answer(id, { approved: true }).then(() => late.promise);
  expect((await thread.run('go', { onPending })).status).toBe('completed');
  expect(ofType(await collect(thread.entries()), 'answer')).toMatchObject([{ answer: { approved: true } }]);
});

it("fails the run when onPending's answer cannot be stored", async () => {
  const save = spy({ effects: 'write' });
  const store = mortal(memoryStore(), dieAt('answer', 'before'));
  const { agent } = scripted([call('save')], { tools: { save }, store });
  await expect(agent.run('go', approveAll)).rejects.toMatchObject({ code: 'store-failed' });
  expect(save.ran).toEqual([]);
});
