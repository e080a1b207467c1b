import { applyMode, type Mode } from '@bridle/conventions';
import { type Agent, checklist, subagents } from '@bridle/core';
import type { LanguageModel } from 'ai';
import { allowances } from './approvals/allowances.ts';
import type { Settings } from './setup/settings.ts';
import type { Toolkit } from './setup/toolkit.ts';
import { taskData } from './threads/task-data.ts';

export const INSTRUCTIONS = `You are Bridle, a coding agent that works in the user's project from their terminal.
Look at the code before you change it, follow its conventions, and change no more than the task needs.
Run what shows that a change works. Report what you did and saw, and say plainly what is not done.
If a call is denied, do not reach the same end by another route. Keep answers short; they are shown as Markdown.`;

/** The sub-agent that may write. It is no mode, so a project's mode of this name needs no trust, and takes its place. */
const WORKER: Mode = {
  name: 'worker',
  description: 'Carries out a self-contained task. May edit files and run commands.',
  instructions:
    'Another agent gave you this task. Do only that, then say which files you changed and how you checked them.',
};

/** The session picks the model itself, because a flag wins over a mode. */
export function inMode(agent: Agent, mode: Mode): Agent {
  return applyMode(agent, { ...mode, model: undefined });
}

interface Team {
  /** Each mode, with the agent on its model. */
  roles: { mode: Mode; agent: Agent }[];
  /** The main agent's mode. */
  mode?: Mode;
  judge?: LanguageModel;
  toolkit: Toolkit;
  /** The checks of a task that brings none of its own. They can change between tasks. */
  settings: Pick<Settings, 'checks' | 'protect'>;
  allowed: ReadonlySet<string>;
}

/** The main agent: `base` with the verdict, its sub-agents and what the user has allowed. */
export function leadAgent(base: Agent, { roles, mode, judge, toolkit, settings, allowed }: Team): Agent {
  // A mode's list of tools does not bind its sub-agents, so the worker would be a way round it.
  const worker = { mode: WORKER, agent: mode ? inMode(base, { ...mode, instructions: '' }) : base };
  const delegates = [worker, ...roles].map(
    ({ mode, agent }) => [mode.name, { description: mode.description, agent: inMode(agent, mode) }] as const,
  );
  const verdict = checklist({
    judge,
    acceptance: judge !== undefined,
    items: ({ data }) => {
      const { checks, protect } = taskData(data) ?? settings;
      return checks.map((command, index) => ({
        id: `check-${index + 1}`,
        description: `${command} passes`,
        check: toolkit.workspace.command(command, { protect }),
      }));
    },
  });
  const own = [verdict, subagents(Object.fromEntries(delegates)), allowances(allowed)];
  const main = base.with({ plugins: [...toolkit.plugins, ...own] });
  return mode ? inMode(main, mode) : main;
}
