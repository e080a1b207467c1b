import { checklist, createAgent, subagents, summarize, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import * as conventions from '@opentelemetry/semantic-conventions/incubating';
import { beforeEach, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { otel } from '../src/index.ts';

const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
beforeEach(() => exporter.reset());

const tracer = trace.getTracer('host');
const spans = () => exporter.getFinishedSpans();
const named = (name) => spans().filter((span) => span.name === name);
const call = (toolName, input = {}) => ({ calls: [{ toolName, input }] });
const plain = (execute, more = {}) => tool({ inputSchema: z.looseObject({}), execute, ...more });
const spanning = (name, value) => () => {
  tracer.startSpan(name).end();
  return value;
};

/** The finished spans as indented lines, siblings in the order in which they ended. */
function tree(parent?, indent = '') {
  return spans()
    .filter((span) => span.parentSpanContext?.spanId === parent)
    .flatMap((span) => [indent + span.name, ...tree(span.spanContext().spanId, `${indent}  `)]);
}

function weather(options = {}) {
  const model = scriptedModel(
    [
      { ...call('weather', { city: 'secret-city' }), usage: { inputTokens: 100, outputTokens: 10 } },
      {
        text: 'secret-answer',
        usage: { inputTokens: 130, outputTokens: 5, cacheReadTokens: 100, cacheWriteTokens: 20 },
      },
    ],
    { provider: 'amazon-bedrock', modelId: 'big' },
  );
  return createAgent({
    model,
    instructions: 'secret-instructions',
    settings: { temperature: 0.2 },
    tools: { weather: plain(() => 'secret-result') },
    plugins: [otel({ name: 'forecaster', ...options })],
  }).run('secret-question');
}

describe('nesting', () => {
  it("puts a run under the host's span, and its model calls and tools under the run", async () => {
    await tracer.startActiveSpan('request', (span) => weather().then(() => span.end()));
    expect(tree()).toEqual([
      'request',
      '  invoke_agent forecaster',
      '    chat big',
      '    execute_tool weather',
      '    chat big',
    ]);
  });

  it("keeps each tool's own spans under it while tools overlap", async () => {
    const bothStarted = Promise.withResolvers();
    let started = 0;
    const query = (name) =>
      plain(async () => {
        if (++started === 2) bothStarted.resolve(null);
        await bothStarted.promise;
        tracer.startSpan(name).end();
      });
    const model = scriptedModel([{ calls: [{ toolName: 'a' }, { toolName: 'b' }] }, 'Done.']);
    await createAgent({ model, tools: { a: query('query a'), b: query('query b') }, plugins: [otel()] }).run('Go');
    const lines = tree().join('\n');
    expect(lines).toContain('\n  execute_tool a\n    query a\n');
    expect(lines).toContain('\n  execute_tool b\n    query b\n');
  });

  it("makes the model call active for the provider's own spans", async () => {
    const model = scriptedModel([spanning('POST', 'Hi.')]);
    await createAgent({ model, plugins: [otel()] }).run('Go');
    expect(tree()).toEqual(['invoke_agent', '  chat scripted', '    POST']);
  });

  it.each([
    ['no plugin', []],
    ['the plugin too', [otel({ name: 'ignored' })]],
  ])('reports a sub-agent with %s once, under the call that spawned it', async (_, plugins) => {
    const child = createAgent({
      model: scriptedModel([call('look'), 'Fine.'], { modelId: 'small' }),
      tools: { look: plain(() => 'seen') },
      plugins,
    });
    const model = scriptedModel([call('delegate', { agent: 'reviewer', task: 'Review' }), 'Done.']);
    const team = subagents({ reviewer: { description: 'Reviews', agent: child } });
    await createAgent({ model, plugins: [otel({ name: 'lead' }), team] }).run('Go');
    expect(tree()).toEqual([
      'invoke_agent lead',
      '  chat scripted',
      '  execute_tool delegate',
      '    invoke_agent reviewer',
      '      chat small',
      '      execute_tool look',
      '      chat small',
      '  chat scripted',
    ]);
  });

  it("puts a check's work under the check, and the judge's model call under the judge", async () => {
    const check = spanning('npm test', true);
    const judge = scriptedModel(['unreadable', 'unreadable', 'unreadable'], { modelId: 'judge' });
    const items = [
      { id: 'tests', description: 'Tests pass', check },
      { id: 'tone', description: 'It is polite' },
    ];
    const plugins = [otel(), checklist({ items, judge, maxAttempts: 1 })];
    await createAgent({ model: scriptedModel(['Done.']), plugins }).run('Go');
    expect(tree().slice(0, 6)).toEqual([
      'invoke_agent',
      '  chat scripted',
      '  check tests',
      '    npm test',
      '  judge',
      '    chat judge',
    ]);
  });

  it("puts a summary's model call under the compaction", async () => {
    const summariser = scriptedModel(['A summary.'], { modelId: 'summariser' });
    const thread = createAgent({
      model: scriptedModel(['One. '.repeat(500), 'Two.']),
      compaction: [summarize({ model: summariser })],
      plugins: [otel()],
    }).thread();
    await thread.run('First');
    await thread.run('Second');
    exporter.reset();
    await thread.compact();
    expect(tree().join('\n')).toMatch(/^( *)compact summarize\n\1 {2}chat summariser$/m);
  });

  it('keeps concurrent runs in traces of their own', async () => {
    const results = await Promise.all([weather(), weather(), weather()]);
    const traces = [...Map.groupBy(spans(), (span) => span.spanContext().traceId).values()];
    const threads = traces.map((own) => own.map((span) => span.attributes['gen_ai.conversation.id']));
    expect(threads.sort()).toEqual(results.map(({ threadId }) => Array(4).fill(threadId)).sort());
  });
});

describe('attributes', () => {
  it('describes a model call, a tool call and the run', async () => {
    const { threadId } = await weather();
    const chat = named('chat big');
    expect(chat[0].kind).toBe(SpanKind.CLIENT);
    expect(chat[0].attributes['gen_ai.response.finish_reasons']).toEqual(['tool_call']);
    expect(chat[1].attributes).toMatchObject({
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': 'aws.bedrock',
      'gen_ai.request.model': 'big',
      'gen_ai.request.temperature': 0.2,
      'gen_ai.conversation.id': threadId,
      'gen_ai.usage.input_tokens': 130,
      'gen_ai.usage.cache_read.input_tokens': 100,
      'gen_ai.usage.cache_write.input_tokens': 20,
      'gen_ai.usage.cache_creation.input_tokens': 20,
      'gen_ai.usage.output_tokens': 5,
    });
    expect(named('execute_tool weather')[0].attributes).toMatchObject({
      'gen_ai.tool.name': 'weather',
      'gen_ai.tool.call.id': expect.stringMatching(/^call_/),
      'bridle.status': 'ok',
    });
    expect(named('invoke_agent forecaster')[0].attributes).toMatchObject({
      'gen_ai.agent.name': 'forecaster',
      'gen_ai.usage.input_tokens': 230,
      'bridle.status': 'completed',
    });
  });

  it("records the response's id, and the model that the provider says gave it", async () => {
    const usage = { inputTokens: {}, outputTokens: {} };
    const model = scriptedModel([
      [
        { type: 'response-metadata', id: 'msg_1', modelId: 'big-0801' },
        { type: 'text-start', id: 't' },
        { type: 'text-delta', id: 't', delta: 'Hi' },
        { type: 'text-end', id: 't' },
        { type: 'finish', finishReason: { unified: 'stop', raw: 'stop' }, usage },
      ],
    ]);
    await createAgent({ model, plugins: [otel()] }).run('Go');
    expect(named('chat scripted')[0].attributes).toMatchObject({
      'gen_ai.response.id': 'msg_1',
      'gen_ai.response.model': 'big-0801',
    });
  });

  it("uses only names that the conventions' package defines", async () => {
    await weather({ recordContent: true });
    // The GenAI conventions have moved to a repository of their own, and this name is newer than the package.
    const known = new Set([...Object.values(conventions), 'gen_ai.usage.cache_write.input_tokens']);
    const used = spans().flatMap(({ attributes }) => Object.keys(attributes));
    expect(used.filter((key) => !known.has(key) && !key.startsWith('bridle.'))).toEqual([]);
  });
});

describe('content', () => {
  const everything = () => JSON.stringify(spans().map((span) => [span.attributes, span.status, span.events]));

  it('is left out by default, error messages included', async () => {
    await weather();
    const model = scriptedModel([call('bad'), new Error('secret-refusal')]);
    const bad = plain(() => Promise.reject(new Error('secret-failure')));
    await expect(createAgent({ model, tools: { bad }, plugins: [otel()] }).run('Go')).rejects.toThrow('secret');
    expect(spans()).toHaveLength(8);
    expect(everything()).not.toContain('secret');
  });

  it("is recorded on request, in the conventions' forms", async () => {
    await weather({ recordContent: true });
    const parsed = (key) => JSON.parse(String(named('chat big')[1].attributes[key]));
    expect(parsed('gen_ai.system_instructions')).toEqual([{ type: 'text', content: 'secret-instructions' }]);
    expect(parsed('gen_ai.input.messages')).toMatchObject([
      { role: 'user', parts: [{ type: 'text', content: 'secret-question' }] },
      { role: 'assistant', parts: [{ type: 'tool_call', name: 'weather', arguments: { city: 'secret-city' } }] },
      { role: 'tool', parts: [{ type: 'tool_call_response', response: 'secret-result' }] },
    ]);
    expect(parsed('gen_ai.output.messages')).toEqual([
      { role: 'assistant', parts: [{ type: 'text', content: 'secret-answer' }], finish_reason: 'stop' },
    ]);
    expect(named('execute_tool weather')[0].attributes).toMatchObject({
      'gen_ai.tool.call.arguments': '{"city":"secret-city"}',
      'gen_ai.tool.call.result': 'secret-result',
    });
  });

  it('is not switched on by the string "false"', () => {
    expect(() => otel({ recordContent: 'false' })).toThrow('true or false');
  });
});

describe('failures', () => {
  const errors = () => spans().map(({ name, status, attributes }) => [name, status.code, attributes['error.type']]);
  const refusal = (statusCode) =>
    Object.assign(new Error('No'), { statusCode, responseHeaders: { 'retry-after-ms': '1' } });

  it('marks the failed attempt and the failed tool, but not the run that got over them', async () => {
    const model = scriptedModel([refusal(529), call('bad'), 'Done.']);
    const bad = plain(() => Promise.reject(new Error('Broken')));
    await createAgent({ model, tools: { bad }, plugins: [otel()] }).run('Go');
    expect(errors()).toEqual([
      ['chat scripted', SpanStatusCode.ERROR, '529'],
      ['chat scripted', SpanStatusCode.UNSET, undefined],
      ['execute_tool bad', SpanStatusCode.ERROR, 'tool_error'],
      ['chat scripted', SpanStatusCode.UNSET, undefined],
      ['invoke_agent', SpanStatusCode.UNSET, undefined],
    ]);
  });

  it("gives a failed run Bridle's error code", async () => {
    await expect(createAgent({ model: scriptedModel([refusal(401)]), plugins: [otel()] }).run('Go')).rejects.toThrow();
    expect(errors().at(-1)).toEqual(['invoke_agent', SpanStatusCode.ERROR, 'model-auth']);
  });

  it('ends the span of a tool that ignores an abort', async () => {
    const controller = new AbortController();
    const stuck = plain(() => new Promise(() => controller.abort()));
    const agent = createAgent({ model: scriptedModel([call('stuck')]), tools: { stuck }, plugins: [otel()] });
    await agent.run('Go', { signal: controller.signal });
    expect(tree()).toEqual(['invoke_agent', '  chat scripted', '  execute_tool stuck']);
    expect(named('invoke_agent')[0].attributes['bridle.status']).toBe('aborted');
  });

  it('lets the run finish when the tracer throws', async () => {
    const tracerProvider = {
      getTracer() {
        throw new Error('Broken');
      },
    };
    expect(await weather({ tracerProvider })).toMatchObject({ status: 'completed', text: 'secret-answer' });
  });
});

it('measures each token once, and the time of runs, model calls and tools', async () => {
  const reader = new (class extends MetricReader {
    async onForceFlush() {}
    async onShutdown() {}
  })();
  const meterProvider = new MeterProvider({ readers: [reader] });
  await weather({ meterProvider });
  await weather({ meterProvider });
  const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
  const points = (name, key, figure) =>
    metrics
      .find(({ descriptor }) => descriptor.name === name)
      .dataPoints.map(({ attributes, value }) => [attributes[key], value[figure]]);
  expect(points(conventions.METRIC_GEN_AI_CLIENT_TOKEN_USAGE, 'gen_ai.token.type', 'sum')).toEqual([
    ['input', 460],
    ['output', 30],
  ]);
  expect(points(conventions.METRIC_GEN_AI_CLIENT_OPERATION_DURATION, 'gen_ai.operation.name', 'count')).toEqual([
    ['chat', 4],
    ['execute_tool', 2],
    ['invoke_agent', 2],
  ]);
  expect(points('gen_ai.invoke_agent.duration', 'gen_ai.agent.name', 'count')).toEqual([['forecaster', 2]]);
  expect(points('gen_ai.execute_tool.duration', 'gen_ai.tool.name', 'count')).toEqual([['weather', 2]]);
});
