import { Agent, Runner, setTracingDisabled, tool } from '@openai/agents';
import { z } from 'zod';
import { modelFor } from '../ai-sdk-model.js';
import { shapeOf, WORD, wordAt } from '../script.js';

const usage = { inputTokens: 10, outputTokens: 5, totalTokens: 15 };
const isResult = ({ type }) => type === 'function_call_result';

/** The library's own model interface, so that it does not pay for its AI SDK adapter. */
function scriptedModel(script) {
  return {
    async *getStreamedResponse({ input }) {
      const items = Array.isArray(input) ? input : [];
      const { call, deltas } = script(items.findLast(isResult)?.output.text, () => items.filter(isResult).length);
      yield { type: 'response_started' };
      for (let sent = 0; sent < deltas; sent++) yield { type: 'output_text_delta', delta: wordAt(sent) };
      const item = call
        ? { type: 'function_call', callId: call.id, name: call.name, arguments: call.json }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: WORD.repeat(deltas) }] };
      const output = [{ ...item, status: 'completed' }];
      yield { type: 'response_done', response: { id: `response_${call?.id}`, usage, output } };
    },
  };
}

export async function prepare(job) {
  setTracingDisabled(true);
  const agent = new Agent({
    name: 'bench',
    model: job.url
      ? (await import('@openai/agents-extensions/ai-sdk')).aisdk(await modelFor(job))
      : scriptedModel(job.script),
    instructions: job.instructions,
    tools: job.tools.map((each) => {
      const { name, description, execute } = each;
      return tool({ name, description, parameters: z.object(shapeOf(each, z)), execute });
    }),
  });
  const runner = new Runner({ tracingDisabled: true });
  return async (task, onText) => {
    const run = await runner.run(agent, task, { stream: true, maxTurns: 100_000 });
    for await (const { data } of run) if (data?.type === 'output_text_delta') onText(data.delta);
    await run.completed;
  };
}
