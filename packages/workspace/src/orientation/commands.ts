/** A project's top folder: the names in it, and the text of one, or '' if it cannot be read. */
export interface Top {
  has(...names: string[]): boolean;
  read(name: string): Promise<string>;
}

/** The names that projects give to what tests and checks them. */
const TASKS = ['test', 'lint', 'check', 'typecheck'];
const MAX_COMMANDS = 10;

const sources: ((top: Top) => string[] | Promise<string[]>)[] = [
  node,
  (top) => targets(top, 'make', ['Makefile', 'makefile', 'GNUmakefile']),
  (top) => targets(top, 'just', ['justfile', 'Justfile']),
  python,
  ({ has }) =>
    has('go.mod', 'go.work')
      ? ['go test ./...', has('.golangci.yml', '.golangci.yaml') ? 'golangci-lint run' : 'go vet ./...']
      : [],
  ({ has }) => (has('Cargo.toml') ? ['cargo test', 'cargo clippy'] : []),
  ({ has }) => (has('pom.xml') ? [`${has('mvnw') ? './mvnw' : 'mvn'} test`] : []),
  ({ has }) =>
    has('build.gradle', 'build.gradle.kts')
      ? ['test', 'check'].map((task) => `${has('gradlew') ? './gradlew' : 'gradle'} ${task}`)
      : [],
  ({ has }) => [
    ...(has('.rspec') ? ['bundle exec rspec'] : []),
    ...(has('.rubocop.yml') ? ['bundle exec rubocop'] : []),
  ],
];

/** The commands that test and lint a project, going by its manifests. Nothing is run, and none of their text is quoted. */
export async function projectCommands(top: Top): Promise<string[]> {
  return (await Promise.all(sources.map((source) => source(top)))).flat().slice(0, MAX_COMMANDS);
}

async function node({ has, read }: Top): Promise<string[]> {
  let manifest: { scripts?: Record<string, unknown>; packageManager?: unknown };
  try {
    manifest = Object(JSON.parse(await read('package.json')));
  } catch {
    return [];
  }
  const locks = { pnpm: ['pnpm-lock.yaml'], yarn: ['yarn.lock'], bun: ['bun.lock', 'bun.lockb'] };
  const locked = Object.entries(locks).find(([, names]) => has(...names))?.[0];
  const manager = /^(npm|pnpm|yarn|bun)@/.exec(String(manifest.packageManager))?.[1] ?? locked ?? 'npm';
  const scripts = Object.entries(manifest.scripts ?? {}).filter(
    ([, line]) => !String(line).includes('no test specified'),
  );
  const names = scripts.map(([name]) => name);
  return TASKS.flatMap((task) =>
    names.includes(task) ? task : names.filter((name) => new RegExp(`^${task}:[\\w:-]{1,30}$`).test(name)).slice(0, 2),
  ).map(
    // `bun test` is bun's own runner, not the script.
    (name) => (name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`),
  );
}

async function targets({ has, read }: Top, program: string, names: string[]): Promise<string[]> {
  const text = await read(names.find((name) => has(name)) ?? '');
  return TASKS.filter((task) => new RegExp(`^${task}(?: [^:=\\n]*)?:(?!=)`, 'm').test(text)).map(
    (task) => `${program} ${task}`,
  );
}

async function python({ has, read }: Top): Promise<string[]> {
  const names = ['pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini', 'requirements.txt', 'requirements-dev.txt'];
  // A comment may name a tool that the project does not use.
  const text = (await Promise.all(names.map(read))).join('\n').replace(/#.*/g, '');
  const runner = has('uv.lock') ? 'uv run ' : has('poetry.lock') ? 'poetry run ' : '';
  const uses = (name: string, ...files: string[]): boolean => has(...files) || new RegExp(`\\b${name}\\b`).test(text);
  // It also runs tests that were written for unittest.
  const guess = has('pyproject.toml', 'setup.py', 'setup.cfg') && 'pytest';
  const commands = [
    uses('pytest', 'pytest.ini', 'conftest.py') ? 'pytest' : has('tox.ini') ? 'tox' : guess,
    uses('ruff', 'ruff.toml', '.ruff.toml') ? 'ruff check' : uses('flake8', '.flake8') && 'flake8',
    uses('mypy', 'mypy.ini') && 'mypy .',
  ];
  return commands.flatMap((command) => (command ? runner + command : []));
}
