import type { Pending, Run, RunEvent, RunResult } from '@bridle/core';
import type { Arguments } from '../arguments.ts';
import { EXIT, isModelFailure, UsageError } from '../exit.ts';
import { Session } from '../session.ts';
import { readProject } from '../setup/project.ts';
import { isTrusted } from '../setup/trust.ts';
import { approvalLines, callTitle } from '../text/calls.ts';
import { resultLine, warningLine } from '../text/outcome.ts';
import { plain, shellWord } from '../text/plain.ts';
import { Archive } from '../threads/archive.ts';
import { lastTaskData } from '../threads/task-data.ts';
import { openInputs, progressPrinter } from './progress.ts';
import { readPiped } from './stdin.ts';

/** The flags that the command for going on has to repeat. The task itself holds its checks. */
const REPEATED = ['model', 'base-url', 'autonomy', 'mode', 'judge', 'sandbox', 'max-steps', 'trust', 'json'] as const;

function tell(line: string): void {
  process.stderr.write(`${line}\n`);
}

function warn(message: string): void {
  tell(warningLine(message));
}

/** One run with nobody to ask. Gives the exit code. */
export async function runHeadless(args: Arguments, program: string): Promise<number> {
  const archive = new Archive();
  let session: Session | undefined;
  try {
    const { root, threadId } = await archive.locate(args);
    const project = await readProject(root, warn);
    const piped = args.approve || args.deny ? '' : await readPiped(args.stdin ?? false, warn);
    const input = [args.prompt ?? '', piped].filter((text) => text.trim()).join('\n\n');
    if (!input && (!threadId || args.prompt !== undefined)) {
      throw new UsageError('There is no task. Give one with -p "...", pipe one in, or start bridle in a terminal.');
    }
    const trusted = args.trust || isTrusted(root, project.requests);
    if (!trusted) {
      const names = project.requests.map((request) => request.split(':')[0]).join(', ');
      warn(`This project is not trusted, so Bridle ignores: ${names}. Run "${program} trust", or add --trust.`);
    }
    session = await Session.open(archive, project.sources(trusted), args, threadId);
    const progress = progressPrinter(tell, threadId ? await openInputs(session.thread) : new Map());
    if (!input) await prepareResume(session, args);
    const { status, verified } = await drive(session, input, args, program, progress);
    // A script that counts on the project's checks must not go on because trust is missing, or lapsed with a pull.
    if (status === 'completed' && !verified && project.expectsVerdict) {
      warn("Unverified: this task ran without the project's checks. Trust the project first, or give --check.");
      return EXIT.unverified;
    }
    return EXIT[status];
  } finally {
    await session?.toolkit.close();
    await archive.store.close();
  }
}

async function prepareResume({ thread, settings }: Session, args: Arguments): Promise<void> {
  const held = await lastTaskData(thread);
  const added = [
    ...(args.check ?? []).filter(
      (command) => !held?.checks.includes(command.trim()) && !held?.checks.includes(command),
    ),
    ...(args.protect ?? []).filter((glob) => !held?.protect.includes(glob)),
    ...(args.judge && !held?.choices.judge && !settings.judge ? [args.judge] : []),
  ];
  if (added.length > 0) {
    throw new UsageError(`A task keeps the checks that it began with. To add "${added[0]}", begin a new one with -p.`);
  }
  const { approve = [], deny = [], reason } = args;
  const { status, runnable, pending } = await thread.inspect();
  if (!runnable && (status === 'completed' || status === 'unverified')) {
    // The files may have changed since, so the old verdict must not pass for a new one.
    if (args.check || args.judge) {
      throw new UsageError('This task has ended, so nothing would be checked. Begin a new one with -p.');
    }
    warn('This task had already ended. What follows is its result from then.');
  }
  const known = new Set(pending.map(({ id }) => id));
  for await (const entry of thread.entries()) if (entry.type === 'answer') known.add(entry.pendingId);
  const unknown = [...approve, ...deny].find((id) => !known.has(id));
  if (unknown)
    throw new UsageError(`No call waits under ${unknown}. "--resume ${thread.id}" alone lists those that do.`);
  for (const id of approve) await thread.answer(id, { approved: true });
  for (const id of deny) await thread.answer(id, { approved: false, reason });
}

async function drive(
  session: Session,
  input: string,
  args: Arguments,
  program: string,
  progress: (event: RunEvent) => void,
): Promise<RunResult> {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => (stop.signal.aborted ? process.exit(EXIT.aborted) : stop.abort()));
  }
  // Nobody is reading the events any more.
  if (args.json) process.stdout.once('error', () => stop.abort());

  const { signal } = stop;
  // Without the flag, a task goes on with the autonomy that it had.
  const autonomy = args.autonomy && session.effectiveAutonomy;
  const run: Run = input ? session.run(input, { signal }) : session.resume({ signal, autonomy });
  try {
    for await (const event of run) {
      if (args.json) process.stdout.write(`${JSON.stringify(event)}\n`);
      else progress(event);
    }
  } catch (error) {
    if (isModelFailure(error)) tellHowToGoOn({ threadId: run.threadId, pending: [] }, args, program);
    throw error;
  }
  const result = await run;

  if (!args.json) {
    const answered = result.text && (result.status === 'completed' || result.status === 'unverified');
    if (answered) process.stdout.write(`${(process.stdout.isTTY ? plain(result.text) : result.text).trimEnd()}\n`);
    tell(resultLine(result));
  }
  if (result.status === 'waiting' || result.status === 'limit') tellHowToGoOn(result, args, program);
  return result;
}

function tellHowToGoOn(
  { threadId, pending }: Pick<RunResult, 'threadId' | 'pending'>,
  args: Arguments,
  program: string,
): void {
  const flags = REPEATED.flatMap((name) => {
    const value = args[name];
    return value === undefined ? [] : value === true ? [`--${name}`] : [`--${name}`, String(value)];
  });
  const command = (answer: string, calls: Pending[]): string => {
    const words = ['--resume', threadId, ...calls.flatMap(({ id }) => [answer, id]), ...flags];
    return plain(`  ${program} ${words.map(shellWord).join(' ')}`);
  };
  for (const call of pending) {
    tell(`\n${callTitle(call)} needs approval (${plain(call.id)}):`);
    for (const line of approvalLines(call)) tell(`  │ ${line}`);
  }
  if (pending.length === 0) tell(`To go on:\n${command('', [])}`);
  else {
    tell(`\nTo approve and go on:\n${command('--approve', pending)}`);
    tell(`To deny and go on (add --reason TEXT to say why):\n${command('--deny', pending)}`);
  }
}
