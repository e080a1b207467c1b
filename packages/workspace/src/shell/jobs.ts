import { randomBytes } from 'node:crypto';
import type { Process } from '../machine/machine.ts';
import type { Site } from '../site.ts';
import { Output } from './output.ts';

const MAX_RUNNING_PER_THREAD = 10;
/** Ended commands whose output nobody has read, over all threads. */
const MAX_UNREAD = 200;

interface Job {
  thread: string;
  process: Process;
  /** What has come since the last read. */
  buffer: { unread: Output; wake?: () => void };
  ended: Promise<void>;
  outcome?: string;
  /** A command that is stopped may still exit with 0, which must not read as success. */
  stopped?: boolean;
}

/** Background commands. They are processes of this host, so they live here and not in the log. */
export class Jobs {
  readonly #jobs = new Map<string, Job>();

  async start(thread: string, site: Site, command: string, readOnly: boolean): Promise<string> {
    const running = [...this.#jobs].filter(([, job]) => job.thread === thread && !job.outcome).map(([id]) => id);
    if (running.length >= MAX_RUNNING_PER_THREAD) {
      throw new Error(`${running.length} background commands are running (${running.join(', ')}). Stop one first.`);
    }
    const buffer: Job['buffer'] = { unread: new Output() };
    const process = await site.start(command, { readOnly, background: true }, (chunk) => {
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
    const job: Job = { thread, process, buffer, ended };
    // Random, so that an id from before a restart never names another command.
    const id = `bg-${randomBytes(4).toString('hex')}`;
    this.#jobs.set(id, job);
    return id;
  }

  /** New output and the status, waiting up to `waitMs` if there is nothing to tell yet. */
  async read(thread: string, id: string, waitMs: number, signal: AbortSignal): Promise<string> {
    const job = this.#find(thread, id);
    if (!job.outcome && job.buffer.unread.size === 0 && !signal.aborted) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const wake = (): void => resolve();
      const timer = setTimeout(wake, waitMs);
      job.buffer.wake = wake;
      signal.addEventListener('abort', wake);
      await promise;
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
    }
    return this.#report(job);
  }

  async stop(thread: string, id: string): Promise<string> {
    const job = this.#find(thread, id);
    job.stopped = true;
    job.process.stop();
    await job.ended;
    return this.#report(job);
  }

  async close(): Promise<void> {
    const jobs = [...this.#jobs.values()];
    this.#jobs.clear();
    for (const job of jobs) if (!job.outcome) job.process.stop();
    await Promise.all(jobs.map((job) => job.ended));
  }

  #find(thread: string, id: string): Job {
    const job = this.#jobs.get(id);
    if (job?.thread === thread) return job;
    throw new Error(`There is no background command ${id}. They end when the host restarts: start it again if needed.`);
  }

  #report({ buffer, outcome }: Job): string {
    const text = buffer.unread.text().trimEnd();
    buffer.unread = new Output();
    return `${text || '(no new output)'}\n[${outcome ?? 'still running'}]`;
  }
}
