import { BridleError } from '@bridle/core';
import { describe, expect, it } from 'vitest';
import { Halt } from '../../src/base/halt.ts';
import { spy } from '../support.ts';
import { invoked, result } from './plain-host.ts';

const ran = async (options, call, host) => (await invoked(spy(options), call, host)).run();
const failing = (error) => () => Promise.reject(error);

it('tells onInputAvailable of the call before it runs', async () => {
  const order = [];
  const options = { onInputAvailable: (given) => order.push(given), execute: () => order.push('execute') };
  await ran(options, { input: { n: 1 } });
  expect(order).toMatchObject([{ toolCallId: 'c1', input: { n: 1 } }, 'execute']);
});

it('gives null as a result, with no list of children', async () => {
  expect(await ran({ execute: () => null })).toStrictEqual([
    { type: 'call-result', callId: 'c1', status: 'ok', output: { type: 'json', value: null } },
  ]);
});

it('stops reading a generator once the run has halted', async () => {
  const [halt, reached] = [new Halt(), []];
  async function* execute() {
    yield reached.push(1);
    halt.trigger({ status: 'aborted' });
    yield reached.push(2);
    yield reached.push(3);
  }
  await ran({ execute }, {}, { halt });
  expect(reached).toEqual([1, 2]);
});

describe('an error that a tool throws', () => {
  it("ends the run if it is a failure of this thread's store", async () => {
    const error = new BridleError('store-failed', 'disk gone', { threadId: 't' });
    await expect(ran({ execute: failing(error) })).rejects.toBe(error);
  });

  it.each([
    ['store-failed', 'another'],
    ['model-refused', 't'],
  ])('is only a result if it is %s in thread %s', async (code, threadId) => {
    const execute = failing(new BridleError(code, 'it broke', { threadId }));
    expect(await ran({ execute })).toEqual([result('error', 'it broke')]);
  });
});

describe('toModelOutput', () => {
  it.each([
    [{ type: 'text', value: 'said' }, 'ok'],
    [{ type: 'error-text', value: 'said' }, 'error'],
    [{ type: 'execution-denied', reason: 'said' }, 'error'],
  ])('that gives %j makes the status %s', async (shaped, status) => {
    expect(await ran({ toModelOutput: () => shaped })).toEqual([result(status, 'said')]);
  });

  it('that fails leaves an error which says that the tool ran', async () => {
    expect(await ran({ toModelOutput: failing(new Error('no shape')) })).toEqual([
      result('error', 'The tool ran, but its output cannot be sent: no shape'),
    ]);
  });

  it('ends the run if the store cannot take its file', async () => {
    const error = new BridleError('store-full', 'no room', { threadId: 't' });
    const file = { type: 'file', mediaType: 'application/pdf', data: new Uint8Array([1]) };
    const options = { toModelOutput: () => ({ type: 'content', value: [file] }) };
    await expect(ran(options, {}, { blobs: { put: failing(error) } })).rejects.toBe(error);
  });
});
