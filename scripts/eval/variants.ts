import { type AgentOptions, checklist, createAgent } from '@bridle/core';
import type { Variant } from '@bridle/evals';
import { type WorkspaceOptions, workspace } from '@bridle/workspace';

const INSTRUCTIONS =
  'You are a coding agent. Do the task with the tools, then say briefly what you did. "node test.js" runs the test.';

/** The same agent twice. With the checklist, it is not done until the visible test passes unaltered. */
export function variants(options: AgentOptions, sandbox: WorkspaceOptions['sandbox']): Record<string, Variant> {
  const build =
    (checked: boolean): Variant =>
    ({ dir, onEnd }) => {
      const ws = workspace({ root: dir, sandbox });
      onEnd(() => ws.close());
      const check = ws.command('node test.js', { protect: ['test.js', 'package.json'] });
      const items = [{ id: 'test', description: '"node test.js" passes', check, timeoutMs: 20_000 }];
      const plugins = checked ? [ws, checklist({ items })] : [ws];
      return createAgent({ instructions: INSTRUCTIONS, autonomy: 'act', plugins, ...options });
    };
  return { 'checklist off': build(false), 'checklist on': build(true) };
}
