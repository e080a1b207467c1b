import { basename, dirname, join, relative } from 'node:path/posix';
import { locate, realPath } from './boundary/paths.ts';
import type { CommandResult, Environment, FileInfo } from './environment.ts';
import { listFiles } from './files/listing.ts';
import { assertFile } from './files/load.ts';
import { secretsNamed } from './rules/folders.ts';
import { readScript } from './rules/script.ts';
import { Refusals } from './shell/notes.ts';
import { Output } from './shell/output.ts';
import { runCommand } from './shell/run.ts';
import type { Site } from './site.ts';

/** A site as the host's checks use it. */
export function hostEnvironment(site: Site, readOnly: boolean): Environment {
  const { machine, root } = site;
  return {
    root,
    async run(command, options): Promise<CommandResult> {
      const output = new Output();
      const refusals = new Refusals(site);
      // The command is the host's own, so it may read the `.env` files that it names.
      const revealed = await secretsNamed(site, [root], readScript(command));
      const launch = { ...options, readOnly, revealed, onRefusal: refusals.add };
      const ended = await runCommand(site, command, launch, (chunk) => output.add(chunk));
      return { ...ended, output: [output.text(), ...refusals.take(readOnly)].join('\n') };
    },
    async info(path, folders): Promise<FileInfo | undefined> {
      const folder = folders?.get(dirname(path)) ?? realPath(machine, root, dirname(path));
      folders?.set(dirname(path), folder);
      return machine.info(join(await folder, basename(path)));
    },
    async *read(path): AsyncIterable<Uint8Array> {
      const real = await locate(site, `./${path}`);
      const info = await machine.info(real);
      if (!info) throw new Error(`${path} does not exist.`);
      assertFile(info, path);
      yield* machine.read(real);
    },
    async *list({ under = '.', ignored } = {}): AsyncIterable<string> {
      const folder = join(root, under).replace(/(?<=.)\/$/, '');
      if ((await realPath(machine, root, under)) !== folder) return;
      if ((await machine.info(folder))?.type !== 'directory') return;
      for await (const path of listFiles(site, folder, { ignored })) yield relative(root, path);
    },
  };
}
