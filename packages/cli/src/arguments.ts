import { parseArgs } from 'node:util';
import type { Autonomy } from '@bridle/core';
import { messageOf, UsageError } from './exit.ts';

/** From the least that runs unasked to the most. */
export const AUTONOMIES = ['plan', 'ask', 'act'] as const;
export const SANDBOXES = ['auto', 'required', 'off'] as const;

export const HELP = `Usage: bridle [options]              work with the agent in this terminal
       bridle -p PROMPT [options]    do one task; piped input is added to it
       bridle threads [--json]       list this project's threads
       bridle export ID              print a thread's timeline as an HTML page
       bridle trust [--revoke]       let this project's settings take effect

Options:
  -p, --prompt PROMPT    the answer goes to stdout, and progress to stderr
      --model MODEL      PROVIDER/ID, where PROVIDER is anthropic, openai,
                         google, gateway or openai-compatible
      --base-url URL     where that provider's API is
      --autonomy LEVEL   plan only reads, ask (default) asks first, act does not
      --mode NAME        a role: reviewer, planner, researcher or your own
      --check COMMAND    must pass before the task counts as done (repeatable)
      --protect GLOB     files the task must not change to pass (repeatable)
      --judge MODEL      another model, which must accept the work too
      --continue         go on with this project's last thread
      --resume ID        go on with that thread
      --approve ID       allow a call that waits, and go on (repeatable)
      --deny ID          refuse one, and go on (repeatable)
      --reason TEXT      tell the model why, with --deny
      --json             print events as JSON Lines, ending with the result
      --stdin            wait for piped input, however slow it is
      --cwd DIR          the project's folder (default: the current one)
      --sandbox SETTING  auto (default), required or off
      --max-steps N      stop a task after N model calls (default: 500)
      --trust            trust this project's settings for this run only
  -h, --help             show this help
      --version          show the version

Exit codes: 0 completed, 1 failure, 2 wrong usage, 3 unverified,
            4 waiting for an approval, 5 a limit, 130 aborted

Example:
  bridle -p "fix the build" --autonomy act --check "npm test" && git commit -a`;

const text = { type: 'string' } as const;
const list = { type: 'string', multiple: true } as const;
const flag = { type: 'boolean' } as const;
export const OPTIONS = {
  prompt: { ...text, short: 'p' },
  model: text,
  'base-url': text,
  autonomy: text,
  mode: text,
  check: list,
  protect: list,
  judge: text,
  continue: flag,
  resume: text,
  approve: list,
  deny: list,
  reason: text,
  json: flag,
  stdin: flag,
  cwd: text,
  sandbox: text,
  'max-steps': text,
  trust: flag,
  revoke: flag,
  help: { ...flag, short: 'h' },
  version: flag,
} as const;

/** The flags that each subcommand takes. */
export const SUBCOMMANDS = { threads: ['cwd', 'json'], export: ['cwd'], trust: ['cwd', 'revoke'] };

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

export interface Arguments extends Flags {
  command?: keyof typeof SUBCOMMANDS;
  autonomy?: Autonomy;
  sandbox?: (typeof SANDBOXES)[number];
}

/** Reads and checks a command line. `export ID` gives its id as `resume`. */
export function parseArguments(argv: string[]): Arguments {
  const { values, positionals } = split(argv);
  if (values.help || positionals.join() === 'help') return { help: true };
  if (values.version) return { version: true };
  for (const [name, value] of Object.entries(values)) {
    // An unset shell variable in `--check "$CHECK"` must not become a check that always passes.
    const blank = [value].flat().some((item) => typeof item === 'string' && item.trim() === '');
    if (blank && name !== 'prompt') throw new UsageError(`--${name} is empty. Give it a value.`);
  }
  const args = {
    ...values,
    autonomy: oneOf('--autonomy', values.autonomy, AUTONOMIES),
    sandbox: oneOf('--sandbox', values.sandbox, SANDBOXES),
  };
  if (positionals.length > 0) return { ...args, ...subcommand(positionals, Object.keys(values)) };

  const answers = args.approve || args.deny;
  const mistakes: [unknown, string][] = [
    [args.continue && args.resume, 'Give either --continue or --resume ID, not both.'],
    [answers && !args.continue && !args.resume, '--approve and --deny need --resume ID or --continue.'],
    [answers && args.prompt !== undefined, 'A new prompt denies every call that waits. Leave out -p, or the answers.'],
    [args.approve?.some((id) => args.deny?.includes(id)), 'The same call is given to both --approve and --deny.'],
    [args.reason && !args.deny, '--reason goes with --deny.'],
    [args.revoke, '--revoke goes with "bridle trust".'],
    [args['max-steps'] && !/^[1-9]\d{0,8}$/.test(args['max-steps']), '--max-steps takes a whole number from 1 up.'],
  ];
  for (const [made, message] of mistakes) if (made) throw new UsageError(message);
  return args;
}

function split(argv: string[]): { values: Flags; positionals: string[] } {
  // A task can begin with a dash, as a list does. Its spaces tell it from an option.
  const at = argv.findIndex((word, index) => /^(-p|--prompt)$/.test(word) && /^-[^=\s]*\s/.test(argv[index + 1] ?? ''));
  const args = at < 0 ? argv : argv.toSpliced(at, 2, `--prompt=${argv[at + 1]}`);
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    const message = messageOf(error).replace(/\. To specify a positional.*/s, '');
    throw new UsageError(`${message}\nRun "bridle --help" for the options.`);
  }
}

function subcommand([name = '', ...rest]: string[], flags: string[]): Pick<Arguments, 'command' | 'resume'> {
  if (!Object.hasOwn(SUBCOMMANDS, name)) {
    throw new UsageError(`Unexpected argument "${name}". Give a task in quotes after -p: bridle -p "fix the build"`);
  }
  const command = name as keyof typeof SUBCOMMANDS;
  const stray = flags.find((given) => !SUBCOMMANDS[command].includes(given));
  if (stray) throw new UsageError(`--${stray} does not go with "bridle ${command}".`);
  if (command === 'export' && rest.length !== 1) {
    throw new UsageError('"bridle export" takes one thread id. "bridle threads" lists them.');
  }
  if (command !== 'export' && rest.length > 0) throw new UsageError(`Unexpected argument "${rest[0]}".`);
  return { command, resume: rest[0] };
}

export function oneOf<Value extends string>(
  name: string,
  value: string | undefined,
  allowed: readonly Value[],
): Value | undefined {
  if (value === undefined || allowed.includes(value as Value)) return value as Value | undefined;
  throw new UsageError(`${name} takes one of ${allowed.join(', ')}, not "${value}".`);
}
