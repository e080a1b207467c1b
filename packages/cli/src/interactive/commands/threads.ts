import { shortNumber, warningLine } from '../../text/outcome.ts';
import { dim } from '../../text/style.ts';
import { describeThread } from '../../threads/archive.ts';
import { lastTaskData } from '../../threads/task-data.ts';
import { pick, requireThread, type SlashCommand } from './slash-command.ts';

/** The commands that move between threads, or work on this one. */
export const THREADS: Record<string, SlashCommand> = {
  threads: {
    description: "Pick one of this project's threads, and go on with it",
    async run(conversation, argument) {
      const { session, screen } = conversation;
      const items = (await session.archive.list(session.sources.root)).map((info) => {
        const { title, started, status } = describeThread(info);
        const current = info.id === session.threadId ? ' · this one' : '';
        return { value: info.id, label: title || info.id, description: `${started} ${status}${current}` };
      });
      if (items.length === 0) throw new Error('This project has no threads yet.');
      if (argument && (await session.archive.get(argument)).metadata.project !== session.sources.root) {
        throw new Error(`That thread belongs to another folder. Leave, and start with --resume ${argument}`);
      }
      const id = argument || (await pick(conversation, 'Thread', items));
      if (!id) return;
      screen.transcript.replace([]);
      const unfinished = await conversation.open(id);
      await session.choose((await lastTaskData(session.thread))?.choices ?? {});
      if (unfinished) await conversation.resume();
    },
  },
  new: {
    description: 'Start a new thread',
    async run(conversation) {
      conversation.screen.transcript.replace([]);
      await conversation.open();
      conversation.screen.say(dim('This is a new thread.'));
    },
  },
  fork: {
    description: 'Go on in a copy of this thread',
    async run(conversation) {
      const { session, screen } = conversation;
      await requireThread(conversation);
      const original = session.threadId;
      const { id } = await session.thread.fork();
      screen.transcript.replace([]);
      await conversation.open(id);
      screen.say(dim(`This is a fork. The original is ${original}, and both share the project's files.`));
    },
  },
  continue: {
    description: 'Go on with a task that a failure or a limit stopped',
    async run(conversation) {
      await requireThread(conversation);
      await conversation.resume();
    },
  },
  compact: {
    description: 'Shrink the context now',
    async run(conversation) {
      const { session, screen } = conversation;
      await requireThread(conversation);
      const warn = (message: string): void => screen.say(warningLine(message));
      const tokens = await conversation.occupy(false, ({ stop }) => session.compact(stop.signal, warn));
      await conversation.ledger.update();
      if (tokens === undefined) return screen.say(dim('Nothing was compacted.'));
      conversation.ledger.contextTokens = tokens;
      screen.say(dim(`Compacted the context to ${shortNumber(tokens)} tokens.`));
    },
  },
};
