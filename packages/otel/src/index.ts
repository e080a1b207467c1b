export { type OtelOptions, otel } from './plugin.ts';
