import { describe, expect, it } from 'vitest';
import { streamOutput } from '../../src/run/sink.ts';
import { calls, ofType, play, scripted, spy, tick } from '../support.ts';

// Loaded here, so that no test pays for `streamOutput`'s first use.
await import('ai');

const text = (text) => ({ type: 'text-delta', text });

async function streaming(isLive = () => true) {
  const events = [];
  const sink = { emit: (event) => events.push(event) };
  const flush = await streamOutput(sink, isLive);
  return { sink, flush, events, outputs: () => ofType(events, 'output-delta').map(({ output }) => output) };
}

describe('a structured answer', () => {
  it.each([
    ['an object', ['{"a":"x', 'y"}'], [{ a: 'x' }, { a: 'xy' }]],
    ['a list after white space', ['\n [1', ',2]'], [[1], [1, 2]]],
    ['a string', ['"a', 'b"'], ['a', 'ab']],
    ['a piece that adds nothing', ['{"a":1', ', '], [{ a: 1 }]],
    ['a fenced block', ['```json\n{"a":1', ',"b":2}\n```\n'], [{ a: 1 }, { a: 1, b: 2 }]],
    ['a bare fence after prose', ['Here it is:\n\n', '```\n[1]'], [[1]]],
    ['a string whose fence is closing', ['```json\n"ab\n``', '` \n'], ['ab']],
    ['backticks in a value', ['{"a":"run ```sh ls` ``` now"}'], [{ a: 'run ```sh ls` ``` now' }]],
    ['a value that has come as far as a backtick', ['{"a":"`ls`'], [{ a: '`ls`' }]],
    ['prose', ['I think [1] is ', '"it"'], []],
    ['a number, which may be the start of prose', ['12'], []],
    ['nesting that is too deep', ['['.repeat(200)], []],
  ])('streams %s', async (_, pieces, expected) => {
    const { sink, flush, outputs } = await streaming();
    for (const piece of pieces) sink.emit(text(piece));
    await flush();
    expect(outputs()).toEqual(expected);
  });

  it('passes on reasoning and commentary, and reads neither', async () => {
    const { sink, flush, events } = await streaming();
    const given = [{ type: 'reasoning-delta', text: '[1]' }, { ...text('[2]'), commentary: true }, text('[3]')];
    for (const event of given) sink.emit(event);
    await flush();
    expect(events).toEqual([...given, { type: 'output-delta', output: [3] }]);
  });

  it('is parsed again only when it has grown by over a fiftieth, and at its end', async () => {
    const { sink, flush, outputs } = await streaming();
    for (const piece of [`"${'a'.repeat(99)}`, 'b', 'c', 'd', 'e']) sink.emit(text(piece));
    await tick();
    expect(outputs().map((output) => output.slice(99))).toEqual(['', 'bcd']);
    await flush();
    expect(outputs().at(-1).slice(99)).toBe('bcde');
  });

  it('sends nothing once its attempt is over', async () => {
    const { sink, flush, outputs } = await streaming(() => false);
    sink.emit(text('[1]'));
    await flush();
    expect(outputs()).toEqual([]);
  });

  it('is whole in the last delta of a run, however small its last piece', async () => {
    const start = 'a'.repeat(500);
    const parts = [`{"a":"${start}`, 'z"}'].map((delta) => ({ type: 'text-delta', id: 'a', delta }));
    const finish = { type: 'finish', finishReason: { unified: 'stop', raw: 'stop' } };
    const { events } = await play(scripted([[...parts, finish]], { output: { type: 'object' } }).agent.run('go'));
    expect(ofType(events, 'output-delta').at(-1).output).toEqual({ a: `${start}z` });
  });

  it('sends no delta after an abort', async () => {
    const abort = new AbortController();
    const run = scripted(['{"a":1}'], { output: { type: 'object' } }).agent.run('go', { signal: abort.signal });
    const { result, events } = await play(run.on('text-delta', () => abort.abort()));
    expect([result.status, ofType(events, 'output-delta')]).toEqual(['aborted', []]);
  });

  it('is not looked for in a run with no schema', async () => {
    expect(ofType((await play(scripted(['{"a":1}']).agent.run('go'))).events, 'output-delta')).toEqual([]);
  });
});

describe('the arguments of a call', () => {
  it('reach only its own tool, which may have either hook, and still reach the host', async () => {
    const told = [];
    const tools = {
      delta: spy({ onInputDelta: ({ inputTextDelta, context }) => told.push([inputTextDelta, context]) }),
      start: spy({ onInputStart: ({ messages, context }) => told.push([messages.length, context]) }),
    };
    const { agent } = scripted([calls(['delta', { n: 1 }], ['start', { n: 2 }], ['invented']), 'ok'], { tools });
    const { events } = await play(agent.run('go', { context: 'mine' }));
    expect(told).toEqual([
      ['{"n":1}', 'mine'],
      [1, 'mine'],
    ]);
    expect(ofType(events, 'tool-input-delta').map(({ text }) => text)).toEqual(['{"n":1}', '{"n":2}', '{}']);
  });

  it('are run though its hooks throw', async () => {
    const fail = () => JSON.parse('{');
    const look = spy({ onInputStart: fail, onInputDelta: fail });
    await scripted([calls(['look', { n: 1 }]), 'ok'], { tools: { look } }).agent.run('go');
    expect(look.ran).toEqual([{ n: 1 }]);
  });
});
