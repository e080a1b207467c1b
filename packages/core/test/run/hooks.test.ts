import { describe, expect, it } from 'vitest';
import { Halt } from '../../src/base/halt.ts';
import { entriesOf, Hooks } from '../../src/run/hooks.ts';
import { text } from '../log/entries.ts';

/** The hooks of plugins named a, b, c. Each one's context holds its name. */
const hooksOf = (...plugins) =>
  new Hooks(
    plugins.map((plugin, index) => ({ name: 'abc'[index], ...plugin })),
    new Halt(),
    (message) => expect.unreachable(message),
    (plugin) => ({ owner: plugin.name }),
  );
const note = (text) => ({ type: 'note', text });

it('gives each plugin one context for the whole run', () => {
  const [hooks, plugin] = [hooksOf(), { name: 'a' }];
  expect(hooks.contextFor(plugin)).toBe(hooks.contextFor(plugin));
});

it("collects each plugin's tools, whether given or made", async () => {
  const sets = await hooksOf(
    { tools: { x: 1 } },
    { tools: ({ owner }) => ({ [owner]: 2 }) },
    { tools: () => null },
  ).tools();
  expect(sets.map(([set, { name }]) => [set, name])).toEqual([
    [{ x: 1 }, 'a'],
    [{ b: 2 }, 'b'],
    [undefined, 'c'],
  ]);
});

it("puts a section whose key is taken under its plugin's name, and drops empty ones", async () => {
  const hooks = hooksOf({ instructions: { rules: 'One', blank: '' } }, {}, { instructions: () => ({ rules: 2 }) });
  expect(await hooks.sections()).toEqual({ rules: 'One', 'c: rules': '2' });
});

it.each([
  [[], undefined],
  [[undefined, null], undefined],
  [[''], ''],
  [['+a\n', undefined, '+c\n'], '+a\n+c\n'],
])('joins the diffs %j into %j', async (diffs, whole) => {
  expect(await hooksOf(...diffs.map((diff) => ({ taskDiff: () => diff }))).diff()).toBe(whole);
});

it('has one pinned text for each plugin with the hook', async () => {
  expect(await hooksOf({ pinned: ({ owner }) => owner }, {}, { pinned: () => {} }).pinned()).toEqual(['a', '']);
});

describe.each([
  ['beforeStep', 'stop'],
  ['beforeFinish', 'stop'],
  ['beforeFinish', 'note'],
])('%s', (hook, objection) => {
  it(`keeps the entries up to the first ${objection}, and asks nobody after it`, async () => {
    const says = (result) => ({ [hook]: () => result });
    const hooks = hooksOf(
      says({ entries: [note('a')] }),
      says({ entries: [note('b')], [objection]: 7 }),
      says({ entries: [note('c')] }),
    );
    expect(await hooks[hook]({ text: '' })).toEqual({ entries: [note('a'), note('b')], [objection]: '7' });
  });
});

it.each([
  ['beforeStep', [], { entries: [note('b')] }],
  ['beforeFinish', [{ text: '' }], { entries: [note('b')] }],
  ['afterStep', [{ text: '', calls: [] }, () => false], [note('b')]],
  ['afterRun', ['completed'], [note('b')]],
])('goes past a %s hook that says nothing', async (hook, args, outcome) => {
  const hooks = hooksOf({ [hook]: () => {} }, { [hook]: (...given) => ({ entries: [note(given.at(-1).owner)] }) });
  expect(await hooks[hook](...args)).toEqual(outcome);
});

it('shows afterStep only the text and the calls', async () => {
  const seen = [];
  await hooksOf({ afterStep: (step) => void seen.push(step) }).afterStep(
    { text: 'hi', calls: [], seq: 4 },
    () => false,
  );
  expect(seen).toEqual([{ text: 'hi', calls: [] }]);
});

describe('afterTool', () => {
  const call = { id: 'c', providerId: 'p', toolName: 'look', input: { n: 1 }, effects: [] };
  const resultOf = (status = 'ok') => ({ status, output: { type: 'text', value: 'secret' } });

  it.each([
    [[], {}],
    [['child'], { path: ['child'] }],
  ])("sees the call with its result, and a path only for a descendant's (%j)", async (path, extra) => {
    const seen = [];
    await hooksOf({ afterTool: (given) => void seen.push(given) }).afterTool(call, resultOf(), path, new Set());
    expect(seen).toEqual([{ ...call, result: resultOf(), ...extra }]);
  });

  it.each([
    ['ok', 'error', 'error'],
    ['error', 'ok', 'ok'],
    ['ok', 'denied', 'ok'],
    ['error', undefined, 'error'],
  ])('turns the status %s, given %s, into %s', async (before, status, after) => {
    const result = resultOf(before);
    await hooksOf({ afterTool: () => ({ status }) }).afterTool(call, result, [], new Set());
    expect(result).toEqual(resultOf(after));
  });

  it('takes a change made in place, and passes over a plugin that has seen the call', async () => {
    const afterTool = ({ result }, { owner }) => {
      result.output.value += ` ${owner}`;
      return { entries: [note(owner)] };
    };
    const [result, seenBy] = [resultOf(), new Set(['a'])];
    expect(await hooksOf({ afterTool }, { afterTool }).afterTool(call, result, [], seenBy)).toEqual([note('b')]);
    expect([result.output.value, [...seenBy]]).toEqual(['secret b', ['a', 'b']]);
  });
});

describe('beforeInput', () => {
  const given = [text('one'), text('two')];

  it('shows each hook what the one before left, and the task', async () => {
    const beforeInput = (input, { owner, task }) => ({ content: `${input.text} ${owner}${task.id}` });
    expect(await hooksOf({ beforeInput }, { beforeInput }).beforeInput(given, { id: 1 })).toEqual({
      content: [text('one\ntwo a1 b1')],
    });
  });

  it.each([
    ['nothing', () => {}, {}],
    ['the same content', ({ content }) => ({ content }), {}],
    ['nothing, after changing its copy', ({ content }) => void content.pop(), {}],
    ['a refusal', () => ({ refuse: 'rude', content: 'new' }), { refused: 'rude' }],
    ['a refusal with no reason', () => ({ refuse: '' }), { refused: '' }],
    ['content and no refusal', () => ({ refuse: undefined, content: 'new' }), { content: [text('new')] }],
  ])('takes %s', async (_, beforeInput, outcome) => {
    expect(await hooksOf({ beforeInput }).beforeInput(given, {})).toEqual(outcome);
  });
});

describe("a plugin's entries", () => {
  const verdict = { passed: true, items: [] };

  it.each([
    [
      { type: 'plugin', plugin: 'other', data: 1 },
      { type: 'plugin', plugin: 'a', data: 1 },
    ],
    [{ ...note('hi'), cause: 'loop', changes: [], verdict }, note('hi')],
    [
      { type: 'verdict', verdict, text: 'hi' },
      { type: 'verdict', verdict },
    ],
    [
      { type: 'changes', changes: [], verdict },
      { type: 'changes', changes: [] },
    ],
  ])('keep only what a plugin may say of %j', (entry, stored) => {
    expect(entriesOf({ name: 'a' }, [entry])).toEqual([stored]);
  });

  it.each([
    note(7),
    { type: 'verdict' },
    { type: 'verdict', verdict: { passed: true } },
    { type: 'changes', changes: 'all' },
    { type: 'run-end', text: 'hi', verdict, changes: [] },
  ])('cannot be %j', (entry) => {
    expect(() => entriesOf({ name: 'a' }, [entry])).toThrow(
      `an entry of type "${entry.type}" that is not a well-formed`,
    );
  });
});
