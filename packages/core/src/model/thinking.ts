type Tags = [open: string, close: string];

const THINK: Tags = ['<think>', '</think>'];
const TAGS: Tags[] = [
  THINK,
  ...['thinking', 'thought', 'reasoning', 'seed:think'].map((name): Tags => [`<${name}>`, `</${name}>`]),
  ['[THINK]', '[/THINK]'],
  ['◁think▷', '◁/think▷'],
];

/** Takes a leading block of thinking out of a response's text, however its tags are split between chunks. */
export class ThinkingSplitter {
  /** Set once a block has opened. */
  tags?: Tags;
  /** The rest of the response is plain text. */
  done = false;
  #held = '';
  #closed = false;
  readonly #asked: (string | undefined)[];

  /** A tag that the system prompt or the user names is their own format, and is left in the text. */
  constructor(asked: (string | undefined)[]) {
    this.#asked = asked;
  }

  /** What a piece of text holds. Whatever may be the start of a tag is kept back until `last`. */
  split(delta: string, last = false): { reasoning: string; text: string } {
    let [rest, reasoning] = [this.#held + delta, ''];
    this.#held = '';
    if (!this.tags) {
      const start = rest.trimStart();
      const possible = TAGS.filter(
        ([open]) => (start.startsWith(open) || open.startsWith(start)) && !this.#isAskedFor(open),
      );
      this.tags = possible.find(([open]) => start.startsWith(open));
      this.done = !this.tags && (last || possible.length === 0);
      if (!this.tags) return this.done ? { reasoning, text: rest } : this.#hold(rest, reasoning);
      rest = start.slice(this.tags[0].length);
    }
    if (!this.#closed) {
      const [, close] = this.tags;
      const end = rest.indexOf(close);
      if (end < 0) {
        let kept = last ? 0 : Math.min(rest.length, close.length - 1);
        while (kept > 0 && !rest.endsWith(close.slice(0, kept))) kept--;
        return this.#hold(rest.slice(rest.length - kept), rest.slice(0, rest.length - kept));
      }
      [reasoning, rest, this.#closed] = [rest.slice(0, end), rest.slice(end + close.length), true];
    }
    const text = rest.trimStart();
    this.done = text !== '';
    return { reasoning, text };
  }

  /** A whole text that has the end of a block and not its start. */
  splitUnopened(text: string): { reasoning: string; text: string; tags: Tags } | undefined {
    const [open, close] = THINK;
    const end = this.tags ? -1 : text.indexOf(close);
    const reasoning = text.slice(0, Math.max(0, end));
    const quoted = reasoning.includes(open) || reasoning.split('`').length % 2 === 0 || /[ '"]$/.test(reasoning);
    if (end < 0 || quoted || this.#isAskedFor(open) || this.#isAskedFor(close)) return undefined;
    return { reasoning, text: text.slice(end + close.length).trimStart(), tags: THINK };
  }

  #isAskedFor(tag: string): boolean {
    return this.#asked.some((text) => text?.includes(tag));
  }

  #hold(held: string, reasoning: string): { reasoning: string; text: string } {
    this.#held = held;
    return { reasoning, text: '' };
  }
}
