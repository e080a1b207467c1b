import { createAgent, memoryStore, tool } from '@bridle/core';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { ROUTES, simulatedApi } from '../support/providers/index.ts';
import { expectOnlyGrowth, sent } from '../support/providers/observe.ts';
import { png } from '../support/providers/png.ts';

const THREADS = Number(process.env.THREADS ?? (process.env.CI || process.env.FIGURES ? 1000 : 50));
const SEED = Number(process.env.SEED ?? 4);
const APIS = ['anthropic', 'openai-chat', 'openai-responses', 'gemini', 'mistral', 'bedrock', 'compatible'];
const OTHER_ROUTES = Object.keys(ROUTES).filter((route) => !APIS.includes(route));
const IMAGES = [png(2, 2), png(2500, 1), png(8001, 1), Buffer.from('not an image')];

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const pieces = fc.constantFrom(
  'word',
  ' ',
  '\n\n',
  '\ud83d',
  '\ude42',
  '🙂',
  '\u2028',
  '\0',
  '\ufeff',
  'é',
  '"',
  '\\',
  '漢',
);
const odd = fc.array(pieces, { maxLength: 3 }).map((list) => list.join(''));
const call = fc.record({
  toolName: fc.constantFrom(
    'say',
    'say',
    'fail',
    'data',
    'picture',
    'flood',
    'write',
    'later',
    'search_tools',
    'no$such',
    '1'.repeat(70),
  ),
  input: fc.oneof(
    {
      weight: 6,
      arbitrary: fc.record({ text: odd, query: fc.constant('later'), n: fc.nat(3) }, { noNullPrototype: true }),
    },
    fc.constantFrom('{"text": "no closing brace', '[1]', '"text"', '', '{"\\ud83d":1}'),
  ),
  id: maybe(fc.constantFrom('call_0', 'abcdefghi', 'functions.say:0', 'x'.repeat(70), 'a|b é')),
});
const reply = fc.record({
  parts: fc.array(fc.oneof(fc.record({ reasoning: odd }), fc.record({ text: odd }), call, call), { maxLength: 4 }),
  finish: fc.constantFrom(undefined, undefined, undefined, 'stop', 'length'),
});
const episode = fc.record({
  // With none, the model stays the same, and so may the epoch.
  route: maybe(fc.constantFrom(...Object.keys(ROUTES))),
  input: maybe(fc.record({ text: odd, image: fc.boolean() })),
  replies: fc.array(reply, { minLength: 1, maxLength: 3 }),
  stop: fc.constantFrom('pause', 'pause', 'abort-in-tool', 'abort-in-stream', 'crash'),
  writesBeforeCrash: fc.integer({ min: 1, max: 8 }),
  afterwards: fc.constantFrom('nothing', 'nothing', 'steer', 'compact', 'plan'),
});
const scenario = fc.record({
  episodes: fc.array(episode, { minLength: 1, maxLength: 3 }),
  routes: fc.tuple(fc.shuffledSubarray(APIS, { minLength: APIS.length }), fc.constantFrom(...OTHER_ROUTES)),
});

/** The store as a process sees it that dies after some writes: later ones, its release included, never land. */
function dying(store, writes) {
  let left = writes;
  const unlessDead =
    (method, cost) =>
    async (...args) => {
      left -= cost;
      if (left < 0) throw new Error('The process died.');
      return store[method](...args);
    };
  const overrides = { append: unlessDead('append', 1), release: unlessDead('release', 0) };
  return new Proxy(store, { get: (target, key) => overrides[key] ?? target[key]?.bind(target) });
}

function toolsThat(started) {
  const define = (execute, more = {}) =>
    tool({
      description: 'A tool.',
      inputSchema: { type: 'object', properties: { text: { type: 'string' }, n: { type: 'number' } } },
      execute: async (input) => {
        started();
        return execute(input);
      },
      ...more,
    });
  return {
    say: define(({ text }) => text),
    fail: define(({ text }) => Promise.reject(new Error(text))),
    data: define(({ text }) => ({ [text]: [text, null] })),
    flood: define(({ text }) => `${text}🙂`.repeat(600)),
    write: define(() => 'written', { effects: 'write' }),
    later: define(() => 'loaded', { deferLoading: true }),
    picture: define((input) => input, {
      toModelOutput: ({ output: { text = '', n = 0 } }) => ({
        type: 'content',
        value: [
          { type: 'text', text },
          { type: 'file', mediaType: 'image/png', data: { type: 'data', data: IMAGES[n] } },
        ],
      }),
    }),
  };
}

it(`no API refuses any of ${THREADS} random threads`, { timeout: 600_000 }, async () => {
  const seen = new Map();
  const count = (kind) => seen.set(kind, (seen.get(kind) ?? 0) + 1);

  async function check({ episodes, routes }) {
    let replies = [];
    const epochs = [];
    let onToolStart = () => {};
    const api = simulatedApi((request) => {
      if (request.conversation.tools.length === 0) return 'A summary \ud83d of the work.';
      epochs.at(-1)?.push(request);
      const next = replies.shift() ?? 'Done.';
      return typeof next === 'function' ? next() : next;
    });
    let model = api.model(routes[0][0]);
    const store = memoryStore();
    const agent = createAgent({
      model,
      instructions: 'Help \ud83d.',
      tools: toolsThat(() => onToolStart()),
      plugins: [{ name: 'epochs', observe: ({ type }) => type === 'epoch' && epochs.push([]) }],
      limits: { toolOutputBytes: 1000, retries: 0 },
      store,
    });
    const thread = agent.thread('random');

    for (const [index, { route, input, stop, writesBeforeCrash, afterwards, ...episode }] of episodes.entries()) {
      replies = [...episode.replies];
      const abort = new AbortController();
      if (route) model = api.model(route);
      const options = { model, signal: abort.signal, takeover: true };
      const handle =
        stop === 'crash' ? agent.with({ store: dying(store, writesBeforeCrash) }).thread('random') : thread;
      const image = input?.image ? [{ type: 'image', image: IMAGES[0] }] : [];
      const content = [{ type: 'text', text: `Go${input?.text}` }, { type: 'text', text: input?.text ?? '' }, ...image];
      const run = input || index === 0 ? handle.run(content, options) : handle.resume(options);
      onToolStart = () => stop === 'abort-in-tool' && abort.abort();
      if (stop === 'abort-in-stream') {
        const last = replies.pop();
        replies.push(() => {
          setImmediate(() => abort.abort());
          return { ...last, breaks: 'stall' };
        });
      } else run.on('step-end', () => replies.length === 0 && run.pause());
      count(
        await run.then(
          ({ status }) => status,
          (error) => (error.code === 'store-failed' ? 'crashed' : Promise.reject(error)),
        ),
      );
      onToolStart = () => {};
      if (afterwards === 'steer') await thread.steer('Also \ude42 this.');
      if (afterwards === 'plan') await thread.setAutonomy('plan');
      if (afterwards === 'compact' && stop !== 'crash') await thread.compact({ model });
    }

    // A run builds its first request from the log and extends it for the rest, so this also shows that the two agree.
    for (const requests of epochs.splice(0).filter(({ length }) => length > 1)) {
      expectOnlyGrowth(requests);
      count('growth');
    }

    // Each API gets the thread as it was left, which is often in the middle of a tool loop.
    replies = [];
    const { runnable } = await thread.inspect();
    for (const route of routes.flat()) {
      const [copy, before] = [await thread.fork(), api.requests.length];
      const options = { model: api.model(route) };
      if (runnable) await copy.resume(options);
      if (api.requests.length === before) await copy.run('Go on.', options);
      expect(api.requests.length).toBeGreaterThan(before);
    }
    expect(api.refusals).toEqual([]);
    expect(api.requests.filter(({ text }) => text.includes('iVBORw0K'))).toEqual([]);
    for (const _ of api.requests) count('request');
    for (const type of ['image', 'reasoning'])
      if (api.requests.some((request) => sent(request, type).length)) count(type);
    for await (const entry of thread.entries()) count(entry.type === 'call-result' ? entry.status : entry.type);
  }

  await fc.assert(fc.asyncProperty(scenario, check), {
    numRuns: THREADS,
    seed: SEED,
    endOnFailure: !process.env.SHRINK,
  });
  if (process.env.FIGURES) console.log(seen);
  for (const kind of ['aborted', 'crashed', 'waiting', 'compaction', 'unknown', 'image', 'reasoning', 'growth']) {
    expect(seen.get(kind), kind).toBeGreaterThan(THREADS / 50);
  }
});
