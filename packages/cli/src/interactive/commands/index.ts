import { listPrompts } from '../../prompts/prompts.ts';
import { APP_KEYS, type AppAction } from '../../setup/keys.ts';
import { oneLine } from '../../text/plain.ts';
import { table } from '../blocks.ts';
import type { Conversation } from '../conversation.ts';
import type { Screen } from '../screen.ts';
import { CHOICES } from './choices.ts';
import { HISTORY } from './history.ts';
import { mcpCommand } from './mcp.ts';
import { REPORTS } from './reports.ts';
import type { SlashCommand } from './slash-command.ts';
import { THREADS } from './threads.ts';

export type { SlashCommand };

/** The names that other agents give to the same commands. */
const ALIASES = new Map([
  ['threads', 'resume'],
  ['new', 'clear'],
  ['usage', 'cost'],
  ['exit', 'quit'],
]);
const DESCRIPTION_LENGTH = 100;

/** The built-in commands, then the user's, the project's and the servers' prompts whose names are free. */
export async function slashCommands(
  { session }: Conversation,
  { exit, reload }: { exit(): void; reload(): Promise<void> },
): Promise<Map<string, SlashCommand>> {
  const builtIn: Record<string, SlashCommand> = {
    ...CHOICES,
    ...THREADS,
    ...HISTORY,
    ...REPORTS,
    mcp: mcpCommand(reload),
    exit: { description: 'Leave', duringRun: true, run: exit },
    help: { description: 'Show commands and keys', duringRun: true, run: ({ screen }) => showHelp(screen, commands) },
  };
  const commands = new Map<string, SlashCommand>();
  for (const [name, command] of Object.entries(builtIn)) {
    commands.set(name, command);
    const alias = ALIASES.get(name);
    if (alias) commands.set(alias, { ...command, yields: true });
  }
  for (const [name, prompt] of await listPrompts(session)) {
    if (commands.has(name) && !commands.get(name)?.yields) continue;
    commands.set(name, {
      description: oneLine(prompt.description, DESCRIPTION_LENGTH),
      argumentHint: prompt.argumentHint && oneLine(prompt.argumentHint),
      duringRun: prompt.text !== undefined,
      run: (conversation, argument) => conversation.sendPrompt(prompt, argument, `/${name} ${argument}`.trim()),
    });
  }
  return commands;
}

function showHelp(screen: Screen, commands: Map<string, SlashCommand>): void {
  const byAction = Map.groupBy(commands, ([, { run }]) => run);
  const rows = [...byAction.values()].map((same): [string, string] => {
    const { argumentHint = '', description = '' } = same[0]?.[1] ?? {};
    return [`${same.map(([name]) => `/${name}`).join(', ')} ${argumentHint}`.trim(), description];
  });
  screen.add(table('Commands', rows));
  const actions = Object.keys(APP_KEYS) as AppAction[];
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
}
