import { stepCountIs, ToolLoopAgent, tool } from 'ai';
import { z } from 'zod';
import { modelFor } from '../ai-sdk-model.js';
import { shapeOf } from '../script.js';

export async function prepare(job, providerOptions) {
  const agent = new ToolLoopAgent({
    model: await modelFor(job),
    instructions: job.instructions,
    tools: Object.fromEntries(
      job.tools.map((each) => {
        const { name, description, execute } = each;
        return [name, tool({ description, inputSchema: z.object(shapeOf(each, z)), execute })];
      }),
    ),
    stopWhen: stepCountIs(100_000),
    providerOptions,
  });
  return async (prompt, onText) => {
    for await (const text of (await agent.stream({ prompt })).textStream) onText(text);
  };
}
