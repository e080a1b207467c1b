import type { Arguments } from './arguments.ts';
import { EXIT, UsageError } from './exit.ts';
import { projectRoot } from './setup/folders.ts';
import { grantTrust, revokeTrust } from './setup/trust.ts';
import { warningLine } from './text/outcome.ts';
import { plain } from './text/plain.ts';
import { Archive, describeThread } from './threads/archive.ts';

function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

async function withArchive(work: (archive: Archive) => Promise<void>): Promise<number> {
  const archive = new Archive();
  try {
    await work(archive);
    return EXIT.completed;
  } finally {
    await archive.store.close();
  }
}

export function threadsCommand({ cwd = '.', json }: Arguments): Promise<number> {
  const root = projectRoot(cwd);
  return withArchive(async (archive) => {
    const threads = await archive.list(root);
    if (threads.length === 0) process.stderr.write(`No threads in ${plain(root)} yet.\n`);
    for (const info of threads) {
      const { title, started, status } = describeThread(info);
      if (json) print(JSON.stringify({ id: info.id, createdAt: info.createdAt, status, title: info.metadata.title }));
      else print([info.id, started, status.padEnd(11), title].join('  '));
    }
  });
}

export function exportCommand({ resume: id = '' }: Arguments): Promise<number> {
  return withArchive(async (archive) => {
    await archive.get(id);
    if (process.stdout.isTTY) throw new UsageError(`Send the page to a file: bridle export ${id} > thread.html`);
    const { threadToHtml } = await import('@bridle/evals');
    process.stdout.write(await threadToHtml(archive.reader, id));
  });
}

export async function trustCommand({ cwd = '.', revoke }: Arguments): Promise<number> {
  const root = projectRoot(cwd);
  if (revoke) {
    revokeTrust(root);
    print(`${plain(root)} is no longer trusted.`);
    return EXIT.completed;
  }
  const { readProject } = await import('./setup/project.ts');
  const { requests } = await readProject(root, (message) => process.stderr.write(`${warningLine(message)}\n`));
  grantTrust(root, requests);
  print(
    plain(requests.length > 0 ? `Trusted in ${root}:\n  ${requests.join('\n  ')}` : `Nothing in ${root} needs trust.`),
  );
  return EXIT.completed;
}
