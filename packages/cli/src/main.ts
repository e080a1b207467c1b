import { parseArguments } from './arguments.ts';
import { EXIT, messageOf, UsageError } from './exit.ts';
import { HELP } from './help.ts';
import { plain } from './text/plain.ts';

const SUBCOMMANDS = {
  threads: () => import('./subcommands/threads.ts'),
  export: () => import('./subcommands/export.ts'),
  trust: () => import('./subcommands/trust.ts'),
  login: () => import('./subcommands/login.ts'),
  eval: () => import('./subcommands/eval.ts'),
  acp: () => import('./subcommands/acp.ts'),
};

/** Runs one command line and ends the process. `program` is how the user starts it, for the commands that it prints. */
export async function main(argv: string[], program: string): Promise<never> {
  const streams = [process.stdout, process.stderr];
  let unwritten: Error | undefined;
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough is no failure. A full disk is.
    if (error.code !== 'EPIPE') unwritten ??= error;
  });
  const flush = (): Promise<unknown> =>
    Promise.all(streams.map((stream) => new Promise((done) => stream.write('', () => setImmediate(done)))));

  let code: number;
  try {
    code = await dispatch(argv, program);
    await flush();
    if (unwritten) throw new Error(`Could not write the output: ${unwritten.message}`);
  } catch (error) {
    process.stderr.write(`bridle: ${plain(messageOf(error))}\n`);
    code = error instanceof UsageError ? EXIT.usage : EXIT.failed;
    if (argv.includes('--json')) {
      const name = error instanceof UsageError ? 'usage' : ((error as { code?: string }).code ?? 'internal');
      const { threadId } = error as { threadId?: string };
      process.stdout.write(`${JSON.stringify({ type: 'error', code: name, message: messageOf(error), threadId })}\n`);
    }
    await flush();
  }
  // An aborted tool may still hold the event loop.
  process.exit(code);
}

// Everything past the arguments is imported on demand, so that --help costs little more than starting Node.
async function dispatch(argv: string[], program: string): Promise<number> {
  const args = parseArguments(argv);
  if (args.help || args.version) {
    const text = args.help ? HELP : (await import('../package.json', { with: { type: 'json' } })).default.version;
    process.stdout.write(`${text}\n`);
    return EXIT.completed;
  }
  if (args.command) return (await SUBCOMMANDS[args.command]()).run(args, program);

  const scripted = args.prompt !== undefined || args.json || args.stdin || args.approve || args.deny;
  if (scripted || !process.stdin.isTTY || !process.stdout.isTTY) {
    return (await import('./headless/run.ts')).runHeadless(args, program);
  }
  return (await import('./interactive/start.ts')).runInteractive(args, program);
}
