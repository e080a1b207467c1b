import { type ScriptedModel, type ScriptedResponse, scriptedModel } from '@bridle/core/testing';
import { structuredPatch } from 'diff';
import type { FixedFile, Prepared } from './prepare.ts';

const MAX_STEPS = 100;
const TIMEOUT_SECONDS = 1200;

type Call = [toolName: string, input: object];
type Result = { ok: boolean; text: string };
/** Yields one step's calls, and is sent their results. */
type Script<Returned> = Generator<Call[], Returned, Result[]>;

/** A scripted model that works as a developer would, and knows the upstream fix. It stops at the first surprise. */
export function scriptedDeveloper(task: Prepared): ScriptedModel {
  const script = work(task);
  let answer: string | undefined;
  function respond({ prompt }: ScriptedModel['requests'][number]): ScriptedResponse {
    const parts = prompt.findLast((message) => message.role === 'tool')?.content ?? [];
    const results = parts.flatMap((part) =>
      part.type === 'tool-result' && 'value' in part.output
        ? { ok: part.output.type === 'text', text: String(part.output.value) }
        : [],
    );
    try {
      const next = answer === undefined ? script.next(results) : undefined;
      if (next && !next.done) return { calls: next.value.map(([toolName, input]) => ({ toolName, input })) };
      answer ??= next?.value;
    } catch (error) {
      answer = `I gave up. ${(error as Error).message}`;
    }
    return { text: answer };
  }
  return scriptedModel(Array(MAX_STEPS).fill(respond));
}

function* work({ fix, tests, install, test, lint }: Prepared): Script<string> {
  yield* all([
    ['list_dir', {}],
    ['shell', { command: 'git log --oneline | head -3 && git status --short' }],
  ]);
  yield* all([
    ['glob', { pattern: tests[0] }],
    ['grep', { pattern: 'test', glob: tests[0], ignore_case: true, files_only: true }],
  ]);
  yield* setUp(install);
  if ((yield [shell(test)])[0]?.ok) throw new Error('The tests pass before the fix.');
  yield* all(fix.filter(({ before }) => before !== undefined).map(({ path }) => ['read_file', { path }]));
  yield* all(fix.flatMap(callsFor));
  yield* all([shell(lint)]);
  yield* all([shell(test)]);
  yield* all([shell('git add -A && git commit -m "Make the new tests pass"')]);
  return 'The tests pass, and the fix is committed.';
}

function* all(calls: Call[]): Script<void> {
  const failed = (yield calls).find(({ ok }) => !ok);
  if (failed) throw new Error(`A call failed:\n${failed.text}`);
}

function shell(command: string, hosts?: string[]): Call {
  return ['shell', { command, timeout_seconds: TIMEOUT_SECONDS, hosts }];
}

/** Installs, and tries again with the hosts that a refusal names. The script knows no host of its own. */
function* setUp(command: string): Script<void> {
  for (let hosts: string[] | undefined; ; ) {
    const [{ ok, text } = { ok: false, text: '' }] = yield [shell(command, hosts)];
    if (ok) return;
    const named: string[] = JSON.parse(/hosts: (\[[^\]]*\])/.exec(text)?.[1] ?? '[]');
    if (named.every((host) => hosts?.includes(host))) throw new Error(`The install failed:\n${text}`);
    hosts = [...new Set([...(hosts ?? []), ...named])];
  }
}

/** One edit for each hunk, with as much context as makes it unique. */
function callsFor({ path, before, after }: FixedFile): Call[] {
  if (after === undefined) return [['shell', { command: `git rm -q '${path}'` }]];
  if (before === undefined) return [['write_file', { path, content: after }]];
  for (let context = 3; ; context *= 2) {
    const { hunks } = structuredPatch(path, path, before, after, '', '', { context });
    const [old, next] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
    const edits = hunks.map(({ oldStart, oldLines, newStart, newLines }) => ({
      old_string: old.slice(oldStart - 1, oldStart - 1 + oldLines).join(''),
      new_string: next.slice(newStart - 1, newStart - 1 + newLines).join(''),
    }));
    let text = before;
    const unique = edits.every(({ old_string, new_string }) => {
      const pieces = text.split(old_string);
      text = pieces.join(new_string);
      return pieces.length === 2;
    });
    if (unique) return edits.map((edit) => ['edit_file', { path, ...edit }]);
  }
}
