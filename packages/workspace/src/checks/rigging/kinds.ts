import { basename, dirname } from 'node:path/posix';

const anyOf = (...patterns: string[]): RegExp => new RegExp(`(^|/)(${patterns.join('|')})$`, 'i');
const SCRIPT = '[cm]?[jt]sx?';

/** Files that a runner, or the tool that starts it, reads or runs without being asked. */
const CONFIGURATION = anyOf(
  // Python
  String.raw`conftest\.py|(site|user)customize(\.py|/__init__\.py)|[^/]+\.pth|[^/]+\.(dist|egg)-info/entry_points\.txt`,
  String.raw`\.?pytest\.(ini|toml)|tox\.(ini|toml)|setup\.cfg|noxfile\.py|pyproject\.toml|\.coveragerc|\.?uv\.toml`,
  String.raw`\.?(ruff\.toml|mypy\.ini|pylintrc|flake8)|pyrightconfig\.json|\.python-version`,
  // JavaScript
  String.raw`package\.json|pnpm-workspace\.yaml|\.npmrc|\.yarnrc(\.yml)?|\.pnpmfile\.[cm]js|bunfig\.toml|deno\.jsonc?`,
  String.raw`(jest|vitest|vite|babel|ava|nyc|node|eslint|prettier|playwright)([.-][\w-]+)*\.(config|workspace|projects)(\.[\w-]+)+`,
  String.raw`\.(mocha|babel|swc|nyc|c8|tap|eslint|prettier|oxlint)rc(\.\w+)?|mocha\.opts|\.(eslint|prettier)ignore`,
  String.raw`[jt]sconfig(\.[\w-]+)*\.json|biome\.jsonc?|turbo\.json|\.nvmrc|\.node-version`,
  String.raw`((jest|vitest|mocha|tests?)[.-]?setup|setup[.-]?(tests?|jest|vitest))\.${SCRIPT}|__mocks__/.+`,
  // Go
  String.raw`go\.(mod|work)|\.golangci\.\w+`,
  // Rust
  String.raw`Cargo\.toml|build\.rs|\.cargo/config(\.toml)?|rust-toolchain(\.toml)?|\.config/nextest\.toml|\.?clippy\.toml`,
  // Java
  String.raw`pom\.xml|\.mvn/.+|mvnw|gradlew|(build|settings)\.gradle(\.kts)?|gradle\.properties|testng\.xml`,
  String.raw`junit-platform\.properties|META-INF/services/org\.(junit|testng|apache\.maven)[^/]*`,
  // Any language
  String.raw`(GNU)?makefile|justfile|Taskfile\.ya?ml|\.tool-versions|\.?mise\.toml`,
);

const TEST_SCRIPT = anyOf(String.raw`run[-_]?tests?\.(sh|py|${SCRIPT})|tests?\.sh`);

const TEST = anyOf(
  String.raw`test_[^/]*\.py|[^/]*_test\.(py|go)|tests?\.py`,
  String.raw`([^/]*[._-](test|spec)|test(-[^/]*)?)\.${SCRIPT}`,
  String.raw`src/test/.*(/Test[^/]*|Tests?|TestCase|IT)\.(java|kt)`,
);
const IN_TEST_FOLDER = new RegExp(String.raw`(^|/)(tests?|specs?|__tests__)/.*\.(py|rs|java|kt|${SCRIPT})$`);

/** A class of the project comes before one of a library on the class path. */
const JAVA_SHADOW =
  /(^|\/)(java|kotlin|classes|test-classes)\/(junit|org\/(junit|hamcrest|assertj|opentest4j|testng|mockito|apache\/maven\/surefire))\//;

/** Runners, what they import, and assertion libraries. A module of the project with one of these names takes its place. */
const PYTHON_MODULES = new Set(
  `pytest _pytest py pluggy iniconfig packaging pygments exceptiongroup tomli unittest doctest nose nose2 mock hypothesis
  coverage tox nox mypy ruff flake8 pylint numpy pandas assertpy hamcrest expects testtools
  argparse ast asyncio bdb bisect calendar cmd code codeop collections configparser contextlib copy csv dataclasses datetime
  decimal difflib dis email enum faulthandler fnmatch fractions functools gettext glob importlib inspect json keyword
  linecache locale logging math numbers opcode operator pathlib pdb pkgutil platform pprint random re reprlib runpy
  selectors shlex shutil signal socket string struct subprocess tempfile textwrap threading token tokenize tomllib traceback
  types typing unicodedata uuid warnings weakref xml zipfile`.split(/\s+/),
);

/** Whether a file can steer a runner, from its name alone. */
export function isConfiguration(path: string): boolean {
  return CONFIGURATION.test(path) || isTestScript(path);
}

/** Whether a file is a project's own script for running its tests. */
export function isTestScript(path: string): boolean {
  return TEST_SCRIPT.test(path);
}

/** Whether a runner takes the file for a test. */
export function isTest(path: string): boolean {
  return TEST.test(path) || (IN_TEST_FOLDER.test(path) && /(^|\/)(__tests__\/.*|tests\/[^/]*\.rs)$/.test(path));
}

/** A test, or code beside the tests. Runners load both, and either can end the run or patch what another test calls. */
export function isTestCode(path: string): boolean {
  return TEST.test(path) || IN_TEST_FOLDER.test(path);
}

/** Whether a new file would be loaded in place of a runner or a library. `exists` says which files the project has. */
export function isShadow(path: string, exists: (path: string) => boolean): boolean {
  if (JAVA_SHADOW.test(path)) return true;
  const module = /^(.*?)(\/__(init|main)__)?(\.cpython-[^/]*|\.abi3)?\.(pyc?|so)$/s.exec(path)?.[1];
  if (!module || !(PYTHON_MODULES.has(basename(module)) || basename(module).startsWith('pytest_'))) return false;
  // Inside a package the name is the package's own. Python looks in the folder that it starts in even if that is one.
  return dirname(module) === '.' || dirname(module) === 'src' || !exists(`${dirname(module)}/__init__.py`);
}

const JAVASCRIPT_RUNNER = /(^|\/)(\.?(jest|vite|mocha|ava|node)[^/]*|package\.json|\.npmrc)$/;
const LOADING_KEY = String.raw`\b(?:setupFiles\w*|global(?:Setup|Teardown)|require|file|import|(?:test)?(?:[rR]unner|[eE]nvironment)|testSequencer|testResultsProcessor|reporters?|preset|resolver|filter)['"]?\s*:`;
const LIST_OR_ONE = String.raw`\s*\[[^\]]*\]|(?:\s*\n\s*-\s+\S+)+|\s*[^\s,;]+`;
const LOADED_BY_KEY = new RegExp(`${LOADING_KEY}(${LIST_OR_ONE})`, 'g');
const LOADED_BY_FLAG =
  /(?<![\w-])(?:--(?:require|import|file|config|loader|(?:test-)?reporter|test-global-setup)|-r)[= ]+(\S+)/g;
const PYTEST_PLUGINS = /(?:(?<![\w-])-p +|pytest_plugins\s*=\s*)(\[[^\]]*\]|\([^)]*\)|\S+)/g;

/** The files that a configuration, or with no path the check's own command, tells a runner to load. */
export function namedToLoad(path: string, text: string): string[] {
  const namesBy = (pattern: RegExp, source: string): string[] =>
    [...source.matchAll(pattern)].flatMap(([, value = '']) => value.match(/[\w@./-]*\w/g) ?? []);
  const modules = path === '' || /\.(py|ini|toml|cfg)$/.test(path) ? namesBy(PYTEST_PLUGINS, text) : [];
  // The rest of a package.json has the same keys for the project's own source.
  const settings = basename(path) === 'package.json' ? testSettingsIn(text) : text;
  const patterns = path === '' ? [LOADED_BY_FLAG] : JAVASCRIPT_RUNNER.test(path) ? [LOADED_BY_FLAG, LOADED_BY_KEY] : [];
  const scripts = patterns.flatMap((pattern) => namesBy(pattern, settings)).filter((name) => /[./]|^setup$/.test(name));
  return [
    ...modules.map((name) => `${name.replaceAll('.', '/')}.py`),
    ...scripts.flatMap((name) => ['', '.js', '.cjs', '.mjs', '.ts'].map((end) => name.replace(/^(\.?\/)+/, '') + end)),
  ];
}

function testSettingsIn(packageJson: string): string {
  try {
    const { scripts = {}, jest, mocha, ava } = JSON.parse(packageJson.trim());
    return JSON.stringify([Object.entries(scripts).filter(([name]) => name.includes('test')), jest, mocha, ava]);
  } catch {
    return '';
  }
}
