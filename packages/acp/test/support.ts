import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { client, ndJsonStream, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';
import { serveAcp } from '@bridle/acp';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { workspace } from '@bridle/workspace';
import { onTestFinished } from 'vitest';

export const call = (toolName, input = {}) => ({ calls: [{ toolName, input }] });
export const choose = (optionId) => () => ({ outcome: { outcome: 'selected', optionId } });

export function project(files = {}) {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-acp-')));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return cwd;
}

/** The SDK's client, on these byte streams. `seen` fills with what it is sent, after the SDK has validated it. */
export async function connect(output, input, { permit = choose('allow'), capabilities } = {}) {
  const seen = { updates: [], questions: [] };
  const connection = client({ name: 'test' })
    .onNotification('session/update', ({ params }) => void seen.updates.push(params.update))
    .onRequest('session/request_permission', ({ params, signal }) => {
      seen.questions.push(params);
      return permit(params, signal);
    })
    .connect(ndJsonStream(output, input));
  const request = (method, params) => connection.agent.request(method, params);
  const of = (kind) => seen.updates.filter(({ sessionUpdate }) => sessionUpdate === kind);
  return {
    ...seen,
    of,
    request,
    about: await request('initialize', { protocolVersion: PROTOCOL_VERSION, clientCapabilities: capabilities }),
    text: (kind = 'agent_message_chunk') =>
      of(kind)
        .map(({ content }) => content.text)
        .join(''),
    /** Each call as the editor now shows it. */
    calls: () =>
      of('tool_call').map(({ toolCallId }) =>
        Object.assign({}, ...seen.updates.filter((update) => update.toolCallId === toolCallId)),
      ),
    async open(cwd, mcpServers = []) {
      const { sessionId, modes } = await request('session/new', { cwd, mcpServers });
      return { ...this.session(sessionId), modes };
    },
    session: (sessionId) => ({
      sessionId,
      prompt: (text) =>
        request('session/prompt', { sessionId, prompt: typeof text === 'string' ? [{ type: 'text', text }] : text }),
      setMode: (modeId) => request('session/set_mode', { sessionId, modeId }),
      cancel: () => connection.agent.notify('session/cancel', { sessionId }),
    }),
  };
}

/** An editor that is connected to `serveAcp` in this process. */
export async function serve(agent, options) {
  let pipe;
  const toAgent = new TransformStream({ start: (controller) => (pipe = controller) });
  const toEditor = new TransformStream();
  const served = serveAcp({ agent, input: toAgent.readable, output: toEditor.writable });
  const quit = () => {
    pipe.terminate();
    return served;
  };
  onTestFinished(quit);
  return { ...(await connect(toAgent.writable, toEditor.readable, options)), quit };
}

/** A session in a new project, with an agent that has the file tools and a scripted model. */
export async function start(script, { files, plugins = [], permit, capabilities, mcpServers, ...options } = {}) {
  const cwd = project(files);
  const model = scriptedModel(script);
  const tools = workspace({ root: cwd, sandbox: 'off', checkpoints: false });
  onTestFinished(() => tools.close());
  const agent = createAgent({ model, plugins: [tools, ...plugins], ...options });
  const editor = await serve(agent, { permit, capabilities });
  return { cwd, model, agent, editor, session: await editor.open(cwd, mcpServers) };
}
