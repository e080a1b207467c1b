import { memoryStore } from '@bridle/core';
import { afterEach, expect, it, vi } from 'vitest';
import { emptyProjection, project } from '../src/context/project.ts';
import { Session } from '../src/loop/session.ts';
import { fold } from '../src/thread/fold.ts';
import { initialState } from '../src/thread/state.ts';
import { agentFor, newWorld, pick, work } from './scenario.ts';
import { mortal } from './support.ts';

afterEach(() => vi.restoreAllMocks());

const tally = {
  name: 'tally',
  state: { initial: [], reduce: (seen, entry) => [...seen, entry.type === 'plugin' ? entry.data : entry.seq] },
  instructions: ({ task }) => ({ half: task.steps > 1 ? 'second' : 'first' }),
  afterStep: () => ({ entries: [{ type: 'plugin', data: { when: new Date(0), none: undefined, odd: Number.NaN } }] }),
};

it('reaches by replay the state and the prompt that it had live', async () => {
  const moments = [];
  const { emit } = Session.prototype;
  vi.spyOn(Session.prototype, 'emit').mockImplementation(function (event) {
    if (event.type === 'step-start' || event.type === 'run-end') {
      const messages = event.type === 'step-start' && [...this.projection.messages];
      moments.push({
        threadId: this.threadId,
        plugins: this.config.plugins,
        live: structuredClone(this.state),
        messages,
      });
    }
    emit.call(this, event);
  });

  const types = new Set();
  for (let seed = 1; seed <= 40; seed++) {
    const [world, store] = [newWorld(seed), memoryStore()];
    const options = { plugins: [tally], contextWindow: 1000 };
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

    for (const { threadId, plugins, live, messages } of moments.splice(0)) {
      const state = initialState(plugins);
      for (const text of await store.read(threadId, 0, live.position)) {
        const entry = { ...JSON.parse(text), seq: state.position + 1 };
        types.add(entry.type);
        fold(state, entry, plugins);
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
