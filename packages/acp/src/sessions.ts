import { realpath, stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import {
  type AgentContext,
  type ListSessionsRequest,
  type ListSessionsResponse,
  type McpServer,
  RequestError,
} from '@agentclientprotocol/sdk';
import { type Agent, BridleError } from '@bridle/core';
import { Editor } from './editor.ts';
import { connectServers } from './mcp-servers.ts';
import { Session } from './session.ts';

type AgentFor = (project: { cwd: string }) => Agent | PromiseLike<Agent>;

/** The sessions of one editor, and the agents of the folders that they are in. */
export class Sessions {
  showsNotices = false;
  readonly #agentFor: AgentFor;
  readonly #agents = new Map<string, Promise<Agent>>();
  readonly #open = new Map<string, Session>();
  #closed = false;

  constructor(agentFor: AgentFor) {
    this.#agentFor = agentFor;
  }

  /** Opens a new session or, with `id`, an earlier one. */
  async open(client: AgentContext, request: { cwd: string; mcpServers?: McpServer[] }, id?: string): Promise<Session> {
    const project = await projectOf(request.cwd);
    const agent = await this.#agentIn(project);
    const stored =
      id === undefined ? undefined : await agent.thread(id).inspect({ messages: false }).catch(undefinedIfNotFound);
    // A session that has had no prompt has no thread yet.
    if (id !== undefined && !stored && !this.#open.has(id)) throw notFound(id);
    const home = stored?.metadata.project;
    if (typeof home === 'string' && home !== project) {
      // Its autonomy, and the calls that it always allows, were given for other files.
      throw new BridleError('invalid-input', `That session belongs to ${home}. Open that folder to go on with it.`);
    }
    const servers = await connectServers(request.mcpServers ?? [], agent, project);
    const editor = new Editor(client, id ?? agent.thread().id, this.showsNotices);
    const replaced = this.#open.get(editor.sessionId);
    const autonomy = stored?.autonomy ?? replaced?.autonomy ?? agent.options.autonomy ?? 'ask';
    const session = new Session({ agent, servers, editor, project, autonomy, stored: Boolean(stored) });
    this.#open.set(session.id, session);
    await replaced?.close();
    // The editor may have left while its servers were starting.
    if (this.#closed) await session.close();
    return session;
  }

  get(id: string): Session {
    const session = this.#open.get(id);
    if (!session) throw notFound(id);
    return session;
  }

  cancel(id: string): void {
    this.#open.get(id)?.cancel();
  }

  async list({ cwd, cursor }: ListSessionsRequest): Promise<ListSessionsResponse> {
    const [known = process.cwd()] = this.#agents.keys();
    const project = await projectOf(cwd ?? known);
    const agent = await this.#agentIn(project);
    const page = await agent.threads({ metadata: cwd ? { project } : undefined, cursor: cursor ?? undefined });
    const sessions = page.threads.flatMap(({ id, metadata, createdAt, updatedAt = createdAt }) => {
      if (typeof metadata.project !== 'string') return [];
      const title = typeof metadata.title === 'string' ? metadata.title : undefined;
      return { sessionId: id, cwd: cwd ?? metadata.project, title, updatedAt: new Date(updatedAt).toISOString() };
    });
    return { sessions, nextCursor: page.cursor };
  }

  async close(id: string): Promise<void> {
    const session = this.get(id);
    this.#open.delete(id);
    await session.close();
  }

  async closeAll(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#open.keys()].map((id) => this.close(id)));
  }

  #agentIn(project: string): Promise<Agent> {
    const agent = this.#agents.get(project) ?? Promise.resolve({ cwd: project }).then(this.#agentFor);
    this.#agents.set(project, agent);
    // The user may set the missing key, or fix the file, and try again.
    agent.catch(() => this.#agents.delete(project));
    return agent;
  }
}

async function projectOf(cwd: string): Promise<string> {
  const info = isAbsolute(cwd) ? await stat(cwd).catch(() => undefined) : undefined;
  if (!info?.isDirectory()) throw new BridleError('invalid-input', `cwd must be a folder's absolute path, not ${cwd}.`);
  return realpath(cwd);
}

function undefinedIfNotFound(error: unknown): undefined {
  if (!(error instanceof BridleError && error.code === 'thread-not-found')) throw error;
}

/** With this code, clients start a new session in its place. */
function notFound(id: string): RequestError {
  return RequestError.resourceNotFound(id);
}
