import type { ContentBlock, PromptResponse, SessionMode, SessionModeState } from '@agentclientprotocol/sdk';
import { type Agent, type Answer, type Autonomy, BridleError, type Pending, type Plugin } from '@bridle/core';
import type { McpPlugin } from '@bridle/mcp';
import { Calls } from './calls.ts';
import type { Editor } from './editor.ts';
import { showEvent } from './events.ts';
import { closingWords, sourceList, stopReasonOf } from './outcome.ts';
import { titleOf, toInput } from './prompt.ts';
import { replay } from './replay.ts';

const MODES: (SessionMode & { id: Autonomy })[] = [
  { id: 'ask', name: 'Ask', description: 'Asks before it changes anything' },
  { id: 'plan', name: 'Plan', description: 'Only reads, and changes nothing' },
  { id: 'act', name: 'Act', description: 'Works without asking, within the rules' },
];

interface SessionParts {
  agent: Agent;
  /** The editor's MCP servers, which end with the session. */
  servers: McpPlugin | undefined;
  editor: Editor;
  project: string;
  autonomy: Autonomy;
  /** Whether the thread is in the store. A new one is stored with its first prompt, which gives it its title. */
  stored: boolean;
}

/** One thread, as an editor drives it: a prompt is a task, and a mode is the thread's autonomy. */
export class Session {
  readonly id: string;
  autonomy: Autonomy;
  readonly #agent: Agent;
  readonly #servers: McpPlugin | undefined;
  readonly #editor: Editor;
  readonly #calls: Calls;
  readonly #project: string;
  #stored: boolean;
  #turn?: { controller: AbortController; ended: Promise<unknown> };

  constructor({ agent, servers, editor, project, autonomy, stored }: SessionParts) {
    this.id = editor.sessionId;
    this.autonomy = autonomy;
    this.#servers = servers;
    this.#editor = editor;
    this.#calls = new Calls(editor, project);
    this.#project = project;
    this.#stored = stored;
    const view: Plugin = {
      name: 'editor',
      // These run in step with the run, so a file is read before the next call can change it. None decides anything.
      observe: (event) => showEvent(event, editor, this.#calls),
      beforeTool: ({ id, effects }) => this.#calls.noteEffects(id, effects),
      trace: (span) => void (span.kind === 'tool' && this.#calls.start(span.callId)),
    };
    const plugins = [...(agent.options.plugins ?? []), ...(servers ? [servers] : []), view];
    this.#agent = agent.with({ plugins });
  }

  get modes(): SessionModeState {
    return { currentModeId: this.autonomy, availableModes: MODES };
  }

  async setMode(modeId: string): Promise<void> {
    const autonomy = MODES.find(({ id }) => id === modeId)?.id;
    if (!autonomy) throw new BridleError('invalid-input', `There is no mode "${modeId}". Choose ask, plan or act.`);
    // Set before the wait, for a prompt that is sent without waiting for this answer.
    this.autonomy = autonomy;
    if (this.#stored) await this.#agent.thread(this.id).setAutonomy(autonomy);
  }

  async replay(): Promise<void> {
    if (this.#stored) replay(await this.#agent.thread(this.id).inspect(), this.#editor, this.#calls);
  }

  /** Runs one task. It may follow a cancel at once, and then waits for the cancelled one to end. */
  async prompt(prompt: ContentBlock[], signal: AbortSignal): Promise<PromptResponse> {
    const previous = this.#turn;
    if (previous && !previous.controller.signal.aborted) {
      throw new BridleError('thread-busy', 'This session is still working on a prompt. Cancel that one first.');
    }
    const controller = new AbortController();
    const response = Promise.resolve(previous?.ended)
      .then(() => this.#run(prompt, controller, AbortSignal.any([signal, controller.signal])))
      // This also withdraws any question that is still open.
      .finally(() => controller.abort());
    this.#turn = { controller, ended: response.catch(() => {}) };
    return response;
  }

  cancel(): void {
    this.#turn?.controller.abort();
  }

  async close(): Promise<void> {
    this.cancel();
    await this.#turn?.ended;
    await this.#servers?.close();
  }

  async #run(prompt: ContentBlock[], controller: AbortController, signal: AbortSignal): Promise<PromptResponse> {
    const title = titleOf(prompt);
    const thread = this.#agent.thread(this.id, { metadata: { project: this.#project, title } });
    const onPending = async (pending: Pending): Promise<Answer | undefined> => {
      if (pending.kind !== 'approval') return undefined;
      const answer = await this.#editor.approve(this.#calls.toApprove(pending), signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
      if (!answer) controller.abort();
      return answer ?? undefined;
    };
    this.#editor.beginTurn();
    try {
      if (!this.#stored) {
        this.#stored = true;
        await thread.setAutonomy(this.autonomy);
        this.#editor.send({ sessionUpdate: 'session_info_update', title });
      }
      const result = await thread.run(toInput(prompt), { signal, onPending });
      if (signal.aborted) return { stopReason: 'cancelled' };
      for (const words of [sourceList(result), closingWords(result)]) if (words) this.#editor.say(words);
      return {
        stopReason: stopReasonOf(result),
        _meta: { bridle: { status: result.status, verified: result.verified } },
      };
    } catch (error) {
      if (signal.aborted) return { stopReason: 'cancelled' };
      throw error;
    } finally {
      this.#calls.endAll();
    }
  }
}
