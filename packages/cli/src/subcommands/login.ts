import type { Arguments } from '../arguments.ts';
import { EXIT, UsageError } from '../exit.ts';
import { projectRoot } from '../setup/folders.ts';
import { readProject } from '../setup/project.ts';
import { connectServers, signIn } from '../setup/servers.ts';
import { unattendedSources } from '../setup/unattended.ts';
import { plain } from '../text/plain.ts';
import { print, warn } from './output.ts';

export async function run({ operand: name = '', cwd = '.', trust }: Arguments, program: string): Promise<number> {
  const { servers } = unattendedSources(await readProject(projectRoot(cwd), warn), { trust, program, warn });
  const remote = Object.entries(servers).filter(([, server]) => 'url' in server);
  const wanted = remote.filter(([known]) => known === name);
  if (wanted.length === 0) {
    const known =
      remote.length > 0 ? `Choose one of ${remote.map(([known]) => known).join(', ')}.` : 'Add it to .mcp.json.';
    throw new UsageError(`There is no MCP server "${name}" with a URL. ${known}`);
  }
  const connected = await connectServers(Object.fromEntries(wanted));
  try {
    await signIn(connected, name, (url) => print(`Sign in to ${plain(name)} at:\n${plain(url)}`));
    print(`Signed in to ${plain(name)}.`);
    return EXIT.completed;
  } finally {
    await connected.close();
  }
}
