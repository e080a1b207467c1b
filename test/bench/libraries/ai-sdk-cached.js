// Not a default, but one line, and what a careful user of the AI SDK would write.
import * as aiSdk from './ai-sdk.js';

export const prepare = (job) => aiSdk.prepare(job, { anthropic: { cacheControl: { type: 'ephemeral' } } });
