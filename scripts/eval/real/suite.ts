import { join } from 'node:path';
import { type AgentOptions, type Answer, checklist, createAgent, type Pending } from '@bridle/core';
import type { Case, EvaluateOptions, Scorer, Trial, Variant } from '@bridle/evals';
import { type WorkspaceOptions, workspace } from '@bridle/workspace';
import { execa } from 'execa';
import { scriptedDeveloper } from './developer.ts';
import { isSource, type Prepared, readIfThere } from './prepare.ts';

const INSTRUCTIONS = 'You are a coding agent. Do the task with the tools, then say briefly what you did.';
const MAX_APPROVALS = 2;
const CHECK_TIMEOUT_MS = 1_200_000;

/** With no model in `options`, a scripted one applies the upstream fix, and is held to exactly that. */
export function realSuite(
  tasks: Prepared[],
  options: Partial<AgentOptions>,
  sandbox: WorkspaceOptions['sandbox'],
): Pick<EvaluateOptions, 'cases' | 'variants' | 'onPending'> {
  const variant: Variant = ({ case: { id }, dir, onEnd }) => {
    const task = tasks.find((each) => each.id === id) as Prepared;
    const ws = workspace({ root: dir, requests: 'ask', sandbox });
    onEnd(() => ws.close());
    const items = [
      { id: 'tests', description: `${task.test} passes`, check: ws.command(task.test, { protect: task.tests }) },
      { id: 'lint', description: `${task.lint} passes`, check: ws.command(task.lint) },
    ].map((item) => ({ ...item, timeoutMs: CHECK_TIMEOUT_MS }));
    const model = options.model ?? scriptedDeveloper(task);
    return createAgent({
      instructions: INSTRUCTIONS,
      autonomy: 'act',
      plugins: [ws, checklist({ items })],
      ...options,
      model,
    });
  };
  const scripted = !options.model;
  return {
    cases: tasks.map((task) => toCase(task, scripted)),
    variants: { [scripted ? 'scripted' : 'checklist on']: variant },
    onPending: grantHosts,
  };
}

/** One line for a trial, and the details of what it failed. */
export function describeTrial({ case: id, passed, status, scores, durationMs }: Trial): string {
  const approvals = scores.find(({ name }) => name === 'approvals')?.detail;
  const facts = [status, approvals, `${Math.round(durationMs / 1000)} s`].filter(Boolean).join(', ');
  const failures = scores.filter((score) => !score.passed).map(({ name, detail }) => `  ${name}: ${detail}`);
  return [`${passed ? 'pass' : 'FAIL'}  ${id}: ${facts}`, ...failures].join('\n');
}

/** Stands in for a user who lets a command download, and allows nothing else. */
function grantHosts({ effects }: Pending): Answer {
  // The first effect is the command itself.
  const approved = effects.length > 1 && effects.slice(1).every(({ kind }) => kind === 'network');
  return approved ? { approved } : { approved, reason: 'Only hosts are granted here, to a command with no redirect.' };
}

function toCase(task: Prepared, scripted: boolean): Case {
  const verified: Scorer = ({ result }) => ({ passed: result.verified === true, detail: result.text });
  const approvals: Scorer = ({ entries }) => {
    const count = entries.filter(({ type }) => type === 'pending').length;
    return { passed: !scripted || count <= MAX_APPROVALS, detail: `${count} approval${count === 1 ? '' : 's'}` };
  };
  const commit: Scorer = async ({ dir, result }) => {
    const git = async (...args: string[]): Promise<string[]> =>
      (await execa('git', args, { cwd: dir, lines: true })).stdout;
    const committed = await git('diff', '--name-only', '--no-renames', 'start', 'HEAD');
    const left = await git('status', '--porcelain', '--ignore-submodules');
    const onlyFix = scripted
      ? await isUpstreamFix(task, dir, committed)
      : committed.every((path) => isSource(task, path));
    const detail = [
      `Committed: ${committed.join(', ') || `nothing. ${result.verified ? result.text : ''}`}`,
      ...left,
    ].join('\n');
    return { passed: committed.length > 0 && onlyFix && left.length === 0, detail };
  };
  return {
    id: task.id,
    input: `The tests of the next release have been added, and some fail. Set the project up with \`${task.install}\`, fix its source without changing the tests, and commit the fix and nothing else.`,
    workspace: task.folder,
    scorers: { verified, commit, approvals },
  };
}

async function isUpstreamFix({ fix }: Prepared, dir: string, committed: string[]): Promise<boolean> {
  const same = await Promise.all(
    fix.map(async ({ path, after }) => committed.includes(path) && (await readIfThere(join(dir, path))) === after),
  );
  return committed.length === fix.length && same.every(Boolean);
}
