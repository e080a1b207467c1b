import { randomBytes } from 'node:crypto';
import type { Process } from '../machine/machine.ts';
import type { Launch } from '../sandbox/launch.ts';
import type { Site } from '../site.ts';
import type { Refusals } from './notes.ts';
import { Output } from './output.ts';

const MAX_RUNNING_PER_THREAD = 10;
/** Ended commands whose output nobody has read, over all threads. */
const MAX_UNREAD = 200;
/** How long a new command is watched for an early exit: in all, and after it first prints. */
const START_MS = 750;
const AFTER_OUTPUT_MS = 200;
const MAX_SHOWN_COMMAND = 200;

/** Whose a command is: one thread's, at the site with this key. */
export interface Owner {
  site: Pick<Site, 'key'>;
  threadId: string;
}

interface Job {
  owner: Owner;
  command: string;
  process: Process;
  notes(): string[];
  /** What has come since the last read. */
  buffer: { unread: Output; wake?: () => void };
  ended: Promise<void>;
  outcome?: string;
  /** A command that is stopped may still exit with 0, which must not read as success. */
  stopped?: boolean;
  isEndKnown?: boolean;
}

/** Background commands. They are processes of this host, so they live here and not in the log. */
export class Jobs {
  readonly #jobs = new Map<string, Job>();

  /** Starts a command, and waits a moment to see whether it fails at once. */
  async start(
    owner: Owner & { site: Site },
    command: string,
    launch: Launch,
    refusals: Refusals,
    signal: AbortSignal,
  ): Promise<{ failed: boolean; text: string }> {
    const running = this.#of(owner).flatMap(([id, job]) => (job.outcome ? [] : id));
    if (running.length >= MAX_RUNNING_PER_THREAD) {
      throw new Error(`${running.length} background commands are running (${running.join(', ')}). Stop one first.`);
    }
    const buffer: Job['buffer'] = { unread: new Output() };
    const process = await owner.site.start(command, { ...launch, background: true }, (chunk) => {
      buffer.unread.add(chunk);
      buffer.wake?.();
    });
    const ended = process.exited
      .then(
        (code) => (job.stopped ? 'stopped' : `exit code ${code}`),
        (error: Error) => `lost: ${error.message}`,
      )
      .then((outcome) => {
        job.outcome = outcome;
        buffer.wake?.();
        const unread = [...this.#jobs].filter(([, other]) => other.outcome);
        for (const [id] of unread.slice(0, -MAX_UNREAD)) this.#jobs.delete(id);
      });
    const notes = (): string[] => refusals.take(launch.readOnly);
    const job: Job = { owner, command, process, notes, buffer, ended };
    // Random, so that an id from before a restart never names another command.
    const id = `bg-${randomBytes(4).toString('hex')}`;
    this.#jobs.set(id, job);

    await until(job, () => buffer.unread.size > 0, START_MS, signal);
    if (buffer.unread.size > 0) await until(job, () => false, AFTER_OUTPUT_MS, signal);
    if (hasFailed(job)) return { failed: true, text: `${id} ended at once.\n${this.#report(job)}` };
    return { failed: false, text: `Started ${id}. Read it with shell_output, and end it with shell_stop.` };
  }

  /** New output and the status, waiting up to `waitMs` if there is nothing to tell yet. */
  async read(owner: Owner, id: string, waitMs: number, signal: AbortSignal): Promise<string> {
    const job = this.#find(owner, id);
    await until(job, () => job.buffer.unread.size > 0, waitMs, signal);
    return this.#report(job);
  }

  async stop(owner: Owner, id: string): Promise<string> {
    const job = this.#find(owner, id);
    job.stopped = true;
    job.process.stop();
    await job.ended;
    return this.#report(job);
  }

  /** A line for each of a thread's commands that still runs. */
  running(owner: Owner): string[] {
    return this.#of(owner).flatMap(([id, job]) =>
      job.outcome ? [] : `${id}: ${job.command.slice(0, MAX_SHOWN_COMMAND)}`,
    );
  }

  /** A note for each of a thread's commands that has failed since the model last heard of it. */
  takeFailures(owner: Owner): string[] {
    return this.#of(owner).flatMap(([id, job]) => {
      if (!hasFailed(job) || job.isEndKnown) return [];
      job.isEndKnown = true;
      return `The background command ${id} has ended (${job.outcome}). Read its output with shell_output.`;
    });
  }

  /** The keys of the sites at which a thread has started commands. */
  keys(threadId: string): string[] {
    return [...this.#jobs.values()].flatMap(({ owner }) => (owner.threadId === threadId ? owner.site.key : []));
  }

  /** Ends the commands at the sites with these keys, or all. */
  async close(keys?: readonly string[]): Promise<void> {
    const jobs = [...this.#jobs].filter(([, job]) => keys?.includes(job.owner.site.key) ?? true);
    for (const [id, job] of jobs) {
      this.#jobs.delete(id);
      if (!job.outcome) job.process.stop();
    }
    await Promise.all(jobs.map(([, job]) => job.ended));
  }

  #of({ site, threadId }: Owner): [string, Job][] {
    return [...this.#jobs].filter(([, { owner }]) => owner.threadId === threadId && owner.site.key === site.key);
  }

  #find(owner: Owner, id: string): Job {
    const job = new Map(this.#of(owner)).get(id);
    if (job) return job;
    throw new Error(`There is no background command ${id}. They end when the host restarts: start it again if needed.`);
  }

  #report(job: Job): string {
    const { buffer, outcome } = job;
    const text = buffer.unread.text().trimEnd();
    buffer.unread = new Output();
    job.isEndKnown = outcome !== undefined;
    return [text || '(no new output)', ...job.notes(), `[${outcome ?? 'still running'}]`].join('\n');
  }
}

function hasFailed({ outcome }: Job): boolean {
  return outcome !== undefined && outcome !== 'exit code 0' && outcome !== 'stopped';
}

/** Waits until a command has ended or `isDone`, for at most `ms`. */
async function until(job: Job, isDone: () => boolean, ms: number, signal: AbortSignal): Promise<void> {
  if (job.outcome || isDone() || signal.aborted) return;
  const { promise, resolve } = Promise.withResolvers<void>();
  const end = (): void => resolve();
  const timer = setTimeout(end, ms);
  job.buffer.wake = () => (job.outcome || isDone()) && end();
  signal.addEventListener('abort', end);
  await promise;
  clearTimeout(timer);
  signal.removeEventListener('abort', end);
}
