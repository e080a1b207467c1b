import type { AgentContext, PermissionOption, SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { Answer, Verdict } from '@bridle/core';
import { inline } from './markdown.ts';
import { planOf } from './outcome.ts';

const OPTIONS: PermissionOption[] = [
  { optionId: 'allow', kind: 'allow_once', name: 'Allow' },
  { optionId: 'always', kind: 'allow_always', name: 'Always allow this exact call in this thread' },
  { optionId: 'deny', kind: 'reject_once', name: 'Deny' },
];

/** One session's view in the editor. The connection delivers what is sent here in order. */
export class Editor {
  readonly sessionId: string;
  readonly #client: AgentContext;
  readonly #showsNotices: boolean;
  /** Editors join chunks of text that follow each other, so a new paragraph has to begin with a break. */
  #paragraph: 'none' | 'open' | 'ended' = 'none';
  #inCommentary = false;
  #hasPlan = false;

  constructor(client: AgentContext, sessionId: string, showsNotices: boolean) {
    this.#client = client;
    this.sessionId = sessionId;
    this.#showsNotices = showsNotices;
  }

  send(update: SessionUpdate): void {
    if (update.sessionUpdate === 'user_message_chunk') this.#paragraph = 'none';
    // A write fails only when the editor has gone, and that ends the run.
    this.#client.notify('session/update', { sessionId: this.sessionId, update }).catch(() => {});
  }

  /** Starts the answer to a new prompt, which has a checklist of its own. */
  beginTurn(): void {
    this.#paragraph = 'none';
    if (this.#hasPlan) this.plan({ passed: false, items: [] });
  }

  /** Adds the model's text. Its commentary and its answer do not run into each other. */
  write(text: string, commentary = false): void {
    if (commentary !== this.#inCommentary) this.endParagraph();
    this.#inCommentary = commentary;
    const gap = this.#paragraph === 'ended' ? '\n\n' : '';
    this.#paragraph = 'open';
    this.send({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: gap + text } });
  }

  endParagraph(): void {
    if (this.#paragraph === 'open') this.#paragraph = 'ended';
  }

  /** Adds Markdown of Bridle's own to the conversation, apart from the model's text. */
  say(markdown: string): void {
    this.endParagraph();
    this.write(markdown);
    this.endParagraph();
  }

  think(text: string): void {
    this.send({ sessionUpdate: 'agent_thought_chunk', content: { type: 'text', text } });
  }

  warn(message: string): void {
    if (this.#showsNotices) this.send({ sessionUpdate: 'notice', severity: 'warning', title: message });
    else this.say(`**Warning:** ${inline(message)}`);
  }

  plan(verdict: Verdict): void {
    const entries = planOf(verdict);
    this.#hasPlan = entries.length > 0;
    this.send({ sessionUpdate: 'plan', entries });
  }

  /** Asks the user about a call. Returns nothing if they cancelled the turn instead. */
  async approve(toolCall: ToolCallUpdate, signal: AbortSignal): Promise<Answer | undefined> {
    const { outcome } = await this.#client.request(
      'session/request_permission',
      { sessionId: this.sessionId, toolCall, options: OPTIONS },
      { cancellationSignal: signal, stopWaitingOnCancel: true },
    );
    if (outcome.outcome === 'cancelled') return undefined;
    if (outcome.optionId === 'always') return { approved: true, remember: true };
    return { approved: outcome.optionId === 'allow' };
  }
}
