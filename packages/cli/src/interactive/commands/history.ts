import type { FileChange, Thread } from '@bridle/core';
import { diffLines, field } from '../../text/calls.ts';
import { warningLine } from '../../text/outcome.ts';
import { count, oneLine } from '../../text/plain.ts';
import { bold, dim } from '../../text/style.ts';
import { quoted } from '../blocks.ts';
import type { Conversation } from '../conversation.ts';
import { choice } from '../dialogs.ts';
import { pick, requireThread, type SlashCommand } from './slash-command.ts';

type Task = { id: string; input: string };
type Scope = 'both' | 'conversation' | 'files';

const MAX_DIFF_LINES = 2000;
const NAMED_FILES = 20;
const COMMITS = /\bgit\s+(-[cC]\s+\S+\s+)*(commit|merge|rebase|cherry-pick|revert)(\s|$)/;
const DONE = { added: 'brought back', modified: 'restored', deleted: 'removed' };

/** The commands that show and take back what the tasks did. */
export const HISTORY: Record<string, SlashCommand> = {
  diff: {
    description: 'Show what has changed since this thread, or its last task, began',
    argumentHint: '[last]',
    yields: true,
    async run(conversation, argument) {
      const { session, screen } = conversation;
      if (argument && argument !== 'last') throw new Error('Use /diff or /diff last.');
      const tasks = await tasksOf(conversation);
      const since = (task?: Task): Promise<string> =>
        session.toolkit.workspace.diff(session.thread, { task: task?.id });
      let scope = argument ? 'the last task' : 'this thread';
      const diff = await conversation.occupy(false, () =>
        since(tasks.at(argument ? -1 : 0)).catch(() => {
          // The checkpoint of an old thread's first task may be gone.
          scope = 'the last task';
          return since(tasks.at(-1));
        }),
      );
      if (!diff) return screen.say(dim(`Nothing has changed since ${scope} began.`));
      const lines = diff.split(/^(?=diff --git )/m).flatMap(diffLines);
      const more = lines.length - MAX_DIFF_LINES;
      const shown = more > 0 ? [...lines.slice(0, MAX_DIFF_LINES), dim(`… ${count(more, 'more line')}`)] : lines;
      screen.add(quoted(bold(`Changes since ${scope} began`), shown));
    },
  },
  undo: {
    description: 'Take back the last task: its files and its messages',
    yields: true,
    run: async (conversation) => goBack(conversation, (await tasksOf(conversation)).at(-1) as Task, 'both'),
  },
  rewind: {
    description: 'Go back to before a task that you pick',
    yields: true,
    async run(conversation) {
      const { screen } = conversation;
      const tasks = await tasksOf(conversation);
      const items = tasks.map(({ id, input }, index) => ({ value: id, label: `${index + 1}. ${oneLine(input, 100)}` }));
      const id = await pick(conversation, 'Go back to before', items.toReversed());
      const task = tasks.find((task) => task.id === id);
      if (!task) return;
      const question = choice<Scope>(`Take back what, from "${oneLine(task.input, 40)}" on?`, [
        ['both', 'The files and the conversation'],
        ['conversation', 'Only the conversation'],
        ['files', 'Only the files'],
      ]);
      const scope = await screen.inTurn(() => screen.ask(question));
      if (scope) await goBack(conversation, task, scope);
    },
  },
};

async function tasksOf(conversation: Conversation): Promise<Task[]> {
  await requireThread(conversation);
  const { tasks } = await conversation.session.thread.inspect({ messages: false });
  if (tasks.length === 0) throw new Error('This thread has no task left.');
  return tasks;
}

async function goBack(conversation: Conversation, task: Task, scope: Scope): Promise<void> {
  const { session, screen } = conversation;
  const changes = await conversation.occupy(false, async () => {
    // Files come first: a restore that is refused changes nothing, and then the conversation stays too.
    const changes =
      scope === 'conversation' ? [] : await session.toolkit.workspace.restore(session.thread, { task: task.id });
    if (scope !== 'files') await session.thread.rewind({ task: task.id });
    return changes;
  });
  const facts = describe(changes);
  const committed = changes.length > 0 && (await committedSince(session.thread, task));
  if (scope !== 'files') await conversation.redraw();
  else if (changes.length > 0) conversation.mention(`I took back your changes to these files:\n${facts.join('\n')}`);
  const what = { both: 'Went back', conversation: 'The conversation went back', files: 'The files went back' }[scope];
  screen.say(
    `${what} to before "${oneLine(task.input, 40)}".`,
    ...(facts.length > 0 ? facts : ['  No file changed.']).map(dim),
    ...(committed ? [warningLine('Commits were not taken back. See git log and git status.')] : []),
  );
}

/** Whether that task, or a later one, ran a git command that makes commits. */
async function committedSince(thread: Thread, task: Task): Promise<boolean> {
  const calls = new Set<string>();
  let begun = false;
  for await (const entry of thread.entries()) {
    begun ||= entry.type === 'task' && entry.id === task.id;
    for (const part of begun && entry.type === 'step' ? entry.content : []) {
      if (part.type === 'call' && COMMITS.test(field(part.input, 'command') ?? '')) calls.add(part.id);
    }
    if (entry.type === 'call-start' && calls.has(entry.callId)) return true;
  }
  return false;
}

function describe(changes: FileChange[]): string[] {
  const more = changes.length - NAMED_FILES;
  const named = changes.slice(0, NAMED_FILES).map(({ kind, path }) => `  ${DONE[kind]} ${oneLine(path)}`);
  return more > 0 ? [...named, `  and ${count(more, 'more file')}`] : named;
}
