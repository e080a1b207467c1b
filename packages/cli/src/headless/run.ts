import type { Answer, Input, Pending, Run, RunEvent, RunResult } from '@bridle/core';
import { Transcript } from 'bridle-internal';
import type { Arguments } from '../arguments.ts';
import { EXIT, isModelFailure, messageOf, UsageError } from '../exit.ts';
import { joinInputs, listPrompts, parseSlash } from '../prompts/prompts.ts';
import { Session } from '../session.ts';
import { readImages } from '../setup/images.ts';
import { readProject } from '../setup/project.ts';
import { unattendedSources } from '../setup/unattended.ts';
import { approvalLines, callTitle } from '../text/calls.ts';
import { resultLine, warningLine } from '../text/outcome.ts';
import { plain, shellWord } from '../text/plain.ts';
import { Archive } from '../threads/archive.ts';
import { lastTaskData } from '../threads/task-data.ts';
import { openInputs, progressPrinter } from './progress.ts';
import { readPiped } from './stdin.ts';

type Progress = (event: RunEvent) => void;
type Task = { input: Input; title: string };

/** The flags that the command for going on has to repeat. The task itself holds its checks. */
const REPEATED = [
  'model',
  'base-url',
  'reasoning',
  'autonomy',
  'mode',
  'judge',
  'sandbox',
  'max-steps',
  'max-cost',
  'trust',
  'json',
] as const;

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
    const images = readImages(args.image);
    const piped = args.approve || args.deny ? '' : await readPiped(args.stdin ?? false, warn);
    const prompt = args.prompt ?? args.opening;
    const title = [prompt ?? '', piped].filter((text) => text.trim()).join('\n\n');
    if (!title && (!threadId || prompt !== undefined || images.length > 0)) {
      throw new UsageError('There is no task. Give one with -p "...", pipe one in, or start bridle in a terminal.');
    }
    const sources = unattendedSources(project, { trust: args.trust, program, warn });
    session = await Session.open(archive, sources, args, threadId);
    for (const { name } of session.toolkit.mcp.status().filter(({ needsSignIn }) => needsSignIn)) {
      warn(`The MCP server ${name} needs you to sign in: ${program} login ${shellWord(name)}`);
    }
    const progress = progressPrinter(tell, threadId ? await openInputs(session.thread) : new Map());
    if (!title) await prepareResume(session, args);
    const stop = stopOnSignals(args);
    let task: Task | undefined;
    try {
      if (title)
        task = { title, input: joinInputs([await expand(session, prompt ?? '', stop, progress), piped, ...images]) };
    } catch (error) {
      if (stop.aborted) return EXIT.aborted;
      throw error;
    }
    const { status, verified } = await drive(session, task, args, { program, progress, signal: stop });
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

function stopOnSignals({ json }: Arguments): AbortSignal {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => (stop.signal.aborted ? process.exit(EXIT.aborted) : stop.abort()));
  }
  // Nobody is reading the events any more.
  if (json) process.stdout.once('error', () => stop.abort());
  return stop.signal;
}

/** A prompt that names a command, a skill or an MCP prompt becomes what that gives. Any other is sent as it is. */
async function expand(session: Session, text: string, signal: AbortSignal, onEvent: Progress): Promise<Input> {
  const called = parseSlash(text.trim());
  const prompt = called && (await listPrompts(session)).get(called.name);
  if (!called || !prompt) return text;
  const onPending = (): Answer => ({ approved: false, reason: 'It needs approval, and there is nobody to ask.' });
  try {
    return await prompt.build(called.args, { signal, onEvent, warn, onPending });
  } catch (error) {
    throw (error as { code?: string }).code === 'invalid-input' ? new UsageError(messageOf(error)) : error;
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
  const { status, runnable, pending } = await thread.inspect({ messages: false });
  if (!runnable && (status === 'completed' || status === 'unverified')) {
    // The files may have changed since, so the old verdict must not pass for a new one.
    if (args.check || args.judge) {
      throw new UsageError('This task has ended, so nothing would be checked. Begin a new one with -p.');
    }
    warn('This task had already ended. What follows is its result from then.');
  }
  const known = new Set(pending.map(({ id }) => id));
  for (const [id, { answer }] of (await Transcript.read(thread)).questions) if (answer) known.add(id);
  const unknown = [...approve, ...deny].find((id) => !known.has(id));
  if (unknown)
    throw new UsageError(`No call waits under ${unknown}. "--resume ${thread.id}" alone lists those that do.`);
  for (const id of approve) await thread.answer(id, { approved: true });
  for (const id of deny) await thread.answer(id, { approved: false, reason });
}

async function drive(
  session: Session,
  task: Task | undefined,
  args: Arguments,
  { program, progress, signal }: { program: string; progress: Progress; signal: AbortSignal },
): Promise<RunResult> {
  // Without the flag, a task goes on with the autonomy that it had.
  const autonomy = args.autonomy && session.effectiveAutonomy;
  const run: Run = task ? session.run(task.input, { signal }, task.title) : session.resume({ signal, autonomy });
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
