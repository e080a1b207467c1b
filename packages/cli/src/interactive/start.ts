import type { Arguments } from '../arguments.ts';
import { EXIT } from '../exit.ts';
import { Session } from '../session.ts';
import { readProject } from '../setup/project.ts';
import { grantTrust, isTrusted } from '../setup/trust.ts';
import { warningLine } from '../text/outcome.ts';
import { oneLine, plain } from '../text/plain.ts';
import { bold, dim } from '../text/style.ts';
import { Archive } from '../threads/archive.ts';
import { clip, quoted } from './blocks.ts';
import { attempt, connectControls } from './controls.ts';
import { Conversation } from './conversation.ts';
import { choice } from './dialogs.ts';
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
    const { root, threadId } = await archive.locate(args);
    screen.add((width) => [
      clip(`${bold('Bridle')} ${dim(`${oneLine(root)} · /help shows commands and keys`)}`, width),
    ]);
    const project = await readProject(root, (message) => screen.say(warningLine(message)));
    let trusted = args.trust || isTrusted(root, project.requests);
    if (!trusted) {
      screen.open();
      const answer = await Promise.race([askTrust(screen, project.requests), left]);
      if (typeof answer !== 'string') return EXIT.aborted;
      if (answer === 'always') grantTrust(root, project.requests);
      trusted = answer !== 'no';
    }
    // An MCP server can be slow to start. Meanwhile Ctrl+C has to work, and what is typed has to be kept.
    screen.open();
    screen.onAction = (action) => {
      if (action === 'interrupt') leave(EXIT.aborted);
      return action === 'interrupt';
    };
    screen.editor.disableSubmit = true;
    screen.status = () => [dim('Starting…')];
    const opened = await Promise.race([Session.open(archive, project.sources(trusted), args, threadId), left]);
    if (typeof opened === 'number') return opened;
    session = opened;

    const conversation = new Conversation(session, screen);
    const unfinished = threadId && (await conversation.open(threadId));
    connectControls(conversation, () => leave(EXIT.completed));
    screen.editor.disableSubmit = false;
    screen.tui.requestRender();
    if (unfinished) void attempt(screen, () => conversation.resume());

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

function askTrust(screen: Screen, requests: string[]): Promise<'no' | 'once' | 'always' | undefined> {
  const title = "This project's files would start programs, widen permissions or set the model:";
  screen.add(quoted(title, requests.map(plain)));
  return screen.ask(
    choice('Trust this project?', [
      ['no', 'No, go on without these'],
      ['once', 'Yes, this time'],
      ['always', 'Yes, until one of them changes or is added'],
    ]),
  );
}
