import type { Input } from '@bridle/core';
import type { Session } from '../session.ts';
import { runShellLines, type Watching } from './shell-lines.ts';

/** What `/NAME` sends to the model: a command, a skill or an MCP server's prompt. */
export interface Prompt {
  description: string;
  argumentHint?: string;
  /** Present if building it runs nothing, so that it can steer a run. */
  text?(args: string): string;
  build(args: string, watching: Watching): Input | Promise<Input>;
}

const INIT = `Write an AGENTS.md for this project, or improve the one that it has. Agents read it before every task.
First read the README, the manifests, the CI set-up, and any instructions for other agents.
Give the exact commands to build, lint and test, a single test too, then the layout and the conventions that one file would not reveal.
Leave out general advice and whatever you did not confirm. Stay under 60 lines.`;

/** Splits `/NAME ARGUMENTS`. "/usr/bin is missing" is a message. */
export function parseSlash(text: string): { name: string; args: string } | undefined {
  const [, name, args = ''] = /^\/([^\s/]+)(?:\s+(.*))?$/s.exec(text) ?? [];
  return name === undefined ? undefined : { name, args };
}

/** By name. A file wins over a server's prompt, and both over Bridle's own. */
export async function listPrompts(session: Session): Promise<Map<string, Prompt>> {
  const init = (args: string): string => `${INIT}\n\n${args}`.trim();
  const prompts = new Map<string, Prompt>([
    ['init', { description: 'Write an AGENTS.md for this project', build: init }],
  ]);
  for (const { name, description, argumentHint, expand } of await session.toolkit.mcp.prompts()) {
    prompts.set(name, { description, argumentHint, build: (args, { signal }) => expand(args, { signal }) });
  }
  for (const command of Object.values(session.sources.commands)) {
    const { name, description, argumentHint, expand, shellLines, render } = command;
    prompts.set(name, {
      description,
      argumentHint,
      text: shellLines ? undefined : expand,
      build(args, watching) {
        if (render) return runShellLines(session, command.path, (run) => render(args, run), watching);
        if (shellLines) watching.warn(`The shell lines of /${name} did not run, because the project is not trusted.`);
        return expand(args);
      },
    });
  }
  return prompts;
}

/** One message. It stays text unless a piece has a file. */
export function joinInputs(pieces: Input[]): Input {
  const given = pieces.filter((piece) => typeof piece !== 'string' || piece.trim());
  if (given.every((piece) => typeof piece === 'string')) return given.join('\n\n');
  return given.flatMap((piece) => (typeof piece === 'string' ? [{ type: 'text' as const, text: piece }] : piece));
}
