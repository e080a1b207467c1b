import type { RunShellLine } from '@bridle/conventions';
import { createAgent, type RunEvent, type RunOptions } from '@bridle/core';
import { inMode } from '../agent.ts';
import { allowances } from '../approvals/allowances.ts';
import type { Session } from '../session.ts';
import { field, outputText } from '../text/calls.ts';

/** How a front end shows and approves the commands that a prompt runs. */
export interface Watching extends Required<Pick<RunOptions, 'signal' | 'onPending'>> {
  onEvent(event: RunEvent): void;
  warn(message: string): void;
}

/**
 * Renders the prompt at `path` with the output of its shell lines. A scripted model makes the calls, on a thread that
 * is not kept, so each line meets the same gate, rules and sandbox as a command of the real model's.
 */
export async function runShellLines(
  session: Session,
  path: string,
  render: (run: RunShellLine) => Promise<string>,
  { signal, onPending, onEvent }: Watching,
): Promise<string> {
  const outputs = new Map<string, string>();
  await render((line) => {
    outputs.set(line, `[\`${line}\` did not run.]`);
    return '';
  });
  const { scriptedModel } = await import('@bridle/core/testing');
  const steps = [...outputs.keys()].map((command) => ({ calls: [{ toolName: 'shell', input: { command } }] }));
  const { workspace, permissions, skillAccess } = session.toolkit;
  const agent = createAgent({
    model: scriptedModel([...steps, 'Done.']),
    plugins: [workspace, permissions, allowances(session.allowed)],
    contextWindow: Number.MAX_SAFE_INTEGER,
  });
  const thread = (session.mode ? inMode(agent, session.mode) : agent).thread();
  skillAccess.grant(thread.id, path);

  let line = '';
  for await (const event of thread.run('Run these.', { signal, onPending, autonomy: session.effectiveAutonomy })) {
    if (event.type === 'tool-call') line = field(event.input, 'command') ?? '';
    if (event.type === 'tool-result') {
      const output = outputText(event.output).replace(/\s*\[exit code 0\]$/, '');
      outputs.set(line, event.status === 'denied' ? `[\`${line}\` did not run. ${output}]` : output);
    }
    if (event.type.startsWith('tool-')) onEvent(event);
  }
  await workspace.release(thread);
  signal.throwIfAborted();
  return render((line) => outputs.get(line) ?? '');
}
