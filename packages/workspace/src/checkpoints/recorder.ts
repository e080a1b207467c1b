import { existsSync } from 'node:fs';
import { relative } from 'node:path/posix';
import type { Fingerprints, PluginContext, PluginEntry } from '@bridle/core';
import { contains } from '../boundary/paths.ts';
import { hostEnvironment } from '../host-environment.ts';
import type { Site } from '../site.ts';
import { type Checkpoint, decode } from './checkpoint.ts';
import { compare, type Found, type Tree, treeIn } from './compare.ts';
import { diff } from './diff.ts';
import { gitProgram } from './git.ts';
import { aliveUntil, startHeartbeat } from './heartbeat.ts';
import { latestOf, NO_PROGRESS, newVersions, type Progress, progressEntry, type Version } from './progress.ts';
import { Repository } from './repository.ts';
import { sweepIfDue } from './sweep.ts';
import { hiddenIn, take } from './take.ts';

/** A checkpoint that has left the cache is read from the store again. */
const CACHED_CHECKPOINTS = 16;

/** `named` reads only the files that calls named. `thorough` also finds changes of permissions. */
export type Depth = 'named' | 'all' | 'thorough';

interface Running {
  checkpoint: Progress['checkpoint'];
  signal: AbortSignal;
  stop(): void;
}

/** Takes each task's checkpoint, and compares the root with it while the task runs. */
export class Recorder {
  readonly #folder: string | undefined;
  readonly #loaded = new Map<string, Checkpoint>();
  readonly #beating = new Map<string, Running>();
  #sweeping: Promise<void> = Promise.resolve();
  #warned = false;

  constructor(folder: string | undefined) {
    this.#folder = folder;
  }

  /** Undefined where no checkpoint can be kept, so that the caller tracks files without one. */
  async begin(ctx: PluginContext, site: Site): Promise<PluginEntry | undefined> {
    const repository = this.#repositoryOf(site);
    if (!repository) return undefined;
    const taken = await take(repository, hiddenIn(site), ctx.abortSignal).catch((error) => {
      ctx.abortSignal.throwIfAborted();
      const message = `No checkpoint was taken, so diff() and restore() will not work: ${error.message}`;
      if (!this.#warned) ctx.emit({ type: 'warning', message });
      this.#warned = true;
    });
    if (!taken) return undefined;
    const { checkpoint, bytes, addedBytes } = taken;
    this.#remember(checkpoint);
    // No task waits for the clean-up, and one that fails is tried again within the hour.
    this.#sweeping = this.#sweeping.then(() => sweepIfDue(this.#folder as string, addedBytes)).catch(() => {});
    const named = { id: checkpoint.id, blob: await ctx.blobs.put(bytes) };
    this.keepAlive(ctx, site, named);
    return progressEntry({ checkpoint: named });
  }

  /** Marks the task as running, until its run ends. */
  keepAlive(ctx: PluginContext, site: Site, checkpoint: Progress['checkpoint']): void {
    const [key, repository, signal] = [keyOf(ctx), this.#repositoryOf(site), ctx.abortSignal];
    if (!repository || signal.aborted || this.#beating.has(key)) return;
    // One run can take up several tasks in turn.
    for (const other of this.#beating.values()) if (other.signal === signal) other.stop();
    const stopBeating = startHeartbeat(repository, ctx.task.id);
    const stop = (): void => {
      stopBeating();
      this.#beating.delete(key);
      signal.removeEventListener('abort', stop);
    };
    signal.addEventListener('abort', stop);
    this.#beating.set(key, { checkpoint, signal, stop });
  }

  endRun(ctx: PluginContext): void {
    this.#beating.get(keyOf(ctx))?.stop();
  }

  async checkpointOf(ctx: PluginContext, { checkpoint: named }: Progress): Promise<Checkpoint> {
    const cached = named && this.#loaded.get(named.id);
    if (cached) return this.#remember(cached);
    const bytes = named && (await ctx.blobs.get(named.blob));
    if (!bytes) throw new Error(`The store has lost the record of how the task found the workspace (${named?.blob}).`);
    return this.#remember(await decode(bytes));
  }

  /** The versions of files that `progress` does not have yet. */
  async scan(ctx: PluginContext, site: Site, progress: Progress, depth: Depth): Promise<Version[]> {
    const { root } = site;
    const found = await this.compare(ctx, site, progress, depth);
    const repository = this.#repositoryOf(site);
    // With no heartbeat of ours, the calls were made by a run that has since stopped.
    const stopped = repository && !this.#beating.has(keyOf(ctx));
    const until = stopped ? aliveUntil(repository, ctx.task.id) : Number.POSITIVE_INFINITY;
    return newVersions(progress, await this.checkpointOf(ctx, progress), found, { root, aliveUntil: until });
  }

  /** Someone else's versions of the files that a call is about to write, which no later scan could tell from its own. */
  async foreignBefore(ctx: PluginContext, site: Site, progress: Progress, paths: string[]): Promise<Version[]> {
    if (!progress.checkpoint || progress.background || progress.busySince !== undefined) return [];
    // An earlier call of this step may have written the file.
    const isFirst = (path: string): boolean => progress.named.indexOf(path) === progress.named.lastIndexOf(path);
    const named = paths.filter((path) => isFirst(path) && existsSync(path));
    if (named.length === 0) return [];
    const found = await this.compare(ctx, site, { ...progress, named }, 'named');
    const when = { root: site.root, aliveUntil: Number.POSITIVE_INFINITY };
    const versions = newVersions({ ...progress, named: [] }, await this.checkpointOf(ctx, progress), found, when);
    return versions.filter(([, , foreign]) => foreign);
  }

  async compare(ctx: PluginContext, site: Site, progress: Progress, depth: Depth): Promise<Map<string, Found>> {
    if (site.sandbox === 'remote') throw new Error('the task began on a local root, and goes on in an AI SDK sandbox');
    const named = progress.named.flatMap((path) => (contains(site.root, path) ? [relative(site.root, path)] : []));
    const repository = this.#repositoryOf(site);
    const tree = repository ? treeIn(repository, hiddenIn(site)) : treeWithoutGit(site);
    return compare(tree, await this.checkpointOf(ctx, progress), {
      known: latestOf(progress),
      only: depth === 'named' ? named : undefined,
      thorough: depth === 'thorough',
      signal: ctx.abortSignal,
    });
  }

  /** For a check, which cannot see the workspace's state: the files that differ from the checkpoint of a running task. */
  async differences(ctx: PluginContext, site: Site): Promise<Fingerprints | undefined> {
    const checkpoint = this.#beating.get(keyOf(ctx))?.checkpoint;
    if (!checkpoint) return undefined;
    const scans = [(ctx.task.changes ?? []).map(({ path }): Version => [path, null])];
    const progress = { ...NO_PROGRESS, checkpoint, scans };
    const { files } = await this.checkpointOf(ctx, progress);
    const found = [...(await this.compare(ctx, site, progress, 'all'))];
    const changed = found.filter(([path, { print }]) => print !== files.get(path));
    return Object.fromEntries(changed.map(([path, { print }]) => [path, print ?? 'deleted']));
  }

  /** The open task's diff, if this machine has its checkpoint. */
  async diff(ctx: PluginContext, site: Site, progress: Progress): Promise<string | undefined> {
    const repository = this.#repositoryOf(site);
    const checkpoint = progress.checkpoint && (await repository?.load(progress.checkpoint.id));
    if (!repository || !checkpoint) return undefined;
    return diff(repository, checkpoint, await this.compare(ctx, site, progress, 'all'), ctx.abortSignal);
  }

  /** Waits for a clean-up that has begun. */
  close(): Promise<void> {
    return this.#sweeping;
  }

  #repositoryOf(site: Site): Repository | undefined {
    const usable = this.#folder && site.sandbox !== 'remote' && gitProgram();
    return usable ? new Repository(this.#folder as string, site.root) : undefined;
  }

  #remember(checkpoint: Checkpoint): Checkpoint {
    this.#loaded.delete(checkpoint.id);
    this.#loaded.set(checkpoint.id, checkpoint);
    if (this.#loaded.size > CACHED_CHECKPOINTS) this.#loaded.delete(this.#loaded.keys().next().value as string);
    return checkpoint;
  }
}

function keyOf({ threadId, task }: PluginContext): string {
  return `${threadId} ${task.id}`;
}

/** For a task that began with a checkpoint and goes on in a process that keeps none. Any file may differ. */
function treeWithoutGit(site: Site): Tree {
  return {
    root: site.root,
    isHidden: hiddenIn(site),
    async suspects({ files }): Promise<string[]> {
      const paths = [...files.keys()];
      for await (const path of hostEnvironment(site, true).list()) paths.push(path);
      return paths;
    },
  };
}
