import { isKeyRelease, ProcessTerminal, setCapabilityOverrides, TuiMainScreen } from '@earendil-works/pi-tui';
import type { AppAction } from '../setup/keys.ts';
import { dim } from '../text/style.ts';
import { type Block, clip, fit, paragraph } from './blocks.ts';
import type { Dialog, Question } from './dialogs.ts';
import { KeyBindings } from './key-bindings.ts';
import { MessageEditor } from './message-editor.ts';
import { guardTerminal } from './terminal-guard.ts';
import { Transcript } from './transcript.ts';

/** The layouts need this much. A narrower terminal gets them cut off. */
const MIN_WIDTH = 20;

/** The terminal, from top to bottom: transcript, live run, question, editor and status. It also routes the keys. */
export class Screen {
  readonly transcript = new Transcript();
  readonly tui = new TuiMainScreen(new ProcessTerminal());
  readonly editor = new MessageEditor(this.tui);
  keys = new KeyBindings();
  bell = true;
  live: (width: number) => string[] = () => [];
  status: (width: number) => string[] = () => [];
  /** True if it used the key. Until it is set, there is no editor. */
  onAction: ((action: AppAction) => boolean) | undefined;
  #dismissGuard: (() => void) | undefined;
  #dialog: Dialog | undefined;
  #questions: Promise<unknown> = Promise.resolve();

  constructor() {
    // A link shows its address, so that the model cannot hide one behind other words.
    setCapabilityOverrides({ hyperlinks: false });
    this.editor.focused = true;
    const root = {
      render: (width: number) => this.#render(width),
      handleInput: (data: string) => this.#route(data),
      invalidate: () => {},
    };
    this.tui.addChild(root);
    this.tui.setFocus(root);
  }

  /** Takes over the terminal, unless it has already. */
  open(): void {
    if (this.#dismissGuard) return;
    this.#dismissGuard = guardTerminal();
    // A crash is then printed below the screen, not across it.
    process.once('uncaughtExceptionMonitor', () => this.tui.stop());
    this.tui.start();
  }

  get asking(): boolean {
    return this.#dialog !== undefined;
  }

  add(block: Block): void {
    this.transcript.add(block);
    this.tui.requestRender();
  }

  /** Takes styled lines. Text from outside must have passed through `plain`. */
  say(...lines: string[]): void {
    this.add(paragraph(lines));
  }

  /** Tells a user who is looking elsewhere that they are needed. */
  ring(): void {
    if (this.bell) this.tui.terminal.write('\x07');
  }

  /** Gives nothing if the user dismisses the question, or if `signal` withdraws it. */
  ask<Value>(question: Question<Value>, signal?: AbortSignal): Promise<Value | undefined> {
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve(undefined);
      const withdraw = (): void => done();
      const done = (value?: Value): void => {
        signal?.removeEventListener('abort', withdraw);
        this.#dialog = undefined;
        this.tui.requestRender();
        resolve(value);
      };
      signal?.addEventListener('abort', withdraw);
      this.#dialog = question(done);
      this.tui.requestRender();
    });
  }

  /** Every use of `ask` goes through here, so that one exchange ends before the next begins. */
  inTurn<Value>(exchange: () => Promise<Value>): Promise<Value> {
    const turn = this.#questions.then(exchange, exchange);
    this.#questions = turn;
    return turn;
  }

  /** Lends the terminal to another program. */
  async release<Value>(work: () => Promise<Value>): Promise<Value> {
    this.tui.stop();
    try {
      return await work();
    } finally {
      this.tui.start();
      this.tui.requestRender(true);
    }
  }

  /** Leaves the transcript on the screen, and the terminal as it was found. */
  async close(): Promise<void> {
    if (!this.#dismissGuard) return;
    [this.live, this.status, this.onAction, this.#dialog] = [() => [], () => [], undefined, undefined];
    this.tui.renderNow();
    await this.tui.terminal.drainInput(200, 20);
    this.tui.stop();
    this.#dismissGuard();
  }

  #route(data: string): void {
    if (isKeyRelease(data)) return;
    const action = this.keys.actionOf(data);
    // A message that is being typed keeps the keyboard, so its Enter cannot answer a question that just appeared.
    const dialog = this.editor.getText() === '' ? this.#dialog : undefined;
    const closesList = action === 'abort' && this.editor.isShowingAutocomplete();
    const used = !closesList && action !== undefined && this.onAction?.(action);
    if (!used && !dialog?.handleInput(data) && this.onAction) this.editor.handleInput(data);
    this.tui.requestRender();
  }

  #render(columns: number): string[] {
    const width = Math.max(columns, MIN_WIDTH);
    const drafting = this.editor.getText() !== '';
    const question = this.#dialog ? ['', ...this.#dialog.render(width)] : [];
    if (this.#dialog && drafting) question.push(clip(dim('Send or clear your message to answer.'), width));
    const editor = this.onAction && (drafting || !this.#dialog) ? this.editor.render(width) : [];
    const changing = fit([...this.live(width), ...question], width);
    const lines = this.transcript.render(width).concat(changing, '', editor, this.status(width));
    return columns < width ? lines.map((line) => clip(line, columns)) : lines;
  }
}
