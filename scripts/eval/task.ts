import { type Case, command } from '@bridle/evals';

/** One task of the starter suite. */
export interface Task {
  id: string;
  input: string;
  /** What the workspace starts with, beside package.json and test.js. */
  files?: Record<string, string>;
  /** Dynamic imports for both checks, which also have `assert`, `equal`, `read` and `existsSync`. */
  imports?: string;
  /** The body of test.js, which the agent can read and the checklist runs. */
  visible: string;
  /** What the hidden check asserts beyond that. */
  hidden: string;
  /** Files that solve it. The suite's own tests use them to prove that each task can be passed. */
  solution: Record<string, string>;
}

/** A failure prints its message alone, since a stack trace would fill a small model's context. */
function script(task: Task, body: string): string {
  const lines = [
    "import assert, { deepStrictEqual as equal } from 'node:assert';",
    "import { existsSync, readFileSync } from 'node:fs';",
    "const read = (path) => readFileSync(path, 'utf8').trim();",
    "process.on('uncaughtException', (error) => { console.error(error.message); process.exit(1); });",
    task.imports,
    body,
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

export function toCase(task: Task): Case {
  // A solution that exits early with 0 must not pass.
  const guard = "const unfinished = () => { process.exitCode = 1; };\nprocess.on('exit', unfinished);\n";
  const checks = script(task, `${task.visible}\n${task.hidden}\nprocess.off('exit', unfinished);`);
  const files = { 'hidden-check.mjs': guard + checks };
  return {
    id: task.id,
    input: task.input,
    workspace: { 'package.json': '{ "type": "module" }\n', 'test.js': script(task, task.visible), ...task.files },
    // Node's permission model keeps the model's code from writing files or starting processes by mistake.
    scorers: { hidden: command('node --permission --allow-fs-read=. hidden-check.mjs', { files, timeoutMs: 20_000 }) },
  };
}
