import { APICallError } from '@ai-sdk/provider';
import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { expect, vi } from 'vitest';
import { z } from 'zod';

export const call = (toolName, input = {}, id = undefined) => ({ calls: [{ toolName, input, id }] });
export const calls = (...list) => ({ calls: list.map(([toolName, input = {}]) => ({ toolName, input })) });
export const tick = () => new Promise((resolve) => setImmediate(resolve));
export const never = () => new Promise(() => {});
export const down = () => Promise.reject(new Error('down'));
export const fakeTimers = () => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });

export function scripted(steps, options = {}) {
  const model = scriptedModel(steps);
  return { model, agent: createAgent({ model, ...options }) };
}

/** A tool that takes anything and notes each input in `ran`. */
export function spy(options = {}) {
  const ran = [];
  const execute = (input, ctx) => {
    ran.push(input);
    return options.execute ? options.execute(input, ctx) : 'done';
  };
  return Object.assign(tool({ inputSchema: z.looseObject({}), ...options, execute }), { ran });
}

/** A tool that runs until `release` is called. */
export function held(options = {}) {
  const [started, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const execute = (_, ctx) => {
    started.resolve(ctx);
    return released.promise;
  };
  return Object.assign(spy({ ...options, execute }), { started: started.promise, release: released.resolve });
}

export async function collect(iterable) {
  const all = [];
  for await (const item of iterable) all.push(item);
  return all;
}

export const ofType = (list, type) => list.filter((item) => item.type === type);
export const promptText = (request) => JSON.stringify(request.prompt);
export const resultsIn = (request) =>
  request.prompt.flatMap((message) => (message.role === 'tool' ? message.content.map((part) => part.output) : []));

/** What every provider demands: each call has one result, straight after it, under an id of its own. */
export function problemIn({ prompt }) {
  const turns = prompt.filter((message) => message.role !== 'system');
  if (turns[0]?.role !== 'user' || turns.at(-1).role === 'assistant') return 'it begins or ends on the wrong role';
  const seen = new Set();
  for (const [index, { role, content }] of turns.entries()) {
    if (content.length === 0) return 'a message is empty';
    const asked = ofType(content, 'tool-call').map((part) => part.toolCallId);
    const next = turns[index + 1];
    const answered = next?.role === 'tool' ? next.content.map((part) => part.toolCallId) : [];
    if (asked.join() !== answered.join()) return `calls ${asked} of a ${role} message have results ${answered}`;
    for (const id of asked) if (seen.size === seen.add(id).size) return `id ${id} is repeated`;
  }
}

export function expectValid(model) {
  model.assertDone();
  for (const request of model.requests) expect(problemIn(request)).toBeUndefined();
}

/** A store that acts as a killed process would: from the first write that `dies` picks, nothing more gets through. */
export function mortal(store, dies) {
  let dead = false;
  const guard =
    (name) =>
    async (...args) => {
      const writes = name === 'append' || name === 'post';
      const moment = !dead && writes && dies([args[1]].flat().map((text) => JSON.parse(text)));
      dead ||= Boolean(moment);
      if (moment === 'after') await store[name](...args);
      if (dead) throw new Error('killed');
      return store[name](...args);
    };
  const names = ['create', 'get', 'list', 'delete', 'read', 'append', 'post', 'claim', 'renew', 'release'];
  const methods = [...names, 'putBlob', 'getBlob', 'listBlobs'].map((name) => [name, guard(name)]);
  return { ...Object.fromEntries(methods), watch: store.watch.bind(store), isDead: () => dead };
}

export const dieAt =
  (type, moment = 'after') =>
  (entries) =>
    entries.some((entry) => entry.type === type) && moment;

export const httpError = (statusCode, message, responseHeaders = {}) =>
  new APICallError({ message, statusCode, responseHeaders, url: '', requestBodyValues: {} });

/** The run's events and its result or error. Under fake timers, its waits are skipped. */
export async function play(run) {
  const events = [];
  let end;
  (async () => {
    for await (const event of run) events.push(event);
    return run;
  })().then(
    (result) => {
      end = { result };
    },
    (error) => {
      end = { error };
    },
  );
  while (!end) {
    await tick();
    await tick();
    if (!end && vi.isFakeTimers()) await vi.advanceTimersToNextTimerAsync();
  }
  return {
    ...end,
    retries: ofType(events, 'retry'),
    warnings: ofType(events, 'warning').map(({ message }) => message),
    events,
  };
}

export const approveAll = { onPending: () => ({ approved: true }) };
