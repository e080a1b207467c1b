import { type Block, fit } from './blocks.ts';

/** Older blocks are dropped, so a frame or a resize costs no more in a long thread than in one of this size. */
const MAX_BLOCKS = 1_000;

/** What has happened and no longer changes. Each block is laid out once for each width. */
export class Transcript {
  expanded = false;
  #blocks: Block[] = [];
  #lines: string[] = [];
  #laidOut = 0;
  #layout = '';

  add(block: Block): void {
    this.#blocks.push(block);
    // Dropping lines redraws the screen, so it happens rarely and in bulk.
    if (this.#blocks.length > MAX_BLOCKS * 2) this.replace(this.#blocks);
  }

  replace(blocks: Block[]): void {
    this.#blocks = blocks.slice(-MAX_BLOCKS);
    this.#layout = '';
  }

  render(width: number): readonly string[] {
    const layout = `${width} ${this.expanded}`;
    if (layout !== this.#layout) [this.#layout, this.#lines, this.#laidOut] = [layout, [], 0];
    if (this.#laidOut < this.#blocks.length) {
      const added = this.#blocks.slice(this.#laidOut).flatMap((block) => block(width, this.expanded));
      this.#lines = this.#lines.concat(fit(added, width));
      this.#laidOut = this.#blocks.length;
    }
    return this.#lines;
  }
}
