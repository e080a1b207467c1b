import { expect, it } from 'vitest';
import { announce } from '../../src/run/announce.ts';

function eventsFor(entry, state = {}, parentCall = undefined) {
  const events = [];
  announce(entry, state, parentCall, (event) => events.push(event));
  return events;
}
const model = { provider: 'scripted', modelId: 'scripted' };
const verdict = { passed: true, items: [] };

it.each([
  [{ type: 'run-start', autonomy: 'act' }, [{ type: 'run-start' }]],
  [{ type: 'epoch', reason: 'tools', model, system: 'private' }, [{ type: 'epoch', reason: 'tools', model }]],
  [{ type: 'verdict', verdict, seq: 4 }, [{ type: 'verdict', verdict }]],
  [{ type: 'step', content: [{ type: 'text', text: 'hi' }] }, []],
  [{ type: 'note', text: 'hi' }, []],
])('announces %j as %j', (entry, events) => {
  expect(eventsFor(entry)).toStrictEqual(events);
});

it("names the parent's call at the start of a child", () => {
  expect(eventsFor({ type: 'run-start' }, {}, 'c')).toEqual([{ type: 'run-start', callId: 'c' }]);
});

it.each(['task', 'deliver'])('announces only the inputs that a %s has put in the history', (type) => {
  const items = [1, 2, 3, 4].map((seq) => ({ seq, text: `input ${seq}` }));
  expect(eventsFor({ type, inputs: [3, 4, 5] }, { items })).toEqual([
    { type: 'input', text: 'input 3' },
    { type: 'input', text: 'input 4' },
  ]);
});

it("announces a step's sources and calls, and marks what the provider ran itself", () => {
  const source = { type: 'source', sourceType: 'url', id: 's', url: 'https://example.com' };
  const hosted = { providerId: 'p', toolName: 'search' };
  const content = [
    { type: 'call', id: 'c', providerId: 'q', toolName: 'look', input: { n: 1 } },
    { type: 'provider-call', ...hosted, input: { n: 2 } },
    { type: 'provider-result', ...hosted, result: ['found'] },
    { type: 'provider-result', ...hosted, result: 'down', isError: true },
  ];
  const marked = { callId: 'p', toolName: 'search', providerExecuted: true };
  expect(eventsFor({ type: 'step', sources: [source], content })).toEqual([
    { type: 'source', source },
    { type: 'tool-call', callId: 'c', toolName: 'look', input: { n: 1 } },
    { type: 'tool-call', ...marked, input: { n: 2 } },
    { type: 'tool-result', ...marked, status: 'ok', output: { type: 'json', value: ['found'] } },
    { type: 'tool-result', ...marked, status: 'error', output: { type: 'json', value: 'down' } },
  ]);
});

it("announces a result under its tool's name, with a copy of the output", () => {
  const result = { callId: 'c', status: 'ok', output: { type: 'json', value: [1] } };
  const events = eventsFor({ type: 'call-result', ...result }, { calls: new Map([['c', { toolName: 'look' }]]) });
  expect(events).toEqual([{ type: 'tool-result', toolName: 'look', ...result }]);
  expect(events[0].output.value).not.toBe(result.output.value);
  expect('error' in events[0]).toBe(false);
});

it.each([{}, { providerMetadata: { scripted: { id: 1 } } }])('sums up a step at its end (%j)', (extra) => {
  const summary = { text: 'hi', finishReason: 'stop', usage: { totalTokens: 3 }, ...extra };
  expect(eventsFor({ type: 'step-end' }, { step: { number: 2, calls: [], ...summary } })).toStrictEqual([
    { type: 'step-end', step: 2, ...summary },
  ]);
});
