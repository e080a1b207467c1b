import { serveAcp } from '@bridle/acp';
import type { Arguments } from '../arguments.ts';
import { EXIT } from '../exit.ts';
import { Session } from '../session.ts';
import { projectRoot } from '../setup/folders.ts';
import { readProject } from '../setup/project.ts';
import { unattendedSources } from '../setup/unattended.ts';
import { withArchive } from '../threads/archive.ts';
import { warn } from './output.ts';

/** Stdout belongs to the protocol. Editors show stderr in a log. */
export function run(args: Arguments, program: string): Promise<number> {
  return withArchive(async (archive) => {
    const sessions: Session[] = [];
    // Ending the input is how an editor leaves, and it aborts the runs in good order.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.once(signal, () => process.stdin.push(null));
    try {
      await serveAcp({
        async agent({ cwd }) {
          const project = await readProject(projectRoot(cwd), warn);
          const session = await Session.open(
            archive,
            unattendedSources(project, { trust: args.trust, program, warn }),
            args,
          );
          sessions.push(session);
          return session.agent.with({ autonomy: session.effectiveAutonomy });
        },
      });
      return EXIT.completed;
    } finally {
      await Promise.all(sessions.map(({ toolkit }) => toolkit.close()));
    }
  });
}
