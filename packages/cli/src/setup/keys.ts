/** What keys can be bound to, under the names that the configuration uses. */
export const APP_KEYS = {
  abort: { keys: ['escape'], description: 'abort the run' },
  interrupt: { keys: ['ctrl+c'], description: 'clear the input, abort the run or, pressed twice, leave' },
  exit: { keys: ['ctrl+d'], description: 'leave, when the input is empty' },
  cycleAutonomy: { keys: ['shift+tab'], description: 'cycle through ask, plan and act' },
  externalEditor: { keys: ['ctrl+g'], description: 'edit the input in $VISUAL or $EDITOR' },
  expand: { keys: ['ctrl+o'], description: 'show or hide whole outputs and reasoning' },
  suspend: { keys: ['ctrl+z'], description: 'suspend to the shell' },
} as const;

/** The editor's actions, which keep their meaning whatever the UI library calls them. */
export const EDITOR_KEYS = {
  submit: 'tui.input.submit',
  newLine: 'tui.input.newLine',
  complete: 'tui.input.tab',
  up: 'tui.editor.cursorUp',
  down: 'tui.editor.cursorDown',
  left: 'tui.editor.cursorLeft',
  right: 'tui.editor.cursorRight',
  wordLeft: 'tui.editor.cursorWordLeft',
  wordRight: 'tui.editor.cursorWordRight',
  lineStart: 'tui.editor.cursorLineStart',
  lineEnd: 'tui.editor.cursorLineEnd',
  deleteWordBackward: 'tui.editor.deleteWordBackward',
  deleteWordForward: 'tui.editor.deleteWordForward',
  deleteToLineStart: 'tui.editor.deleteToLineStart',
  deleteToLineEnd: 'tui.editor.deleteToLineEnd',
  yank: 'tui.editor.yank',
  undo: 'tui.editor.undo',
} as const;

export type AppAction = keyof typeof APP_KEYS;
export type KeyAction = AppAction | keyof typeof EDITOR_KEYS;

export const KEY_NAME =
  /^((ctrl|alt|shift|super)\+)*(\S|f\d\d?|escape|enter|tab|space|backspace|delete|insert|home|end|pageUp|pageDown|up|down|left|right)$/i;
