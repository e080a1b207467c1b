import { parseArgs } from 'node:util';
import type { Autonomy } from '@bridle/core';
import { messageOf, UsageError } from './exit.ts';

/** From the least that runs unasked to the most. */
export const AUTONOMIES = ['plan', 'ask', 'act'] as const;
export const SANDBOXES = ['auto', 'required', 'off'] as const;
/** `default` leaves it to the provider. */
export const REASONING = ['default', 'none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Reasoning = (typeof REASONING)[number];

const text = { type: 'string' } as const;
const list = { type: 'string', multiple: true } as const;
const flag = { type: 'boolean' } as const;
export const OPTIONS = {
  prompt: { ...text, short: 'p' },
  model: { ...text, short: 'm' },
  reasoning: text,
  image: list,
  'base-url': text,
  autonomy: text,
  mode: text,
  check: list,
  protect: list,
  judge: text,
  continue: { ...flag, short: 'c' },
  resume: text,
  approve: list,
  deny: list,
  reason: text,
  json: flag,
  stdin: flag,
  cwd: text,
  sandbox: text,
  'max-steps': text,
  'max-cost': text,
  trust: flag,
  revoke: flag,
  help: { ...flag, short: 'h' },
  version: flag,
} as const;

const AGENT_FLAGS = [
  'model',
  'base-url',
  'reasoning',
  'autonomy',
  'mode',
  'check',
  'protect',
  'judge',
  'sandbox',
  'max-steps',
  'max-cost',
  'trust',
];
/** The flags that each subcommand takes. */
export const SUBCOMMANDS = {
  threads: ['cwd', 'json'],
  export: ['cwd'],
  trust: ['cwd', 'revoke'],
  login: ['cwd', 'trust'],
  eval: [...AGENT_FLAGS, 'json'],
  acp: AGENT_FLAGS,
};
const OPERANDS: Partial<Record<keyof typeof SUBCOMMANDS, string>> = {
  export: 'one thread id. "bridle threads" lists them',
  login: 'the name of one MCP server',
  eval: 'one file of cases',
};

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

export interface Arguments extends Flags {
  command?: keyof typeof SUBCOMMANDS;
  /** What follows the subcommand. */
  operand?: string;
  /** A prompt given as plain arguments. Unlike `-p`, it leaves a terminal interactive. */
  opening?: string;
  reasoning?: Reasoning;
  autonomy?: Autonomy;
  sandbox?: (typeof SANDBOXES)[number];
}

/** Reads and checks a command line. */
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
    reasoning: oneOf('--reasoning', values.reasoning, REASONING),
  };
  if (args['max-steps'] && !/^[1-9]\d{0,8}$/.test(args['max-steps'])) {
    throw new UsageError('--max-steps takes a whole number from 1 up.');
  }
  if (args['max-cost'] && !(/^\d*\.?\d+$/.test(args['max-cost']) && Number(args['max-cost']) > 0)) {
    throw new UsageError('--max-cost takes US dollars above 0, such as 2.50');
  }
  if (Object.hasOwn(SUBCOMMANDS, positionals[0] ?? ''))
    return { ...args, ...subcommand(positionals, Object.keys(values)) };

  const opening = positionals.length > 0 ? positionals.join(' ') : undefined;
  const meant = opening && Object.keys(SUBCOMMANDS).find((name) => isSlipFor(name, opening));
  const answers = args.approve || args.deny;
  const mistakes: [unknown, string][] = [
    [meant, `Did you mean "bridle ${meant}"? To send "${opening}" as a task, give it after -p.`],
    [opening?.trim() === '', 'The prompt is empty.'],
    [opening && args.prompt !== undefined, `Unexpected argument "${positionals[0]}". Put the whole task in quotes.`],
    [args.continue && args.resume, 'Give either --continue or --resume ID, not both.'],
    [answers && !args.continue && !args.resume, '--approve and --deny need --resume ID or --continue.'],
    [
      answers && (args.prompt ?? opening) !== undefined,
      'A new prompt denies every call that waits. Leave out -p, or the answers.',
    ],
    [args.approve?.some((id) => args.deny?.includes(id)), 'The same call is given to both --approve and --deny.'],
    [args.reason && !args.deny, '--reason goes with --deny.'],
    [args.revoke, '--revoke goes with "bridle trust".'],
  ];
  for (const [made, message] of mistakes) if (made) throw new UsageError(message);
  return { ...args, opening };
}

/** "bridle thread" should not cost a model call. */
function isSlipFor(name: string, word: string): boolean {
  const sorted = (text: string): string => [...text].sort().join('');
  return [`${name}s`, name.slice(0, -1)].includes(word) || sorted(word) === sorted(name);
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

function subcommand([name, ...rest]: string[], given: string[]): Pick<Arguments, 'command' | 'operand'> {
  const command = name as keyof typeof SUBCOMMANDS;
  const operand = OPERANDS[command];
  const stray = given.find((flag) => !SUBCOMMANDS[command].includes(flag));
  if (stray) throw new UsageError(`--${stray} does not go with "bridle ${command}".`);
  if (operand && rest.length !== 1) throw new UsageError(`"bridle ${command}" takes ${operand}.`);
  if (!operand && rest.length > 0) throw new UsageError(`Unexpected argument "${rest[0]}".`);
  return { command, operand: rest[0] };
}

export function oneOf<Value extends string>(
  name: string,
  value: string | undefined,
  allowed: readonly Value[],
): Value | undefined {
  if (value === undefined || allowed.includes(value as Value)) return value as Value | undefined;
  throw new UsageError(`${name} takes one of ${allowed.join(', ')}, not "${value}".`);
}
