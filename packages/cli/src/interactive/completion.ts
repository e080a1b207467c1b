import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import {
  type AutocompleteSuggestions,
  CombinedAutocompleteProvider,
  fuzzyFilter,
  type SlashCommand,
} from '@earendil-works/pi-tui';
import { rgPath } from '@vscode/ripgrep';
import { oneLine } from '../text/plain.ts';

const MAX_FILES = 50_000;
const MAX_SUGGESTIONS = 50;
const FRESH_MS = 5_000;

/** Completes /commands, and @files by a fuzzy match on what .gitignore leaves. */
export class Completion extends CombinedAutocompleteProvider {
  readonly #root: string;
  #listing: { at: number; files: Promise<string[]> } | undefined;

  constructor(commands: SlashCommand[], root: string) {
    super(commands, root);
    this.#root = root;
  }

  override async getSuggestions(
    ...request: Parameters<CombinedAutocompleteProvider['getSuggestions']>
  ): Promise<AutocompleteSuggestions | null> {
    const [lines, row, column] = request;
    const prefix = /(?<=^|\s)@\S*$/.exec(lines[row]?.slice(0, column) ?? '')?.[0];
    const found = prefix ? await this.#files(prefix) : await super.getSuggestions(...request);
    // A file's name can hold control characters too.
    const items = found?.items.filter((item) => !/\p{Cc}/u.test(item.value + item.label)) ?? [];
    return found && items.length > 0 ? { ...found, items } : null;
  }

  async #files(prefix: string): Promise<AutocompleteSuggestions> {
    if (!this.#listing || Date.now() - this.#listing.at > FRESH_MS) {
      this.#listing = { at: Date.now(), files: listFiles(this.#root) };
    }
    const matches = fuzzyFilter(await this.#listing.files, prefix.slice(1), (path) => path).slice(0, MAX_SUGGESTIONS);
    const items = matches.map((path) => ({ value: /\s/.test(path) ? `@"${path}"` : `@${path}`, label: oneLine(path) }));
    return { prefix, items };
  }
}

async function listFiles(cwd: string): Promise<string[]> {
  const args = ['--files', '--hidden', '--no-config', '--no-require-git', '--glob=!.git'];
  const ripgrep = spawn(rgPath, args, { cwd, stdio: ['ignore', 'pipe', 'ignore'] }).on('error', () => {});
  const files: string[] = [];
  for await (const path of createInterface(ripgrep.stdout)) if (files.push(path) === MAX_FILES) break;
  ripgrep.kill();
  return files.sort();
}
