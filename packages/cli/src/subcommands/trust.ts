import { projectFolders } from '@bridle/conventions';
import type { Arguments } from '../arguments.ts';
import { EXIT } from '../exit.ts';
import { inHome, projectRoot } from '../setup/folders.ts';
import { readProject } from '../setup/project.ts';
import { grantTrust, requestLines, revokeTrust } from '../setup/trust.ts';
import { plain } from '../text/plain.ts';
import { print, warn } from './output.ts';

export async function run({ cwd = '.', revoke }: Arguments): Promise<number> {
  const root = projectRoot(cwd);
  if (revoke) {
    for (const folder of [...(await projectFolders(root)), ...inHome('.claude')]) revokeTrust(folder);
    print(`${plain(root)} is no longer trusted.`);
    return EXIT.completed;
  }
  const { requests } = await readProject(root, warn);
  // What the folder asked for before and no longer does is not kept.
  grantTrust([{ folder: root, lines: [] }, ...requests]);
  const lines = requestLines(requests, root);
  print(plain(lines.length > 0 ? `Trusted in ${root}:\n  ${lines.join('\n  ')}` : `Nothing in ${root} needs trust.`));
  return EXIT.completed;
}
