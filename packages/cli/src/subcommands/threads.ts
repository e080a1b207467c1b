import type { Arguments } from '../arguments.ts';
import { EXIT } from '../exit.ts';
import { projectRoot } from '../setup/folders.ts';
import { plain } from '../text/plain.ts';
import { describeThread, withArchive } from '../threads/archive.ts';
import { print } from './output.ts';

export function run({ cwd = '.', json }: Arguments): Promise<number> {
  const root = projectRoot(cwd);
  return withArchive(async (archive) => {
    const threads = await archive.list(root);
    if (threads.length === 0) process.stderr.write(`No threads in ${plain(root)} yet.\n`);
    for (const info of threads) {
      const { title, started, status } = describeThread(info);
      if (json) print(JSON.stringify({ id: info.id, createdAt: info.createdAt, status, title: info.metadata.title }));
      else print([info.id, started, status.padEnd(11), title].join('  '));
    }
    return EXIT.completed;
  });
}
