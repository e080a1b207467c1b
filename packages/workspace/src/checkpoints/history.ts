import { BridleError, type FileChange, type Thread } from '@bridle/core';
import type { Site, Sites } from '../site.ts';
import type { Checkpoint } from './checkpoint.ts';
import { compare, treeIn } from './compare.ts';
import { diff } from './diff.ts';
import { gitProgram } from './git.ts';
import { aliveUntil, isAlive } from './heartbeat.ts';
import { isUnscanned, latestOf, NO_PROGRESS, newVersions, type Progress, reduceProgress } from './progress.ts';
import { Repository } from './repository.ts';
import { restore, type Work } from './restore.ts';
import { hiddenIn } from './take.ts';

/** Says which task `ws.diff()` and `ws.restore()` start from. */
export interface CheckpointOptions {
  /** A task's id, such as `result.taskId`. Default: the thread's latest task, even if it was rewound. */
  task?: string;
}

interface Logged {
  id: string;
  startedAt: number;
  progress: Progress;
  /** A task that made no call needs no checkpoint. */
  called?: boolean;
}

interface Opened {
  site: Site;
  repository: Repository;
  running: boolean;
  tasks: (Logged & { checkpoint: Checkpoint })[];
}

/** Reads a thread's tasks from its log and their checkpoints from the folder, so it works in any process on this machine. */
export class History {
  readonly #sites: Pick<Sites, 'of'>;
  readonly #folder: string | undefined;
  readonly #settle: (site: Site) => Promise<void>;

  /** `settle` puts back the files that a check had set aside when its process died. */
  constructor(sites: Pick<Sites, 'of'>, folder: string | undefined, settle: (site: Site) => Promise<void>) {
    this.#settle = settle;
    this.#sites = sites;
    this.#folder = folder;
  }

  async diff(thread: Thread, options?: CheckpointOptions): Promise<string> {
    const { site, repository, tasks } = await this.#open('diff', thread, options);
    const checkpoint = tasks[0]?.checkpoint;
    if (!checkpoint) return '';
    const known = latestOf({ scans: tasks[0]?.progress.scans ?? [] });
    const found = await compare(treeIn(repository, hiddenIn(site)), checkpoint, { known, thorough: true });
    return diff(repository, checkpoint, found);
  }

  async restore(thread: Thread, options?: CheckpointOptions): Promise<FileChange[]> {
    const { site, repository, running, tasks } = await this.#open('restore', thread, options);
    const last = tasks.at(-1);
    if (running) {
      const message = 'Nothing was restored, because the thread is running. Abort the run or wait for it.';
      throw new BridleError('thread-busy', message, { threadId: thread.id });
    }
    const works: Work[] = tasks.map((task) => ({ ...task, versions: task.progress.scans.flat() }));
    if (last && isUnscanned(last.progress)) {
      const { id, checkpoint, progress } = last;
      const scope = { known: latestOf(progress), thorough: true };
      const found = await compare(treeIn(repository, hiddenIn(site)), checkpoint, scope);
      const when = { root: site.root, aliveUntil: aliveUntil(repository, id) };
      works.splice(-1, 1, {
        ...last,
        versions: [...progress.scans, newVersions(progress, checkpoint, found, when)].flat(),
      });
    }
    return restore(repository, hiddenIn(site), works);
  }

  async #open(caller: string, thread: Thread, options: CheckpointOptions = {}): Promise<Opened> {
    const refuse = (code: 'invalid-option' | 'invalid-input', problem: string): never => {
      throw new BridleError(code, `${caller}() ${problem}.`, { threadId: thread?.id });
    };
    if (typeof thread?.entries !== 'function') refuse('invalid-input', 'needs a thread, such as agent.thread(id)');
    if (typeof options !== 'object' || Object.keys(options ?? {}).some((name) => name !== 'task')) {
      refuse('invalid-option', `takes only { task }, not ${JSON.stringify(options)}`);
    }
    if (!this.#folder) return refuse('invalid-option', 'needs checkpoints, which this workspace has turned off');
    if (!gitProgram()) refuse('invalid-option', 'needs git, which is not on PATH');

    const { metadata, claimed } = await thread.inspect({ messages: false });
    const site = await this.#sites.of({ threadId: thread.id, rootThreadId: thread.id, metadata, emit: () => {} });
    if (site.sandbox === 'remote') refuse('invalid-option', 'needs checkpoints, and an AI SDK sandbox has none');
    const all = await tasksOf(thread);
    const first = all.findIndex(({ id }) => id === (options?.task ?? all.at(-1)?.id));
    if (first < 0) refuse('invalid-input', `found no task ${options?.task ?? 'at all'} in thread ${thread.id}`);

    const repository = new Repository(this.#folder, site.root);
    const tasks: Opened['tasks'] = [];
    for (const task of all.slice(first, caller === 'diff' ? first + 1 : undefined)) {
      const id = task.progress.checkpoint?.id;
      const checkpoint = id && (await repository.load(id));
      if (checkpoint) tasks.push({ ...task, checkpoint });
      else if (id || task.called) {
        const why = id ? 'it was cleaned up, or taken with another root, folder or machine' : 'none was taken';
        refuse('invalid-input', `found no checkpoint of task ${task.id} for ${site.root}: ${why}`);
      }
    }
    // A process that died still holds its claim until the lease lapses.
    const running = claimed && (await isAlive(repository, all.at(-1)?.id ?? ''));
    if (!running) await this.#settle(site);
    return { site, repository, running, tasks };
  }
}

async function tasksOf(thread: Thread): Promise<Logged[]> {
  const tasks: Logged[] = [];
  for await (const entry of thread.entries()) {
    if (entry.type === 'task') tasks.push({ id: entry.id, startedAt: entry.at, progress: NO_PROGRESS });
    const task = tasks.at(-1);
    if (!task || (entry.type === 'plugin' && entry.plugin !== 'workspace')) continue;
    task.progress = reduceProgress(task.progress, entry);
    task.called ||= entry.type === 'call-start';
  }
  return tasks;
}
