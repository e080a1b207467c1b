import { Agent } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import { modelFor } from '../ai-sdk-model.js';
import { shapeOf } from '../script.js';

export async function prepare(job) {
  const agent = new Agent({
    id: 'bench',
    name: 'bench',
    model: await modelFor(job),
    instructions: job.instructions,
    tools: Object.fromEntries(
      job.tools.map((each) => {
        const { name, description, execute } = each;
        return [name, createTool({ id: name, description, inputSchema: z.object(shapeOf(each, z)), execute })];
      }),
    ),
  });
  return async (task, onText) => {
    for await (const text of (await agent.stream(task, { maxSteps: 100_000 })).textStream) onText(text);
  };
}
