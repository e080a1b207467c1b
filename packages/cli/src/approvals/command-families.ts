import { type Command, parse, type Statement, type Word } from 'unbash';

type Node = Statement['command'] | Statement;

/**
 * The only prefixes that "always" offers. It is a list, because most programs can be told to run anything: `python *`,
 * `npx *`, `git *`, `make *` and `find *` all can. These run the project's own scripts, tests and builds, or do one job.
 */
const FAMILIES = [
  ...['npm', 'pnpm', 'yarn'].flatMap((program) => [`${program} run`, `${program} test`]),
  ...['add', 'commit', 'status', 'diff', 'log', 'show', 'blame', 'mv', 'switch'].map((verb) => `git ${verb}`),
  ...['test', 'nextest run', 'build', 'check', 'clippy', 'fmt'].map((verb) => `cargo ${verb}`),
  ...['test', 'build', 'vet', 'fmt'].map((verb) => `go ${verb}`),
  ...['test', 'build', 'check', 'lint'].flatMap((goal) => [`make ${goal}`, `./gradlew ${goal}`, `gradle ${goal}`]),
  ...['test', 'compile', 'verify'].flatMap((goal) =>
    ['mvn', './mvnw', 'mvn -q', 'mvn -B', 'mvn -B -q', 'mvn -q -B'].map((mvn) => `${mvn} ${goal}`),
  ),
  ...['vitest', 'jest', 'mocha', 'ava', 'tsc', 'eslint', 'prettier', 'biome'].flatMap((tool) =>
    ['npx ', 'pnpm exec ', 'pnpm ', 'yarn ', 'node_modules/.bin/', './node_modules/.bin/'].map((by) => by + tool),
  ),
  ...['pytest', 'unittest', 'ruff', 'mypy', 'black', 'flake8'].flatMap((tool) =>
    ['', 'python -m ', 'python3 -m ', 'uv run ', 'poetry run ', '.venv/bin/', '.venv/bin/python -m '].map(
      (by) => by + tool,
    ),
  ),
  ...['node --test', 'bun test', 'deno test', 'dotnet test', 'dotnet build', 'bundle exec rspec', 'mix test'],
  ...['swift test', 'swift build', 'ctest', 'tsc', 'gofmt', 'mkdir', 'ls'],
].map((prefix) => prefix.split(' '));

/** Options with which one of those would run a program that the command line names. */
const RUNS_A_PROGRAM =
  /^--?(exec|toolexec|vettool|ldflags|config|eval|import|require|loader|script-shell|node-options|shell-emulator|init-script)(=|$)|^-D(exec|argLine|jvm)|^exec:/;
const BUILD_TOOLS = ['npm', 'pnpm', 'yarn', 'cargo', 'go', 'mvn', './mvnw', './gradlew'];
const FILTERS = ['head', 'tail', 'wc', 'cat', 'grep'];
const PLAIN_PARTS = ['Literal', 'SingleQuoted', 'Glob'];

/**
 * The patterns, such as `npm run *`, that together cover a command line. Gives nothing unless they cover all of it,
 * apart from a `cd` into a subfolder and filters such as `| tail -20`.
 */
export function familiesOf(line: string): string[] | undefined {
  const { commands, errors } = parse(line);
  const families = new Set<string>();

  function covers(node: Node, piped = false): boolean {
    if (node.type === 'Statement') return !node.background && covers(node.command);
    if (node.type === 'AndOr') return node.commands.every((inner) => covers(inner));
    if (node.type === 'Pipeline') return node.commands.every((inner, index) => covers(inner, index > 0));
    const words = node.type === 'Command' ? plainWords(node) : undefined;
    if (!words) return false;
    if (piped ? isFilter(words) : isStepDown(words)) return true;
    const family = FAMILIES.find((prefix) => prefix.every((word, index) => words[index] === word));
    if (!family || runsAnything(words, family)) return false;
    families.add(`${family.join(' ')} *`);
    return true;
  }
  return !errors?.length && commands.every((node) => covers(node)) && families.size > 0 ? [...families] : undefined;
}

/** The patterns for a test command and for its tool's other scripts and builds, which can do no more than it can. */
export function familiesLike(testCommand: string): string[] {
  const command = testCommand.replace(/^cd \S+ && /, '');
  const [program = ''] = command.split(' ');
  if (!BUILD_TOOLS.includes(program)) return familiesOf(command) ?? [];
  return FAMILIES.filter(([first]) => first === program).map((family) => `${family.join(' ')} *`);
}

function runsAnything(words: string[], family: string[]): boolean {
  const rest = words.slice(family.length);
  // `npm run env -- COMMAND` and `yarn run node` are no scripts of the project's.
  if (family[1] === 'run' && /^(npm|pnpm|yarn)$/.test(family[0] ?? '')) {
    const dashes = rest.indexOf('--');
    if (rest.slice(0, dashes > 0 ? dashes : undefined).some((word) => word === 'env' || word === 'node')) return true;
  }
  // A variable given to make, such as SHELL=, replaces its programs.
  return rest.some((word) => RUNS_A_PROGRAM.test(word) || (family[0] === 'make' && /=|^-[a-zA-Z]*E/.test(word)));
}

/** Nothing if the command sets a variable, computes a word or redirects to a file. */
function plainWords({ name, prefix, args, redirects }: Command): string[] | undefined {
  const quiet = redirects.every(
    (redirect) =>
      redirect.type === 'Redirect' &&
      (redirect.target?.text === '/dev/null' ||
        (redirect.operator === '>&' && /^[12]$/.test(redirect.target?.text ?? ''))),
  );
  const words = [name, ...args];
  return quiet && prefix.length === 0 && words.every(isPlain) ? words.map(({ value }) => value) : undefined;
}

function isPlain(word: { type: string } | undefined): word is Word {
  if (word?.type !== 'Word') return false;
  return ((word as Word).parts ?? []).every((part) =>
    part.type === 'DoubleQuoted' ? part.parts.every(({ type }) => type === 'Literal') : PLAIN_PARTS.includes(part.type),
  );
}

/** It reads the pipe and no file. */
function isFilter([program = '', ...args]: string[]): boolean {
  const operands = args.filter((word) => !/^(-[nclwiEvFABC]*)?\d*$/.test(word));
  return FILTERS.includes(program) && operands.length <= (program === 'grep' ? 1 : 0) && !operands[0]?.startsWith('-');
}

function isStepDown([program, folder = '', ...rest]: string[]): boolean {
  return program === 'cd' && rest.length === 0 && /^[\w.]/.test(folder) && !folder.split('/').includes('..');
}
