import { memoryStore } from '@bridle/core';
import { afterEach, expect, it, vi } from 'vitest';
import { limitNotice } from '../../src/compaction/limit-notice.ts';
import { fold } from '../../src/log/fold.ts';
import { Journal } from '../../src/log/journal.ts';
import { initialState } from '../../src/log/state.ts';
import { emptyProjection, project } from '../../src/prompt/project.ts';
import { agentFor, newWorld, pick, work } from '../scenario.ts';
import { mortal } from '../support.ts';

afterEach(() => vi.restoreAllMocks());

const tally = {
  name: 'tally',
  state: { initial: [], reduce: (seen, entry) => [...seen, entry.type === 'plugin' ? entry.data : entry.seq] },
  instructions: ({ task }) => ({ half: task.steps > 1 ? 'second' : 'first' }),
  afterStep: () => ({ entries: [{ type: 'plugin', data: { when: new Date(0), none: undefined, odd: Number.NaN } }] }),
};

it('reaches by replay the state and the prompt that it had live', async () => {
  const moments = [];
  const open = new Map();
  const { open: openJournal } = Journal.prototype;
  vi.spyOn(Journal.prototype, 'open').mockImplementation(function (...args) {
    open.set(this.threadId, this);
    return openJournal.apply(this, args);
  });
  const note = (threadId, messages) =>
    moments.push({ threadId, live: structuredClone(open.get(threadId).state), messages });
  const witness = {
    name: 'witness',
    observe: ({ type, threadId }) => type === 'run-end' && note(threadId, false),
    trace({ kind, threadId, request }) {
      if (kind === 'model' && request.tools) note(threadId, request.prompt);
    },
  };
  const plugins = [tally, witness];

  const types = new Set();
  for (let seed = 1; seed <= 40; seed++) {
    const [world, store] = [newWorld(seed), memoryStore()];
    const options = { plugins, contextWindow: 1000 };
    let writes = pick(`${seed}`, 40);
    await work(
      world,
      agentFor(
        world,
        mortal(store, () => writes-- === 0 && 'after'),
        options,
      ),
    ).catch(() => {});
    await work(world, agentFor(world, store, options));
    expect(world.problems).toEqual([]);

    for (const { threadId, live, messages } of moments.splice(0)) {
      const state = initialState([...plugins, limitNotice]);
      for (const text of await store.read(threadId, 0, live.position)) {
        const entry = { ...JSON.parse(text), seq: state.position + 1 };
        types.add(entry.type);
        fold(state, entry, [...plugins, limitNotice]);
      }
      expect(state, `seed ${seed}`).toEqual(live);
      if (messages)
        expect(project(state, emptyProjection(state, state.epoch)).messages, `seed ${seed}`).toEqual(messages);
    }
  }
  expect([...types]).toEqual(
    expect.arrayContaining(['compaction', 'call-park', 'answer', 'deliver', 'note', 'usage', 'plugin']),
  );
});
