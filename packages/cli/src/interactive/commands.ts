import { AUTONOMIES, oneOf } from '../arguments.ts';
import { NO_MODE } from '../session.ts';
import { listedModels } from '../setup/catalog.ts';
import { httpUrl } from '../setup/config.ts';
import { APP_KEYS, type AppAction } from '../setup/keys.ts';
import { modelsWithKeys, parseModel } from '../setup/models.ts';
import { shortNumber, verdictLines, warningLine } from '../text/outcome.ts';
import { count, oneLine } from '../text/plain.ts';
import { bold, dim, green, red } from '../text/style.ts';
import { describeThread } from '../threads/archive.ts';
import { lastTaskData } from '../threads/task-data.ts';
import { table } from './blocks.ts';
import type { Conversation } from './conversation.ts';
import { picker } from './dialogs.ts';
import { spendFacts } from './status-line.ts';

export interface SlashCommand {
  description: string;
  argumentHint?: string;
  /** It may be used while a run is going. */
  duringRun?: boolean;
  run(conversation: Conversation, argument: string): unknown;
}

const AUTONOMY_MEANING = { plan: 'only reads', ask: 'asks before changes', act: 'runs without asking' };

function pick({ screen }: Conversation, ...list: Parameters<typeof picker>): Promise<string | undefined> {
  return screen.inTurn(() => screen.ask(picker(...list)));
}

async function requireThread({ session }: Conversation): Promise<void> {
  if (!(await session.archive.store.get(session.threadId))) throw new Error('This thread is still empty.');
}

/** The built-in commands, then those of the project's and the user's files whose names are free. */
export function slashCommands({ session }: Conversation, exit: () => void): Map<string, SlashCommand> {
  const commands = new Map<string, SlashCommand>(Object.entries(BUILT_IN));
  commands.set('exit', { description: 'Leave', duringRun: true, run: exit });
  commands.set('help', {
    description: 'Show commands and keys',
    duringRun: true,
    run({ screen }) {
      const actions = Object.keys(APP_KEYS) as AppAction[];
      screen.add(
        table(
          'Commands',
          [...commands].map(([name, it]) => [`/${name} ${it.argumentHint ?? ''}`.trim(), it.description]),
        ),
      );
      screen.add(
        table('Keys', [
          ...actions.map((action): [string, string] => [
            screen.keys.keysOf(action).join(', '),
            APP_KEYS[action].description,
          ]),
          [screen.keys.keysOf('newLine')[0] ?? '', 'start a new line'],
          ['@', 'complete the path of a file'],
          ['!COMMAND', 'run it yourself; the next message has its output'],
        ]),
      );
    },
  });
  for (const { name, description, argumentHint, expand } of Object.values(session.sources.commands)) {
    if (commands.has(name)) continue;
    commands.set(name, {
      description: oneLine(description),
      argumentHint: argumentHint && oneLine(argumentHint),
      duringRun: true,
      run: (conversation, argument) => conversation.send(expand(argument), `/${name} ${argument}`.trim()),
    });
  }
  return commands;
}

const BUILT_IN: Record<string, SlashCommand> = {
  model: {
    description: 'Change the model',
    argumentHint: '[PROVIDER/ID [URL]]',
    async run(conversation, argument) {
      const { session, screen } = conversation;
      const [name, baseUrl] = argument.split(/\s+/);
      const suggested = [session.model, session.settings.model ?? session.model, ...modelsWithKeys()];
      const listed = modelsWithKeys().flatMap((model) => listedModels(parseModel(model).provider));
      const items = [...new Set([...suggested, ...listed])].map((value) => ({ value, label: oneLine(value) }));
      const model = name || (await pick(conversation, 'Model', items));
      if (!model) return;
      if (baseUrl && !httpUrl.safeParse(baseUrl).success)
        throw new Error('The URL must start with http:// or https://');
      await session.choose({ model, ...(baseUrl && { baseUrls: { [parseModel(model).provider]: baseUrl } }) });
      screen.say(dim(`The model is now ${oneLine(model)}.`));
    },
  },
  mode: {
    description: 'Change the role',
    argumentHint: '[NAME]',
    async run(conversation, argument) {
      const { session, screen } = conversation;
      const modes = [...Object.values(session.sources.modes), { name: NO_MODE, description: 'The general agent' }];
      const items = modes.map((it) => ({
        value: it.name,
        label: oneLine(it.name),
        description: oneLine(it.description),
      }));
      const mode = argument || (await pick(conversation, 'Mode', items));
      if (!mode) return;
      await session.choose({ mode });
      screen.say(dim(`The mode is now ${oneLine(mode)}.`));
    },
  },
  autonomy: {
    description: 'Change how much runs without asking',
    argumentHint: '[ask|plan|act]',
    duringRun: true,
    async run(conversation, argument) {
      const { session, screen } = conversation;
      if (!argument && conversation.busy) throw new Error('Name the level: /autonomy ask, plan or act.');
      const items = AUTONOMIES.map((value) => ({ value, label: value, description: AUTONOMY_MEANING[value] }));
      const autonomy = oneOf('/autonomy', argument || (await pick(conversation, 'Autonomy', items)), AUTONOMIES);
      if (!autonomy) return;
      await conversation.setAutonomy(autonomy);
      const capped =
        session.effectiveAutonomy === autonomy ? '' : `, but this mode holds it at ${session.effectiveAutonomy}`;
      screen.say(dim(`Autonomy is now ${autonomy}${capped}.`));
    },
  },
  threads: {
    description: "Pick one of this project's threads, and go on with it",
    async run(conversation) {
      const { session, screen } = conversation;
      const items = (await session.archive.list(session.sources.root)).map((info) => {
        const { title, started, status } = describeThread(info);
        const current = info.id === session.threadId ? ' · this one' : '';
        return { value: info.id, label: title || info.id, description: `${started} ${status}${current}` };
      });
      if (items.length === 0) throw new Error('This project has no threads yet.');
      const id = await pick(conversation, 'Thread', items);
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
  checklist: {
    description: 'Show the verdict, or set the checks for later tasks',
    argumentHint: '[add COMMAND|clear]',
    duringRun: true,
    async run({ session, screen }, argument) {
      const { settings, archive, threadId } = session;
      const added = /^add\s+(.+)/s.exec(argument)?.[1];
      if (added) settings.checks = [...new Set([...settings.checks, added])];
      else if (argument === 'clear') settings.checks = [];
      else if (argument) throw new Error('Use /checklist, /checklist add COMMAND or /checklist clear.');
      const verdict = !argument && (await archive.store.get(threadId)) && (await session.thread.inspect()).verdict;
      const checks = settings.checks.map((command) => oneLine(command)).join(', ');
      screen.say(
        ...(verdict ? verdictLines(verdict) : []),
        dim(
          checks ? `Each new task must pass: ${checks}` : 'New tasks have no checks. Add one: /checklist add npm test',
        ),
      );
    },
  },
  skills: {
    description: 'List the skills',
    duringRun: true,
    async run({ session, screen }) {
      const skills = await session.toolkit.skills.list({ onWarning: (message) => screen.say(warningLine(message)) });
      if (skills.length === 0) screen.say(dim('No skills. Add one as .agents/skills/NAME/SKILL.md.'));
      else
        screen.add(
          table(
            'Skills',
            skills.map(({ name, description }) => [name, description]),
          ),
        );
    },
  },
  mcp: {
    description: 'List the MCP servers, or reconnect one',
    argumentHint: '[NAME]',
    duringRun: true,
    async run({ session, screen }, name) {
      if (name) await session.toolkit.mcp.reconnect(name);
      const lines = session.toolkit.mcp
        .status()
        .flatMap(({ name, state, tools, error }) => [
          `${state === 'connected' ? green('✓') : red('✗')} ${bold(oneLine(name))} ${state}, ${count(tools.length, 'tool')}`,
          dim(`  ${oneLine(error ?? tools.join(', '), 600)}`),
        ]);
      screen.say(
        ...(lines.length > 0 ? lines : [dim('No MCP servers. List them in .mcp.json, and trust the project.')]),
      );
    },
  },
  usage: {
    description: 'Show tokens and cost for each model',
    duringRun: true,
    async run({ ledger, screen, session }) {
      await ledger.update();
      const lines = [...ledger.byModel].flatMap(([name, spend]) => [
        `  ${oneLine(name)}`,
        dim(`    ${[count(spend.calls, 'call'), ...spendFacts(spend)].join(' · ')}`),
      ]);
      screen.say(bold(`Thread ${session.threadId}`), ...(lines.length > 0 ? lines : [dim('  No model calls yet.')]));
    },
  },
};
