import type { Usage } from '@bridle/core';
import { type Attributes, type Context, type Histogram, type Meter, ValueType } from '@opentelemetry/api';

/** The conventions' buckets go up to 81.92 s. A run can take far longer, so the same series goes on. */
const SECONDS = Array.from({ length: 20 }, (_, index) => 0.01 * 2 ** index);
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

const instruments = new WeakMap<Meter, { duration: Histogram; tokens: Histogram }>();

/** Records a finished run, model call or tool call. */
export function measure(
  meter: Meter,
  active: Context,
  { attributes, seconds, usage }: { attributes: Attributes; seconds: number; usage: Usage | undefined },
): void {
  if (!attributes['gen_ai.operation.name']) return;
  const { duration, tokens } = instruments.get(meter) ?? createInstruments(meter);
  const dimensions = Object.fromEntries(DIMENSIONS.flatMap((key) => (attributes[key] ? [[key, attributes[key]]] : [])));
  duration.record(seconds, dimensions, active);
  if (!usage?.totalTokens) return;
  tokens.record(usage.inputTokens, { ...dimensions, 'gen_ai.token.type': 'input' }, active);
  tokens.record(usage.outputTokens, { ...dimensions, 'gen_ai.token.type': 'output' }, active);
}

function createInstruments(meter: Meter): { duration: Histogram; tokens: Histogram } {
  const created = {
    duration: meter.createHistogram('gen_ai.client.operation.duration', {
      description: 'How long a run, a model call or a tool call took',
      unit: 's',
      advice: { explicitBucketBoundaries: SECONDS },
    }),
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
