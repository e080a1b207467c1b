import { BridleError, checkOptionNames, type Plugin, type Span, type SpanEnd } from '@bridle/core';
import { context, type MeterProvider, metrics, SpanStatusCode, type TracerProvider, trace } from '@opentelemetry/api';
import { describeEnd, describeStart, errorType } from './attributes.ts';
import { contentAtEnd, contentAtStart } from './content.ts';
import { measure } from './metrics.ts';

const SCOPE = '@bridle/otel';

/** What `otel` takes. */
export interface OtelOptions {
  /** The agent's name in its spans. A sub-agent goes by the name that it was given. */
  name?: string;
  /** Also records prompts, answers, arguments, results and error messages. Default false. */
  recordContent?: boolean;
  /** Where spans go. Default: the global provider. */
  tracerProvider?: TracerProvider;
  /** Where metrics go. Default: the global provider. */
  meterProvider?: MeterProvider;
}

/** A child's work is offered to its own plugins and to its ancestors', and must be reported to each provider once. */
const reported = new WeakMap<Span, TracerProvider[]>();

/**
 * A plugin that reports runs, model calls, tools, checks and compaction as OpenTelemetry spans and metrics.
 *
 * @example
 * ```ts
 * import { createAgent } from '@bridle/core';
 * import { otel } from '@bridle/otel';
 *
 * const agent = createAgent({ model: 'anthropic/claude-sonnet-5.5', plugins: [otel({ name: 'support' })] });
 * ```
 */
export function otel(options: OtelOptions = {}): Plugin {
  checkOptionNames('otel', options, ['name', 'recordContent', 'tracerProvider', 'meterProvider']);
  const { name, recordContent = false } = options;
  if (typeof recordContent !== 'boolean') {
    // The string "false", straight from the environment, would switch it on.
    throw new BridleError('invalid-option', 'otel() needs recordContent to be true or false.');
  }
  return {
    name: 'otel',
    trace(work, start) {
      // Looked up late, so that the SDK may start after the agent is made.
      const provider = options.tracerProvider ?? trace.getTracerProvider();
      const earlier = reported.get(work) ?? [];
      if (earlier.includes(provider)) return void start();
      reported.set(work, [...earlier, provider]);

      const { title, kind, attributes } = describeStart(work, name);
      const span = provider.getTracer(SCOPE).startSpan(title, { kind, attributes });
      const withContent = recordContent && span.isRecording();
      if (withContent) span.setAttributes(contentAtStart(work));
      const active = trace.setSpan(context.active(), span);
      const began = performance.now();
      context.with(active, start);

      return (end: SpanEnd): void => {
        const error = errorType(work, end);
        span.setAttributes({ ...describeEnd(work, end), ...(withContent && contentAtEnd(work, end)) });
        if (error) {
          const message = withContent && end.error instanceof Error ? end.error.message : undefined;
          span.setAttribute('error.type', error).setStatus({ code: SpanStatusCode.ERROR, message });
        }
        span.end();
        measure((options.meterProvider ?? metrics.getMeterProvider()).getMeter(SCOPE), active, {
          attributes: { ...attributes, 'error.type': error },
          seconds: (performance.now() - began) / 1000,
          // A run's usage repeats that of its model calls.
          usage: work.kind === 'model' ? end.usage : undefined,
        });
      };
    },
  };
}
