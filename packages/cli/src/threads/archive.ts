import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Agent, createAgent, type ThreadInfo } from '@bridle/core';
import { sqliteStore } from '@bridle/sqlite';
import type { Arguments } from '../arguments.ts';
import { UsageError } from '../exit.ts';
import { inPrivateFolder, readSmallFile } from '../setup/files.ts';
import { DATA_FOLDER, projectData, projectRoot } from '../setup/folders.ts';
import { oneLine } from '../text/plain.ts';

const LISTED = 100;

/** Every project's threads, in one SQLite file. */
export class Archive {
  readonly store = sqliteStore(inPrivateFolder(join(DATA_FOLDER, 'threads', 'threads.db')));
  /** For reading only: it never runs, so its model is never looked up. */
  readonly reader: Agent = createAgent({ model: 'none/none', store: this.store });

  async list(root: string, limit = LISTED): Promise<ThreadInfo[]> {
    return (await this.reader.threads({ metadata: { project: root }, limit })).threads;
  }

  /** The project and the thread that the flags name. A thread is only ever continued in its own project. */
  async locate(args: Arguments): Promise<{ root: string; threadId?: string }> {
    if (args.resume) {
      const project = (await this.get(args.resume)).metadata.project;
      const root = projectRoot(typeof project === 'string' ? project : (args.cwd ?? '.'));
      if (args.cwd && projectRoot(args.cwd) !== root) {
        throw new UsageError(`Thread ${args.resume} belongs to ${root}. Leave out --cwd to go on there.`);
      }
      return { root, threadId: args.resume };
    }
    const root = projectRoot(args.cwd ?? '.');
    if (!args.continue) return { root };
    const used = readSmallFile(lastUsedFile(root));
    const last = (used && (await this.store.get(used))) || (await this.list(root, 1))[0];
    if (!last) throw new UsageError(`There is no thread to continue in ${root}. Leave out --continue to start one.`);
    return { root, threadId: last.id };
  }

  async get(id: string): Promise<ThreadInfo> {
    const info = await this.store.get(id);
    if (!info) throw new UsageError(`There is no thread ${id}. "bridle threads" lists this project's.`);
    return info;
  }
}

export async function withArchive<Value>(work: (archive: Archive) => Promise<Value>): Promise<Value> {
  const archive = new Archive();
  try {
    return await work(archive);
  } finally {
    await archive.store.close();
  }
}

export function markLastUsed(root: string, threadId: string): void {
  writeFileSync(inPrivateFolder(lastUsedFile(root)), threadId);
}

function lastUsedFile(root: string): string {
  return join(projectData(root), 'last-thread');
}

export function describeThread(info: ThreadInfo): { title: string; started: string; status: string } {
  return {
    title: oneLine(String(info.metadata.title ?? '')),
    started: new Date(info.createdAt).toLocaleString('sv').slice(0, 16),
    status: info.status === 'running' && !info.claimed ? 'interrupted' : info.status,
  };
}
