import { KeybindingsManager, type KeyId, matchesKey, setKeybindings, TUI_KEYBINDINGS } from '@earendil-works/pi-tui';
import type { Config } from '../setup/config.ts';
import { APP_KEYS, type AppAction, EDITOR_KEYS } from '../setup/keys.ts';

const EDITOR_DEFAULTS: Config['keys'] = {
  newLine: ['ctrl+j', 'shift+enter', 'alt+enter'],
  up: ['up', 'ctrl+p'],
  down: ['down', 'ctrl+n'],
};

/** The keys in force: the configured ones in place of the defaults. Making one rebinds the editor too. */
export class KeyBindings {
  readonly #keys: NonNullable<Config['keys']>;

  constructor(configured: Config['keys'] = {}) {
    this.#keys = { ...EDITOR_DEFAULTS, ...configured };
    const editor = Object.entries(EDITOR_KEYS).map(([action, id]) => [id, this.#keys[action as AppAction]]);
    setKeybindings(new KeybindingsManager(TUI_KEYBINDINGS, Object.fromEntries(editor)));
  }

  keysOf(action: AppAction | 'newLine'): string[] {
    return [this.#keys[action] ?? APP_KEYS[action as AppAction].keys].flat();
  }

  actionOf(data: string): AppAction | undefined {
    const actions = Object.keys(APP_KEYS) as AppAction[];
    const bound = actions.filter((action) => this.keysOf(action).some((key) => matchesKey(data, key as KeyId)));
    // A key that the user bound wins over the action that has it by default.
    return bound.find((action) => this.#keys[action]) ?? bound[0];
  }
}
