import { Console } from 'node:console';
import { Readable, Writable } from 'node:stream';
import {
  type AgentApp,
  agent as agentApp,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
} from '@agentclientprotocol/sdk';
import { type Agent, BridleError, checkOptionNames } from '@bridle/core';
import { Sessions } from './sessions.ts';

/** What `serveAcp` takes. */
export interface AcpOptions {
  /** The agent, or a function that makes one for the folder that the editor has open. It is called once for each folder. */
  agent: Agent | ((project: { cwd: string }) => Agent | PromiseLike<Agent>);
  /** Where the editor's messages arrive. Default: standard input. */
  input?: ReadableStream<Uint8Array>;
  /** Where messages for the editor go. Default: standard output, and `console` then prints to standard error. */
  output?: WritableStream<Uint8Array>;
}

const AGENT_INFO = { name: 'bridle', title: 'Bridle', version: '0.1.0' };
/** The protocol's codes for a request that is at fault, and for one that failed. */
const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;

/**
 * Serves an agent to an editor over the Agent Client Protocol. Each session of the editor is one thread.
 * Resolves when the editor has disconnected, its runs have stopped and its MCP servers are closed.
 *
 * @example
 * ```ts
 * import { serveAcp } from '@bridle/acp';
 * import { createAgent } from '@bridle/core';
 * import { workspace } from '@bridle/workspace';
 *
 * await serveAcp({
 *   agent: ({ cwd }) => createAgent({ model: 'anthropic/claude-sonnet-5.5', plugins: [workspace({ root: cwd })] }),
 * });
 * ```
 */
export async function serveAcp(options: AcpOptions): Promise<void> {
  checkOptionNames('serveAcp', options, ['agent', 'input', 'output']);
  const { agent } = options;
  if (typeof agent !== 'function' && typeof agent?.thread !== 'function') {
    throw new BridleError('invalid-option', 'serveAcp needs agent: an agent, or a function that returns one.');
  }
  const { input = Readable.toWeb(process.stdin), output = Writable.toWeb(process.stdout) } = options;
  if (!(input instanceof ReadableStream && output instanceof WritableStream)) {
    throw new BridleError(
      'invalid-option',
      'serveAcp: input and output must be web streams, as from Readable.toWeb().',
    );
  }
  const sessions = new Sessions(typeof agent === 'function' ? agent : () => agent);
  const ownConsole = globalThis.console;
  // One line that a tool logs would break the stream of messages.
  if (!options.output) globalThis.console = new Console(process.stderr);
  try {
    await routes(sessions).connect(ndJsonStream(output, input as ReadableStream<Uint8Array>)).closed;
  } finally {
    await sessions.closeAll();
    globalThis.console = ownConsole;
  }
}

function routes(sessions: Sessions): AgentApp {
  return agentApp({ name: AGENT_INFO.name })
    .onRequest('initialize', ({ params }) => {
      sessions.showsNotices = Boolean(params.clientCapabilities?.session?.notices);
      return {
        protocolVersion: PROTOCOL_VERSION,
        agentInfo: AGENT_INFO,
        authMethods: [],
        agentCapabilities: {
          loadSession: true,
          promptCapabilities: { image: true, embeddedContext: true },
          mcpCapabilities: { http: true, sse: true },
          sessionCapabilities: { list: {}, resume: {}, close: {} },
        },
      };
    })
    .onRequest('session/new', ({ params, client }) =>
      answer(async () => {
        const { id, modes } = await sessions.open(client, params);
        return { sessionId: id, modes };
      }),
    )
    .onRequest('session/load', ({ params, client }) =>
      answer(async () => {
        const session = await sessions.open(client, params, params.sessionId);
        await session.replay();
        return { modes: session.modes };
      }),
    )
    .onRequest('session/resume', ({ params, client }) =>
      answer(async () => ({ modes: (await sessions.open(client, params, params.sessionId)).modes })),
    )
    .onRequest('session/list', ({ params }) => answer(() => sessions.list(params)))
    .onRequest('session/close', ({ params }) => answer(() => sessions.close(params.sessionId)))
    .onRequest('session/set_mode', ({ params }) => answer(() => sessions.get(params.sessionId).setMode(params.modeId)))
    .onRequest('session/prompt', ({ params, signal }) =>
      answer(() => sessions.get(params.sessionId).prompt(params.prompt, signal)),
    )
    .onNotification('session/cancel', ({ params }) => sessions.cancel(params.sessionId));
}

/** Editors show an error's message, and the SDK would put "Internal error" there. */
async function answer<Response>(work: () => Promise<Response>): Promise<Response> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof RequestError) throw error;
    const code = error instanceof BridleError ? error.code : undefined;
    const message = error instanceof Error ? error.message : String(error);
    throw new RequestError(code === 'invalid-input' ? INVALID_PARAMS : INTERNAL_ERROR, message, code && { code });
  }
}
