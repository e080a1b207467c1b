import { wordAt } from './script.js';

export const ANTHROPIC_MODEL = 'claude-opus-4-5';
/** Node's streams slow down when their queue is long, which would be the benchmark's cost and not a library's. */
const BATCH = 100;

const usage = { inputTokens: { total: 10, noCache: 10 }, outputTokens: { total: 5, text: 5 } };
const finish = (reason) => ({ type: 'finish', finishReason: { unified: reason, raw: reason }, usage });
const resultsOf = ({ content }) => (Array.isArray(content) ? content.filter(({ type }) => type === 'tool-result') : []);

function* partsOf({ call, deltas }) {
  yield { type: 'stream-start', warnings: [] };
  if (call) {
    const { id, name: toolName, json } = call;
    yield { type: 'tool-input-start', id, toolName };
    yield { type: 'tool-input-delta', id, delta: json };
    yield { type: 'tool-input-end', id };
    yield { type: 'tool-call', toolCallId: id, toolName, input: json };
  } else {
    yield { type: 'text-start', id: 'text' };
    for (let sent = 0; sent < deltas; sent++) yield { type: 'text-delta', id: 'text', delta: wordAt(sent) };
    yield { type: 'text-end', id: 'text' };
  }
  yield finish(call ? 'tool-calls' : 'stop');
}

/** The script as a `LanguageModelV4`. */
export function scriptedModel(script) {
  return {
    specificationVersion: 'v4',
    provider: 'scripted',
    modelId: 'scripted',
    supportedUrls: {},
    async doStream({ prompt }) {
      const last = prompt.findLast(({ role }) => role === 'tool');
      const parts = partsOf(script(last?.content.at(-1).output.value, () => prompt.flatMap(resultsOf).length));
      const stream = new ReadableStream({
        pull(controller) {
          for (let sent = 0; sent < BATCH; sent++) {
            const { done, value } = parts.next();
            if (done) return controller.close();
            controller.enqueue(value);
          }
        },
      });
      return { stream };
    },
  };
}

/** The job's model: the script, or the real Anthropic provider aimed at the job's loopback server. */
export async function modelFor({ script, url }, provider = '@ai-sdk/anthropic') {
  if (!url) return scriptedModel(script);
  const { createAnthropic } = await import(provider);
  return createAnthropic({ baseURL: `${url}/v1`, apiKey: 'none' })(ANTHROPIC_MODEL);
}
