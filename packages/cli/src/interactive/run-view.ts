import type { RunEvent, Verdict } from '@bridle/core';
import { field, outputText, pathLabel } from '../text/calls.ts';
import { noticeLine, verdictLines } from '../text/outcome.ts';
import { oneLine } from '../text/plain.ts';
import { cyan, dim } from '../text/style.ts';
import { answer, type Block, clip, paragraph, reasoning, type ShownCall, toolCall, userInput } from './blocks.ts';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const LIVE_OUTPUT_CHARACTERS = 2_000;
const LIVE_CALLS = 5;
/** How much of the time may go to laying out an answer as it streams. */
const PARSING_SHARE = 0.1;

/** One run as it happens. What is still changing is drawn here, and moves to the transcript once it has settled. */
export class RunView {
  /** Steering that the model has not been given yet. */
  readonly queued: string[] = [];
  readonly #calls: Map<string, ShownCall>;
  readonly #add: (block: Block) => void;
  readonly #started = Date.now();
  #stream: { kind: 'text-delta' | 'reasoning-delta'; text: string } | undefined;
  #drawn: { layout: string; text?: string; until: number; lines: readonly string[] } | undefined;
  #activity = 'Working';
  #verdict: Verdict | undefined;
  #shownVerdict = '';

  /** `calls` holds the calls with no result yet, and outlives the run. */
  constructor(calls: Map<string, ShownCall>, add: (block: Block) => void) {
    this.#calls = calls;
    this.#add = add;
  }

  apply(event: RunEvent): void {
    const own = event.path.length === 0;
    switch (event.type) {
      case 'input': {
        const index = own ? this.queued.indexOf(event.text) : -1;
        if (index >= 0) this.#add(userInput(this.queued.splice(index, 1).join('')));
        break;
      }
      case 'step-start':
        this.#activity = own ? 'Working' : `${pathLabel(event.path)}step ${event.step}`;
        break;
      case 'text-delta':
      case 'reasoning-delta':
        if (!own) break;
        if (this.#stream?.kind !== event.type) this.#settleStream();
        this.#stream = { kind: event.type, text: (this.#stream?.text ?? '') + event.text };
        break;
      case 'tool-input-delta':
        if (own) this.#activity = `Preparing ${oneLine(event.toolName)}`;
        break;
      case 'tool-call':
        if (own) this.#settleStream();
        if (own) this.#activity = 'Working';
        this.#calls.set(event.callId, { toolName: event.toolName, input: event.input, path: event.path, output: '' });
        break;
      case 'tool-progress': {
        const call = this.#calls.get(event.callId);
        const message = field(event.data, 'message');
        const chunk = field(event.data, 'output') ?? (message ? `${message}\n` : '');
        if (call) call.output = (call.output + chunk).slice(-LIVE_OUTPUT_CHARACTERS);
        break;
      }
      case 'tool-result': {
        const { callId, toolName, path, status } = event;
        const call = toolCall({ ...this.#calls.get(callId), toolName, path, status, output: outputText(event.output) });
        this.#calls.delete(callId);
        this.#add(own ? call : (width, expanded) => call(width - 2, expanded).map((line) => `  ${line}`));
        break;
      }
      case 'step-end':
        if (own) this.#settleStream();
        if (own && event.finishReason === 'stop' && this.#verdict?.items.length) this.#activity = 'Checking';
        break;
      case 'verdict':
        if (own) this.#verdict = event.verdict;
        // A failure explains why the model goes back to work, so it stays on record.
        if (own && event.verdict.items.some((item) => item.status === 'fail')) this.#settleVerdict();
        break;
      case 'retry':
      case 'compaction':
      case 'warning':
        if (own && event.type === 'retry') this.#stream = this.#drawn = undefined;
        this.#add(paragraph([pathLabel(event.path) + noticeLine(event)]));
        break;
    }
  }

  finish(): void {
    this.#settleStream();
    this.#settleVerdict();
  }

  /** While a question is open there is no spinner and little else, to leave the screen to what it asks about. */
  render(width: number, expanded: boolean, hint: string | undefined): string[] {
    const queued = this.queued.map((text) => clip(dim(`> ${oneLine(text)} (queued)`), width));
    if (hint === undefined) return queued;
    const calls = [...this.#calls.values()];
    const elapsed = Date.now() - this.#started;
    const frame = cyan(SPINNER.charAt(Math.floor(elapsed / 100) % SPINNER.length));
    const open = this.#verdict?.items.some((item) => item.status === 'open') ? verdictLines(this.#verdict) : [];
    return [
      ...this.#streamLines(width, expanded),
      ...calls.slice(0, LIVE_CALLS).flatMap((call) => toolCall(call)(width, false)),
      ...(calls.length > LIVE_CALLS ? [dim(`… and ${calls.length - LIVE_CALLS} more`)] : []),
      '',
      ...open.slice(0, 8).map((line) => clip(line, width)),
      ...queued,
      clip(`${frame} ${this.#activity} ${dim(`(${Math.floor(elapsed / 1000)} s · ${hint})`)}`, width),
    ];
  }

  #streamBlock(): Block | undefined {
    if (!this.#stream?.text.trim()) return undefined;
    return (this.#stream.kind === 'text-delta' ? answer : reasoning)(this.#stream.text);
  }

  // The spinner and every key press draw a frame. Only new text is parsed again, and a long one less often.
  #streamLines(width: number, expanded: boolean): readonly string[] {
    const [layout, text, now] = [`${width} ${expanded}`, this.#stream?.text, performance.now()];
    const drawn = this.#drawn;
    if (drawn?.layout === layout && (drawn.text === text || now < drawn.until)) return drawn.lines;
    const lines = this.#streamBlock()?.(width, expanded) ?? [];
    this.#drawn = { layout, text, lines, until: now + (performance.now() - now) / PARSING_SHARE };
    return lines;
  }

  #settleStream(): void {
    const block = this.#streamBlock();
    if (block) this.#add(block);
    this.#stream = this.#drawn = undefined;
  }

  #settleVerdict(): void {
    const lines = this.#verdict?.items.length ? verdictLines(this.#verdict) : [];
    if (lines.length > 0 && lines.join() !== this.#shownVerdict) this.#add(paragraph(lines));
    this.#shownVerdict = lines.join();
  }
}
