// The least that any harness has to do: stream, validate the arguments, run the tool, extend the prompt.
import { z } from 'zod';
import { modelFor } from '../ai-sdk-model.js';
import { shapeOf } from '../script.js';

/** `openLog` gives a function that stores one thread's messages, and `promptFor` the list that a request gets. */
export async function prepare(job, { openLog, promptFor = (prompt) => prompt } = {}) {
  const model = await modelFor(job);
  const [{ name, description, execute }] = job.tools;
  const schema = z.object(shapeOf(job.tools[0], z));
  const tools = [{ type: 'function', name, description, inputSchema: z.toJSONSchema(schema) }];
  return async (task, onText) => {
    const prompt = [
      { role: 'system', content: job.instructions },
      { role: 'user', content: [{ type: 'text', text: task }] },
    ];
    const log = openLog?.();
    for (;;) {
      const reader = (await model.doStream({ prompt: promptFor(prompt), tools })).stream.getReader();
      let call;
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        if (part.value.type === 'text-delta') onText(part.value.delta);
        else if (part.value.type === 'tool-call') call = part.value;
      }
      if (!call) return;
      const { toolCallId, toolName } = call;
      const input = schema.parse(JSON.parse(call.input));
      prompt.push({ role: 'assistant', content: [{ type: 'tool-call', toolCallId, toolName, input }] });
      if (log) await log(prompt.at(-1));
      const output = { type: 'text', value: await execute(input) };
      prompt.push({ role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName, output }] });
      if (log) await log(prompt.at(-1));
    }
  };
}

/** Reads and parses the entries of Bridle's stored thread, and nothing else. */
export async function prepareOpen({ folder }) {
  const { sqliteStore } = await import('@bridle/sqlite');
  return async () => {
    const entries = await sqliteStore(`${folder}/threads.db`).read('stored', 0, 1_000_000);
    return entries.map((text) => JSON.parse(text)).filter(({ type }) => type === 'step').length;
  };
}
