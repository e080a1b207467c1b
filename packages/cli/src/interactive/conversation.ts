import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, Autonomy, Input, Pending, Run, RunEvent, RunOptions, RunResult } from '@bridle/core';
import { familiesLike } from '../approvals/command-families.ts';
import { joinInputs, type Prompt } from '../prompts/prompts.ts';
import type { Session } from '../session.ts';
import { acceptedCheck } from '../setup/test-command.ts';
import { resultLine, warningLine } from '../text/outcome.ts';
import { oneLine } from '../text/plain.ts';
import { dim } from '../text/style.ts';
import { markLastUsed } from '../threads/archive.ts';
import { Ledger } from '../threads/ledger.ts';
import { askApproval } from './approval.ts';
import { ownOutput, type ShownCall, userInput } from './blocks.ts';
import type { Question } from './dialogs.ts';
import { offerPlan } from './plan-offer.ts';
import { runOwnCommand } from './programs.ts';
import { replay } from './replay.ts';
import { RunView } from './run-view.ts';
import type { Screen } from './screen.ts';
import { statusLines } from './status-line.ts';

const FRAME_MS = 100;
const PASSING_MS = 1_000;
/** Core's default, shown until a step reports the window in force. */
const DEFAULT_WINDOW = 128_000;

interface Work {
  view: RunView;
  stop: AbortController;
  /** Whether typing reaches a model. */
  steerable: boolean;
  done?: Promise<unknown>;
}

/** The thread on the screen: starts, steers and aborts its runs, one at a time. */
export class Conversation {
  readonly session: Session;
  readonly screen: Screen;
  ledger: Ledger;
  /** Images that go with the next message. */
  attachments: Input[] = [];
  #work: Work | undefined;
  #openCalls = new Map<string, ShownCall>();
  /** By call id. Aborting one takes its question off the screen. */
  readonly #approvals = new Map<string, AbortController>();
  /** What the user did apart from the agent, such as their own commands. It goes with the next message. */
  #mentions: string[] = [];
  #window: { model: string; tokens: number } | undefined;
  #offer: AbortController | undefined;
  #posts: Promise<unknown> = Promise.resolve();

  constructor(session: Session, screen: Screen) {
    this.session = session;
    this.screen = screen;
    this.ledger = this.#newLedger();
    this.resetAllowed();
    screen.status = (width) => {
      const reported = this.#window?.model === session.model ? this.#window.tokens : undefined;
      return statusLines(
        session,
        this.ledger,
        reported ?? session.agent.options.contextWindow ?? DEFAULT_WINDOW,
        width,
      );
    };
    screen.live = (width) => {
      const hint = `${screen.keys.keysOf('abort')[0] ?? 'ctrl+c'} aborts${this.#work?.steerable ? ' · type to steer' : ''}`;
      return this.#work?.view.render(width, screen.transcript.expanded, screen.asking ? undefined : hint) ?? [];
    };
  }

  get busy(): boolean {
    return this.#work !== undefined;
  }

  /** Begins a task, or steers the one that is running. `shown` is what the user typed for it. */
  async send(text: string, shown = text): Promise<void> {
    if (this.#work) return this.#steer(this.#work, text);
    this.screen.add(userInput(shown));
    return this.#begin(text, shown);
  }

  /** Sends what a command, a skill or an MCP prompt gives for `args`. */
  async sendPrompt(prompt: Prompt, args: string, shown: string): Promise<void> {
    if (prompt.text) return this.send(prompt.text(args), shown);
    const { screen } = this;
    screen.add(userInput(shown));
    const input = await this.occupy(false, async ({ view, stop: { signal } }) => {
      try {
        return await prompt.build(args, {
          signal,
          onPending: (pending) => this.#approve(pending),
          onEvent: (event) => this.#show(event, view),
          warn: (message) => screen.say(warningLine(message)),
        });
      } catch (error) {
        if (!signal.aborted) throw error;
      } finally {
        for (const approval of this.#approvals.values()) approval.abort();
      }
    });
    return input === undefined ? screen.say(dim('Nothing was sent.')) : this.#begin(input, shown);
  }

  #begin(message: Input, shown: string): Promise<void> {
    const input = joinInputs([...this.#mentions.splice(0), message, ...this.attachments.splice(0)]);
    return this.#drive((options) => this.session.run(input, options, shown));
  }

  resume(): Promise<void> {
    return this.#drive((options) => this.session.resume({ ...options, autonomy: this.session.effectiveAutonomy }));
  }

  /** Resolves once the work has stopped. */
  async abort(): Promise<void> {
    this.#work?.stop.abort();
    await this.#work?.done?.catch(() => {});
  }

  async setAutonomy(autonomy: Autonomy): Promise<void> {
    const passing = this.session.autonomy === 'ask' && autonomy === 'plan' && this.#approvals.size > 0;
    this.session.autonomy = autonomy;
    this.resetAllowed();
    // The key reaches `act` by way of `plan`, which would refuse the call that the user means to allow.
    if (passing) await sleep(PASSING_MS);
    const { thread, effectiveAutonomy } = this.session;
    if (this.#work?.steerable) await this.#post(() => thread.setAutonomy(effectiveAutonomy));
  }

  /** Forgets every "always". What came with the check that the user accepted stays. */
  resetAllowed(): void {
    const { allowed, sources, settings } = this.session;
    const check = acceptedCheck(sources.root);
    allowed.clear();
    for (const family of check && settings.checks.includes(check) ? familiesLike(check) : []) allowed.add(family);
  }

  /** Moves to a new thread, or shows a stored one. Gives whether that has a task to go on with. */
  async open(threadId?: string): Promise<boolean> {
    const { session, screen } = this;
    session.threadId = threadId ?? session.archive.reader.thread().id;
    [this.ledger, this.#openCalls, this.#mentions, this.#window] = [this.#newLedger(), new Map(), [], undefined];
    this.resetAllowed();
    if (!threadId) return false;
    const [{ blocks, open }, snapshot] = await Promise.all([
      replay(session.thread),
      session.thread.inspect({ messages: false }),
    ]);
    await this.ledger.update();
    for (const { callId, toolName, input, path } of snapshot.pending) {
      open.set(callId, { toolName, input, path, output: '' });
    }
    this.#openCalls = open;
    for (const block of blocks) screen.add(block);
    markLastUsed(session.sources.root, threadId);
    return snapshot.runnable || snapshot.pending.length > 0;
  }

  /** Shows the thread again, after its past has changed. What the user has allowed stays. */
  async redraw(): Promise<void> {
    const { blocks, open } = await replay(this.session.thread);
    this.#openCalls = open;
    this.screen.transcript.replace(blocks);
    await this.ledger.update();
  }

  /** Tells the model something, with the user's next message. */
  mention(text: string): void {
    this.#mentions.push(text);
  }

  async runOwn(command: string): Promise<void> {
    await this.occupy(false, async ({ view, stop }) => {
      const call = { threadId: this.session.threadId, path: [], callId: 'own', toolName: '!' };
      view.apply({ ...call, type: 'tool-call', input: { command } });
      const { output, ok } = await runOwnCommand(command, {
        cwd: this.session.sources.root,
        signal: stop.signal,
        onOutput: (chunk) => view.apply({ ...call, type: 'tool-progress', data: { output: chunk } }),
      }).finally(() => this.#openCalls.delete(call.callId));
      this.screen.add(ownOutput(command, output, ok));
      this.mention(`I ran this command myself:\n$ ${command}\n${output}`);
    });
  }

  /** Runs `task` as the one piece of work, with a spinner, until it ends or is aborted. */
  async occupy<Value>(steerable: boolean, task: (work: Work) => Promise<Value>): Promise<Value> {
    const view = new RunView(this.#openCalls, (block) => this.screen.add(block));
    const work: Work = { view, stop: new AbortController(), steerable };
    const spinner = setInterval(() => this.screen.tui.requestRender(), FRAME_MS);
    this.#work = work;
    const done = task(work).finally(() => {
      clearInterval(spinner);
      view.finish();
      this.#work = undefined;
      this.screen.tui.requestRender();
    });
    work.done = done;
    return done;
  }

  async #steer(work: Work, text: string): Promise<void> {
    if (!work.steerable) throw new Error('Wait for this to finish, or abort it.');
    work.view.queued.push(text);
    await this.#post(() => this.session.thread.steer(text));
  }

  /** Keeps inbox entries in the order in which they were typed, and behind the start of the run. */
  #post(post: () => Promise<unknown>): Promise<unknown> {
    this.#posts = this.#posts.then(post, post);
    return this.#posts;
  }

  async #drive(start: (options: RunOptions) => Run): Promise<void> {
    const { session, screen } = this;
    const result = await this.occupy(true, async ({ view, stop }) => {
      const options: RunOptions = { signal: stop.signal, onPending: (pending) => this.#approve(pending) };
      let result = await this.#watch(start(options), view);
      // A message that was sent as the run ended is its next task.
      while (result.status !== 'aborted' && view.queued.length > 0) {
        await this.#posts;
        if (!(await session.thread.inspect({ messages: false })).runnable) break;
        result = await this.#watch(session.resume({ ...options, autonomy: session.effectiveAutonomy }), view);
      }
      for (const text of view.queued) screen.say(dim(`Not yet given to the model: ${oneLine(text)}`));
      return result;
    }).catch((error) => {
      screen.ring();
      throw error;
    });
    if (result.status !== 'aborted') screen.ring();
    screen.say(resultLine(result) + (result.status === 'limit' ? dim(' · /continue goes on') : ''));
    await offerPlan(this, result);
  }

  async #watch(run: Run, view: RunView): Promise<RunResult> {
    this.#posts = new Promise((started) => run.on('run-start', started).then(started, started));
    try {
      for await (const event of run) {
        this.#show(event, view);
        if (event.type === 'step-end' || event.type === 'pending') this.#updateFigures();
        if (event.type === 'step-start' && event.path.length === 0) {
          this.ledger.contextTokens = event.contextTokens;
          this.#window = { model: this.session.model, tokens: event.contextWindow };
        }
      }
      return await run;
    } finally {
      for (const approval of this.#approvals.values()) approval.abort();
      await this.ledger.update();
    }
  }

  #show(event: RunEvent, view: RunView): void {
    view.apply(event);
    if (event.type === 'tool-result' || event.type === 'tool-progress') this.#approvals.get(event.callId)?.abort();
    this.screen.tui.requestRender();
  }

  #updateFigures(): void {
    // A failure to read is reported by the update at the end of the run.
    this.ledger.update().then(
      () => this.screen.tui.requestRender(),
      () => {},
    );
  }

  async #approve(pending: Pending): Promise<Answer | undefined> {
    const withdraw = new AbortController();
    this.#approvals.set(pending.callId, withdraw);
    try {
      const { allowed } = this.session;
      const onShown = (): void => {
        const call = this.#openCalls.get(pending.callId);
        if (call) call.previewed = true;
      };
      return await askApproval(this.screen, pending, { signal: withdraw.signal, allowed, onShown });
    } finally {
      this.#approvals.delete(pending.callId);
    }
  }

  /** Asks a question that the user may pass over by sending something else. */
  offer<Value>(question: Question<Value>): Promise<Value | undefined> {
    this.#offer = new AbortController();
    const { signal } = this.#offer;
    return this.screen.inTurn(() => this.screen.ask(question, signal));
  }

  /** Whatever the user sends next is their answer to the offer. */
  withdrawOffer(): void {
    this.#offer?.abort();
  }

  #newLedger(): Ledger {
    const { archive, threadId } = this.session;
    return new Ledger(archive.reader, threadId, this.session.modelInfo);
  }
}
