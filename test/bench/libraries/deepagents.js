import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessageChunk } from '@langchain/core/messages';
import { ChatGenerationChunk } from '@langchain/core/outputs';
import { createDeepAgent } from 'deepagents';
import { createMiddleware, tool } from 'langchain';
import { z } from 'zod';
import { ANTHROPIC_MODEL } from '../ai-sdk-model.js';
import { shapeOf, WORD } from '../script.js';

// In the background, callbacks fall behind a model this fast, and a stream ends before its text has arrived.
process.env.LANGCHAIN_CALLBACKS_BACKGROUND = 'false';

const isResult = ({ type }) => type === 'tool';

function scriptedModel(script) {
  return new (class extends BaseChatModel {
    _llmType() {
      return 'scripted';
    }
    bindTools() {
      return this;
    }
    async *_streamResponseChunks(messages, _options, run) {
      const { call, deltas } = script(messages.findLast(isResult)?.content, () => messages.filter(isResult).length);
      const fields = call
        ? { content: '', tool_call_chunks: [{ index: 0, id: call.id, name: call.name, args: call.json }] }
        : { content: WORD };
      for (let sent = 0; sent < (deltas ?? 1); sent++) {
        const chunk = new ChatGenerationChunk({ text: fields.content, message: new AIMessageChunk({ ...fields }) });
        yield chunk;
        await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
      }
    }
  })({});
}

async function anthropicModel(anthropicApiUrl) {
  const { ChatAnthropic } = await import('@langchain/anthropic');
  return new ChatAnthropic({ model: ANTHROPIC_MODEL, apiKey: 'none', anthropicApiUrl, streaming: true });
}

export async function prepare(job) {
  const agent = createDeepAgent({
    model: job.url ? await anthropicModel(job.url) : scriptedModel(job.script),
    systemPrompt: job.instructions,
    tools: job.tools.map((each) => {
      const { name, description, execute } = each;
      return tool(execute, { name, description, schema: z.object(shapeOf(each, z)) });
    }),
    // Middleware of the same name replaces the default, which turns compaction off.
    middleware: job.contextWindow ? [] : [createMiddleware({ name: 'SummarizationMiddleware' })],
  });
  return async (content, onText) => {
    const input = { messages: [{ role: 'user', content }] };
    for await (const [message] of await agent.stream(input, { streamMode: 'messages', recursionLimit: 1_000_000 })) {
      if (message.type === 'ai') onText(message.text);
    }
  };
}
