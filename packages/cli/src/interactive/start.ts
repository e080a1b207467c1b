import type { Arguments } from '../arguments.ts';
import { EXIT } from '../exit.ts';
import { Session } from '../session.ts';
import { readImages } from '../setup/images.ts';
import { readProject } from '../setup/project.ts';
import { warningLine } from '../text/outcome.ts';
import { count, oneLine } from '../text/plain.ts';
import { bold, dim } from '../text/style.ts';
import { Archive } from '../threads/archive.ts';
import { clip } from './blocks.ts';
import { attempt, connectControls } from './controls.ts';
import { Conversation } from './conversation.ts';
import { askForModel, askForTrust, offerCheck } from './first-questions.ts';
import { Screen } from './screen.ts';

/** The terminal agent. Gives the exit code once the user leaves. */
export async function runInteractive(args: Arguments, program: string): Promise<number> {
  const archive = new Archive();
  const screen = new Screen();
  const { promise: left, resolve: leave } = Promise.withResolvers<number>();
  let session: Session | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => leave(EXIT.aborted));
  // Node's own warnings would be written across the screen.
  process.removeAllListeners('warning').on('warning', ({ name, message }) => {
    if (name !== 'ExperimentalWarning') screen.say(warningLine(message));
  });

  try {
    const images = readImages(args.image);
    const { root, threadId } = await archive.locate(args);
    screen.add((width) => [
      clip(`${bold('Bridle')} ${dim(`${oneLine(root)} · /help shows commands and keys`)}`, width),
    ]);
    const project = await readProject(root, (message) => screen.say(warningLine(message)));
    const sources = await Promise.race([askForTrust(screen, project, args), left]);
    if (typeof sources !== 'object') return EXIT.aborted;
    const model = threadId ? args.model : await Promise.race([askForModel(screen, sources, args), left]);
    if (typeof model === 'number') return model;
    // An MCP server can be slow to start. Meanwhile Ctrl+C has to work, and what is typed has to be kept.
    screen.open();
    screen.onAction = (action) => {
      if (action === 'interrupt') leave(EXIT.aborted);
      return action === 'interrupt';
    };
    screen.editor.disableSubmit = true;
    screen.status = () => [dim('Starting…')];
    const opened = await Promise.race([Session.open(archive, sources, { ...args, model }, threadId), left]);
    if (typeof opened === 'number') return opened;
    session = opened;

    const conversation = new Conversation(session, screen);
    const unfinished = threadId && (await conversation.open(threadId));
    conversation.attachments = images;
    if (images.length > 0) screen.say(dim(`Your first message carries ${count(images.length, 'image')}.`));
    for (const { name } of session.toolkit.mcp.status().filter(({ needsSignIn }) => needsSignIn)) {
      screen.say(warningLine(`The MCP server ${name} needs you to sign in: /mcp ${name}`));
    }
    const submit = await connectControls(conversation, () => leave(EXIT.completed));
    screen.editor.disableSubmit = false;
    screen.tui.requestRender();
    void attempt(screen, async () => {
      if (unfinished && !args.opening) return conversation.resume();
      if (!project.expectsVerdict) await offerCheck(conversation);
      // What a script passes as a prompt must not run as the user's own command.
      if (args.opening) await (args.opening.startsWith('!') ? conversation.send(args.opening) : submit(args.opening));
    });

    const code = await left;
    await conversation.abort();
    if (await archive.store.get(session.threadId)) screen.say(dim(`To go on: ${program} --resume ${session.threadId}`));
    return code;
  } finally {
    await screen.close();
    await session?.toolkit.close();
    await archive.store.close();
  }
}
