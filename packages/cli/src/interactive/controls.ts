import { isModelFailure, messageOf } from '../exit.ts';
import { parseSlash } from '../prompts/prompts.ts';
import type { AppAction } from '../setup/keys.ts';
import { plain } from '../text/plain.ts';
import { dim, red } from '../text/style.ts';
import { type SlashCommand, slashCommands } from './commands/index.ts';
import { Completion } from './completion.ts';
import type { Conversation } from './conversation.ts';
import { loadHistory, saveToHistory } from './input-history.ts';
import { KeyBindings } from './key-bindings.ts';
import { editExternally } from './programs.ts';
import type { Screen } from './screen.ts';

const NEXT_AUTONOMY = { ask: 'plan', plan: 'act', act: 'ask' } as const;
const SECOND_PRESS_MS = 2_000;

/** Runs something that the user asked for. Its failure is a line on the screen, never the end of the program. */
export async function attempt(screen: Screen, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    const retry = isModelFailure(error) ? [dim('/continue tries again.')] : [];
    screen.say(red(plain(messageOf(error))), ...retry);
  }
}

/** Gives the keys and the editor their meaning. Returns the function that handles a message as if it were typed. */
export async function connectControls(
  conversation: Conversation,
  exit: () => void,
): Promise<(text: string) => unknown> {
  const { screen, session } = conversation;
  const { editor } = screen;
  const { root } = session.sources;
  let commands = new Map<string, SlashCommand>();
  async function reload(): Promise<void> {
    commands = await slashCommands(conversation, { exit, reload });
    const listed = [...commands].map(([name, { description, argumentHint }]) => ({ name, description, argumentHint }));
    editor.setAutocompleteProvider(new Completion(listed, root));
  }
  await reload();
  screen.keys = new KeyBindings(session.settings.keys);
  screen.bell = session.settings.bell ?? true;
  editor.root = root;
  for (const text of loadHistory(root)) editor.addToHistory(plain(text));

  const submit = (text: string): unknown => {
    const { name, args = '' } = parseSlash(text) ?? {};
    const command = name === undefined ? undefined : commands.get(name);
    if (name !== undefined && !command) throw new Error(`There is no /${name}. /help lists the commands.`);
    if (text === '!') throw new Error('Put a command after it, as in !git status');
    const needsIdle = command ? !command.duringRun : text.startsWith('!');
    if (needsIdle && conversation.busy) throw new Error('Wait for the run to finish, or abort it first.');
    if (command) return command.run(conversation, args);
    return needsIdle ? conversation.runOwn(text.slice(1).trim()) : conversation.send(text);
  };
  editor.onMessage = (text) => {
    if (!text) return;
    editor.addToHistory(text);
    conversation.withdrawOffer();
    void attempt(screen, () => saveToHistory(root, text));
    void attempt(screen, () => submit(text));
  };

  let interrupted = 0;
  const suspend = (): Promise<void> =>
    screen.release(async () => {
      // The whole job stops here, a launcher such as npm included, until the shell continues it.
      process.kill(0, 'SIGTSTP');
    });
  /** False where the key has nothing to do just now, so that a dialog or the editor can have it. */
  const actions: Record<AppAction, () => unknown> = {
    abort: () => conversation.busy && conversation.abort(),
    interrupt() {
      if (editor.getText()) return editor.setText('');
      if (conversation.busy) return conversation.abort();
      if (screen.asking) return false;
      if (Date.now() - interrupted < SECOND_PRESS_MS) return exit();
      interrupted = Date.now();
      screen.say(dim('Press it again to leave.'));
    },
    exit: () => editor.getText() === '' && exit(),
    cycleAutonomy: () => conversation.setAutonomy(NEXT_AUTONOMY[session.autonomy]),
    async externalEditor() {
      editor.setText(plain(await screen.release(() => editExternally(editor.getExpandedText()))));
    },
    expand() {
      screen.transcript.expanded = !screen.transcript.expanded;
    },
    suspend: () => process.platform !== 'win32' && suspend(),
  };
  screen.onAction = (action) => {
    const outcome = actions[action]();
    void attempt(screen, () => outcome);
    return outcome !== false;
  };
  return submit;
}
