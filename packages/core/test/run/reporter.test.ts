import { describe, expect, it } from 'vitest';
import { Halt } from '../../src/base/halt.ts';
import { Reporter } from '../../src/run/reporter.ts';
import { tick } from '../support.ts';

const origin = { threadId: 't', path: ['child'] };
const custom = { kind: 'custom', name: 'work' };

function reporting(others = []) {
  const [events, spans, ends, halt] = [[], [], [], new Halt()];
  const tracer = {
    name: 'tracer',
    trace(span, start) {
      spans.push(span);
      start();
      return (end) => ends.push(end);
    },
  };
  const listener = (event) => events.push(event);
  const reporter = new Reporter({ ...origin, watchers: [...others, tracer], listener, halt });
  return { reporter, events, spans, ends, halt };
}

it('gives each warning once, to observers and the host, marked with its thread', () => {
  const observed = [];
  const { reporter, events } = reporting([{ name: 'p', observe: (event) => observed.push(event) }]);
  for (const message of ['one', 'two', 'one']) reporter.warn(message);
  expect(events).toEqual(['one', 'two'].map((message) => ({ type: 'warning', message, ...origin })));
  expect(observed).toEqual(events);
});

describe('a span', () => {
  it.each([
    [undefined, {}],
    [(status) => ({ status }), { status: 'value' }],
  ])('is marked with its thread, and ends as its work is described (%#)', async (description, end) => {
    const { reporter, spans, ends, halt } = reporting([{ name: 'observer', observe() {} }]);
    expect(await reporter.trace(custom, async () => 'value', description)).toBe('value');
    expect([spans, ends]).toEqual([[{ ...custom, ...origin }], [end]]);
    expect(halt.listeners.size).toBe(0);
  });

  it('ends with what its work threw', async () => {
    const { reporter, ends } = reporting();
    const error = new Error('no');
    await expect(reporter.trace(custom, () => Promise.reject(error))).rejects.toBe(error);
    expect(ends).toEqual([{ error }]);
  });

  it.each(['before', 'during'])('ends once, with the reason of a halt that comes %s its work', async (when) => {
    const { reporter, ends, halt } = reporting();
    const work = Promise.withResolvers();
    if (when === 'before') halt.trigger({ status: 'aborted' }, 'stop');
    const traced = reporter.trace(custom, () => work.promise);
    halt.trigger({ status: 'aborted' }, 'stop');
    expect(ends).toEqual([{ error: 'stop' }]);
    work.resolve();
    await traced;
    expect(ends).toEqual([{ error: 'stop' }]);
  });

  it('of a run outlasts a halt, and ends with its status', async () => {
    const { reporter, ends, halt } = reporting();
    const traced = reporter.trace({ kind: 'run' }, tick, () => ({ status: 'aborted' }));
    halt.trigger({ status: 'aborted' });
    await traced;
    expect(ends).toEqual([{ status: 'aborted' }]);
  });

  it.each([
    ['never starts it', () => undefined],
    ['rejects', () => Promise.reject(new Error('no'))],
    ['throws at its end', () => () => JSON.parse('{')],
  ])('is worked once and reaches later tracers when one %s', async (_, trace) => {
    const { reporter, ends } = reporting([{ name: 'odd', trace }]);
    let times = 0;
    await reporter.trace(custom, async () => times++);
    await tick();
    expect([times, ends]).toEqual([1, [{}]]);
  });
});
