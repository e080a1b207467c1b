import type { Usage } from '@bridle/core';
import { type Attributes, type Context, type Histogram, type Meter, ValueType } from '@opentelemetry/api';

/** The conventions' buckets go up to 81.92 s. A run can take far longer, so the same series goes on. */
const SECONDS = Array.from({ length: 20 }, (_, index) => 0.01 * 2 ** index);
const RUN_SECONDS = Array.from({ length: 17 }, (_, index) => 0.1 * 2 ** index);
const TOKENS = Array.from({ length: 14 }, (_, index) => 4 ** index);

/** Ids stay out: each would make a series of its own. */
const DIMENSIONS = [
  'gen_ai.operation.name',
  'gen_ai.provider.name',
  'gen_ai.request.model',
  'gen_ai.agent.name',
  'gen_ai.tool.name',
  'error.type',
];
const RUN_DIMENSIONS = ['gen_ai.agent.name', 'gen_ai.request.model', 'error.type'];
const TOOL_DIMENSIONS = ['gen_ai.agent.name', 'gen_ai.tool.name', 'gen_ai.tool.type', 'error.type'];

type Instruments = Record<'duration' | 'runs' | 'tools' | 'tokens', Histogram>;

const instruments = new WeakMap<Meter, Instruments>();

/** Records a finished run, model call or tool call. */
export function measure(
  meter: Meter,
  active: Context,
  { attributes, seconds, usage }: { attributes: Attributes; seconds: number; usage: Usage | undefined },
): void {
  const operation = attributes['gen_ai.operation.name'];
  if (!operation) return;
  const { duration, runs, tools, tokens } = instruments.get(meter) ?? createInstruments(meter);
  const pick = (keys: string[]): Attributes =>
    Object.fromEntries(keys.flatMap((key) => (attributes[key] ? [[key, attributes[key]]] : [])));
  const dimensions = pick(DIMENSIONS);
  // The conventions now give runs and tools histograms of their own. They stay in this one too, for existing dashboards.
  duration.record(seconds, dimensions, active);
  if (operation === 'invoke_agent') runs.record(seconds, pick(RUN_DIMENSIONS), active);
  if (operation === 'execute_tool') tools.record(seconds, pick(TOOL_DIMENSIONS), active);
  if (!usage?.totalTokens) return;
  tokens.record(usage.inputTokens, { ...dimensions, 'gen_ai.token.type': 'input' }, active);
  tokens.record(usage.outputTokens, { ...dimensions, 'gen_ai.token.type': 'output' }, active);
}

function createInstruments(meter: Meter): Instruments {
  const timer = (name: string, description: string, explicitBucketBoundaries: number[]): Histogram =>
    meter.createHistogram(name, { description, unit: 's', advice: { explicitBucketBoundaries } });
  const created = {
    duration: timer('gen_ai.client.operation.duration', 'How long a run, a model call or a tool call took', SECONDS),
    runs: timer('gen_ai.invoke_agent.duration', 'How long a run took', RUN_SECONDS),
    tools: timer('gen_ai.execute_tool.duration', 'How long a tool call took', SECONDS),
    tokens: meter.createHistogram('gen_ai.client.token.usage', {
      description: 'Tokens that a model call used',
      unit: '{token}',
      valueType: ValueType.INT,
      advice: { explicitBucketBoundaries: TOKENS },
    }),
  };
  instruments.set(meter, created);
  return created;
}
