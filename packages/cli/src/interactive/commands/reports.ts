import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { inPrivateFolder } from '../../setup/files.ts';
import { CONFIG_FOLDER } from '../../setup/folders.ts';
import { warningLine } from '../../text/outcome.ts';
import { spending } from '../../text/spending.ts';
import { bold, dim } from '../../text/style.ts';
import { table } from '../blocks.ts';
import { editFile } from '../programs.ts';
import type { SlashCommand } from './slash-command.ts';

/** The commands that show what the agent has and has used. */
export const REPORTS: Record<string, SlashCommand> = {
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
  memory: {
    description: 'List what the agent remembers, or edit one',
    argumentHint: '[NAME]',
    yields: true,
    async run({ session, screen }, name) {
      const saved = await session.toolkit.memory.list({ onWarning: (message) => screen.say(warningLine(message)) });
      const inProject = ['AGENTS.md', 'CLAUDE.md'].flatMap((file) =>
        session.sources.folders.map((at) => join(at, file)),
      );
      const project = inProject.find((path) => existsSync(path)) ?? join(session.sources.root, 'AGENTS.md');
      const own = join(CONFIG_FOLDER, 'AGENTS.md');
      const files = [
        { name: 'project', description: project, path: project },
        { name: 'user', description: own, path: own },
      ];
      if (name) {
        const path = [...saved, ...files].find((it) => it.name === name)?.path;
        if (!path) throw new Error(`There is no memory "${name}". /memory lists them.`);
        await screen.release(() => editFile(inPrivateFolder(path)));
        return screen.say(dim('The model sees the change with your next message.'));
      }
      const rows = (list: typeof files): [string, string][] => list.map((it) => [it.name, it.description]);
      screen.add(table('Instructions', rows(files)));
      if (saved.length > 0) screen.add(table('Memories', rows(saved)));
      screen.say(dim(`${saved.length > 0 ? '' : 'No memories yet. '}/memory NAME opens one in your editor.`));
    },
  },
  usage: {
    description: 'Show the cost, and where the tokens went',
    duringRun: true,
    async run({ ledger, screen, session }) {
      await ledger.update();
      screen.say(bold(`Thread ${session.threadId}`), ...(ledger.total.calls > 0 ? [] : [dim('  No model calls yet.')]));
      for (const { title, rows } of spending(ledger)) screen.add(table(title, rows));
    },
  },
};
