import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { Agent } from '@earendil-works/pi-agent-core';
import { createAssistantMessageEventStream, createModels } from '@earendil-works/pi-ai';
import { num, obj, str } from '@earendil-works/pi-schema';
import { ANTHROPIC_MODEL } from '../ai-sdk-model.js';
import { shapeOf, wordAt } from '../script.js';

const SCRIPTED = { api: 'scripted', provider: 'scripted', id: 'scripted' };
const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
const usage = { input: 10, output: 5, cacheRead: 0, cacheWrite: 0, totalTokens: 15, cost };
const isResult = ({ role }) => role === 'toolResult';

/** The script on pi's own event stream, which is what its providers return. */
function scriptedStream(script) {
  return ({ api, provider, id: model }, { messages }) => {
    const last = messages.findLast(isResult);
    const { call, deltas } = script(last?.content[0].text, () => messages.filter(isResult).length);
    const stream = createAssistantMessageEventStream();
    const stopReason = call ? 'toolUse' : 'stop';
    const part = call
      ? { type: 'toolCall', id: call.id, name: call.name, arguments: JSON.parse(call.json) }
      : { type: 'text', text: '' };
    const timestamp = Date.now();
    const partial = { role: 'assistant', content: [part], api, provider, model, usage, stopReason, timestamp };
    stream.push({ type: 'start', partial });
    if (call) {
      stream.push({ type: 'toolcall_start', contentIndex: 0, partial });
      stream.push({ type: 'toolcall_delta', contentIndex: 0, delta: call.json, partial });
      stream.push({ type: 'toolcall_end', contentIndex: 0, toolCall: part, partial });
    } else {
      stream.push({ type: 'text_start', contentIndex: 0, partial });
      for (let sent = 0; sent < deltas; sent++) {
        const delta = wordAt(sent);
        part.text += delta;
        stream.push({ type: 'text_delta', contentIndex: 0, delta, partial });
      }
      stream.push({ type: 'text_end', contentIndex: 0, content: part.text, partial });
    }
    stream.push({ type: 'done', reason: stopReason, message: partial });
    return stream;
  };
}

async function anthropicClient(baseUrl) {
  const { anthropicProvider } = await import('@earendil-works/pi-ai/providers/anthropic');
  // The other libraries load their client before the clock starts, and pi would load it at the first request.
  await import('@earendil-works/pi-ai/api/anthropic-messages');
  const models = createModels();
  models.setProvider(anthropicProvider());
  const model = { ...models.getModel('anthropic', ANTHROPIC_MODEL), baseUrl };
  return { model, streamFn: models.streamSimple.bind(models) };
}

function toolsOf({ tools }) {
  return tools.map((each) => ({
    name: each.name,
    label: each.name,
    description: each.description,
    parameters: obj(shapeOf(each, { number: num, string: str })),
    execute: async (_id, input) => ({ content: [{ type: 'text', text: each.execute(input) }], details: {} }),
  }));
}

const relayText = (onText) => (event) => {
  if (event.assistantMessageEvent?.type === 'text_delta') onText(event.assistantMessageEvent.delta);
};

export async function prepare(job) {
  if (job.contextWindow) return prepareSession(job);
  const { model, streamFn } = job.url
    ? await anthropicClient(job.url)
    : { model: SCRIPTED, streamFn: scriptedStream(job.script) };
  const tools = toolsOf(job);
  const { SessionManager } = job.folder ? await import('@earendil-works/pi-coding-agent') : {};
  const log = SessionManager?.create(job.folder, job.folder);
  return async (task, onText) => {
    const initialState = { systemPrompt: job.instructions, model, tools };
    const agent = new Agent({ initialState, streamFn, getApiKey: () => 'none' });
    agent.subscribe(relayText(onText));
    // As pi's coding agent stores a session, without the rest of that class.
    if (log) agent.subscribe((event) => void (event.type === 'message_end' && log.appendMessage(event.message)));
    await agent.prompt(task);
    assert.equal(agent.state.errorMessage, undefined);
  };
}

/** pi compacts in its coding agent's session, not in its core. */
async function prepareSession(job) {
  const pi = await import('@earendil-works/pi-coding-agent');
  const [cwd, agentDir] = [process.env.HOME, process.env.HOME];
  const modelRuntime = await pi.ModelRuntime.create();
  await modelRuntime.setRuntimeApiKey('anthropic', 'none');
  const resourceLoader = new pi.DefaultResourceLoader({ cwd, agentDir, systemPrompt: job.instructions });
  await resourceLoader.reload();
  const { session } = await pi.createAgentSession({
    cwd,
    agentDir,
    modelRuntime,
    resourceLoader,
    model: { ...(await anthropicClient(job.url)).model, contextWindow: job.contextWindow },
    thinkingLevel: 'off',
    noTools: 'builtin',
    customTools: toolsOf(job),
    sessionManager: pi.SessionManager.inMemory(cwd),
  });
  return async (task, onText) => {
    session.subscribe(relayText(onText));
    await session.prompt(task);
  };
}

/** From a closed file to the messages of the next request. */
export async function prepareOpen({ folder }) {
  const { SessionManager } = await import('@earendil-works/pi-coding-agent');
  const file = readdirSync(folder).find((name) => name.endsWith('.jsonl'));
  return async () => {
    const { messages } = SessionManager.open(`${folder}/${file}`).buildSessionContext();
    return messages.filter(({ role }) => role === 'assistant').length;
  };
}
