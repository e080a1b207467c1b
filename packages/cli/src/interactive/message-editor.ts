import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Editor, getKeybindings, type TUI } from '@earendil-works/pi-tui';
import { EDITOR_THEME } from './theme.ts';

const PASTE = '\x1b[200~';
const ESCAPE = '\x1b';
/** The library turns tabs into spaces, so this stands in for one. The selector sets it apart from a typed ⇥. */
const TAB = '⇥\ufe0e';

const hideTabs = (text: string): string => text.replaceAll('\t', TAB);
const restoreTabs = (text: string): string => text.replaceAll(TAB, '\t');

/** The library's editor, but it keeps tabs, and Enter after a whole `@file` sends the message. */
export class MessageEditor extends Editor {
  /** Where `@file` paths start. */
  root = '.';
  onMessage: (text: string) => void = () => {};

  constructor(tui: TUI) {
    super(tui, EDITOR_THEME, { autocompleteMaxVisible: 8 });
    this.onSubmit = (text) => this.onMessage(restoreTabs(text));
  }

  override handleInput(data: string): void {
    const confirms = this.isShowingAutocomplete() && getKeybindings().matches(data, 'tui.select.confirm');
    if (confirms && !this.#hasMoved && this.#endsWithFile()) super.handleInput(ESCAPE);
    const moves = (['up', 'down'] as const).some((key) => getKeybindings().matches(data, `tui.select.${key}`));
    this.#hasMoved = moves && this.isShowingAutocomplete();
    super.handleInput(data.startsWith(PASTE) ? hideTabs(data) : data);
  }

  override setText(text: string): void {
    super.setText(hideTabs(text));
  }

  override addToHistory(text: string): void {
    super.addToHistory(hideTabs(text));
  }

  override getExpandedText(): string {
    return restoreTabs(super.getExpandedText());
  }

  /** The user has picked another file from the list. */
  #hasMoved = false;

  #endsWithFile(): boolean {
    const { line, col } = this.getCursor();
    const path = /(?<=^|\s)@(\S+)$/.exec(this.getLines()[line]?.slice(0, col) ?? '')?.[1];
    try {
      return path !== undefined && statSync(resolve(this.root, path)).isFile();
    } catch {
      return false;
    }
  }
}
