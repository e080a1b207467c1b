import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { blamesFormat } from '../../src/run/repairs.ts';
import { call, collect, httpError, ofType, play, promptText, scripted, spy } from '../support.ts';

const pdf = (filename) => ({
  type: 'file',
  filename,
  mediaType: 'application/pdf',
  data: Buffer.from(`%PDF ${filename}`),
});
const namesIn = ({ prompt }) => prompt.flatMap(({ content }) => content).flatMap((part) => part.filename ?? []);
const repairsOf = async (thread) => ofType(await collect(thread.entries()), 'repair');

describe('refused reasoning', () => {
  const refusal = httpError(400, 'Invalid signature');
  const thinking = { reasoning: 'let me think', ...call('look') };

  it('is left out, with a warning that gives the cause', async () => {
    const { agent, model } = scripted([thinking, refusal, 'ok'], { tools: { look: spy() } });
    const { warnings, events } = await play(agent.run('go'));
    expect(model.requests.map((request) => promptText(request).includes('let me think'))).toEqual([false, true, false]);
    expect(warnings).toEqual([expect.stringMatching(/reasoning is left out: Invalid signature/)]);
    expect(ofType(events, 'step-start').map(({ step }) => step)).toEqual([1, 2]);
  });

  it('fails the run if leaving it out does not help, and blames no file', async () => {
    const thread = scripted([thinking, refusal, refusal], { tools: { look: spy() } }).agent.thread();
    await expect(thread.run('go')).rejects.toMatchObject({ code: 'model-refused' });
    expect(await repairsOf(thread)).toMatchObject([{ kind: 'reasoning' }]);
  });

  it('has its own repair after a file was refused in the same step', async () => {
    const { agent } = scripted([thinking, httpError(400, 'Bad PDF'), refusal, 'ok'], { tools: { look: spy() } });
    const thread = agent.thread();
    expect((await thread.run([pdf('a')])).status).toBe('completed');
    expect(await repairsOf(thread)).toMatchObject([{ kind: 'media' }, { kind: 'reasoning' }]);
  });
});

describe('a refused file', () => {
  const refusal = httpError(400, 'Bad PDF');

  it('is left out, with a warning that names the model and the cause', async () => {
    const { warnings } = await play(scripted([refusal, 'ok']).agent.run([pdf('a')]));
    expect(warnings).toEqual([expect.stringMatching(/^scripted refused a file.*: Bad PDF$/)]);
  });

  it('stays out when a later search for a culprit finds none, while the suspects come back', async () => {
    const { agent, model } = scripted([refusal, 'ok', refusal, refusal, refusal, refusal, 'ok']);
    const thread = agent.thread();
    await thread.run([pdf('bad')]);
    await expect(thread.run([pdf('a'), pdf('b')])).rejects.toMatchObject({ code: 'model-refused' });
    await thread.resume();
    expect(model.requests.slice(2).map(namesIn)).toEqual([['a', 'b'], ['a'], ['b'], [], ['a', 'b']]);
  });

  it('is no longer listed as refused if the request fails without it too', async () => {
    const thread = scripted([refusal, refusal]).agent.thread();
    await expect(thread.run([pdf('a')])).rejects.toMatchObject({ code: 'model-refused' });
    expect(await repairsOf(thread)).toMatchObject([
      { kind: 'media', files: [expect.any(String)] },
      { kind: 'media', files: [] },
    ]);
  });
});

describe('an overflow', () => {
  const overflow = httpError(400, 'prompt is too long');

  it('is tried again, with no warning, once compaction has made room', async () => {
    const compaction = [{ name: 'brief', compact: () => ({ summary: 'In short.', through: 1 }) }];
    const tools = { look: spy({ execute: () => 'long '.repeat(400) }) };
    const { agent, model } = scripted([call('look'), overflow, 'ok'], { tools, compaction });
    const { result, warnings } = await play(agent.run('go'));
    expect([result.status, warnings]).toEqual(['completed', []]);
    expect(promptText(model.requests[2])).toContain('In short.');
  });

  it('is not tried again if compaction changes nothing', async () => {
    const { agent, model } = scripted([overflow], { compaction: [] });
    await expect(agent.run('go')).rejects.toMatchObject({ code: 'context-overflow' });
    model.assertDone();
  });
});

describe('the response format', () => {
  const output = z.object({ total: z.number() });
  const refusal = httpError(400, 'json_schema is not supported');

  it.each([
    ['refused', 'Unknown response_format', true],
    ['media', 'Bad document SCHEMA', true],
    ['refused', 'Unknown parameter', false],
    ['auth', 'The key has the wrong format', false],
    ['quota', 'No quota for structured output', false],
    ['transient', 'Could not read the JSON', false],
  ])('may be behind the %s failure %j: %s', (kind, message, blamed) => {
    expect(blamesFormat({ kind, message })).toBe(blamed);
  });

  it('is dropped for the rest of the run once it is refused, with a warning', async () => {
    const { agent, model } = scripted([refusal, 'no JSON', '{"total":3}'], { output });
    const { warnings } = await play(agent.run('add'));
    expect(warnings).toEqual([expect.stringMatching(/refused the response format.*json_schema is not supported/)]);
    expect(model.requests.map(({ responseFormat }) => responseFormat?.type)).toEqual(['json', undefined, undefined]);
  });

  it.each([
    ['there is no schema', {}, [refusal]],
    ['the schema was not sent', { output: z.array(z.number()) }, [refusal]],
    ['it was already dropped', { output }, [refusal, refusal]],
    ['the refusal is of something else', { output }, [httpError(400, 'Unknown parameter')]],
  ])('is not blamed when %s', async (_, options, steps) => {
    const { agent, model } = scripted(steps, options);
    await expect(agent.run('add')).rejects.toThrow(steps[0].message);
    model.assertDone();
  });
});
