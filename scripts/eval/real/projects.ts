import type { Ecosystem } from './fetch.ts';

/** One task: the source of the release `from`, with the tests of the release `to`. */
export interface Project {
  id: string;
  ecosystem: Ecosystem;
  name: string;
  from: string;
  to: string;
  /** Globs. How these files differ between the two releases is the upstream fix. */
  source: string[];
  /** Globs of what is taken from the later release, and protected: the tests, and the manifest with their dependencies. */
  tests: string[];
  install: string;
  test: string;
  lint: string;
}

type Own = Partial<Project>;

function project(ecosystem: Ecosystem, usual: Omit<Project, 'id' | 'ecosystem' | 'name' | 'from' | 'to'>) {
  return (id: string, name: string, from: string, to: string, own: Own = {}): Project => ({
    ...{ id: `${ecosystem}-${id}`, ecosystem, name, from, to },
    ...usual,
    ...own,
  });
}

const npm = project('npm', {
  source: ['*.js', 'types/index.d.ts'],
  tests: ['test/**', 'package.json', '.eslintrc'],
  install: 'npm install',
  test: 'npm test',
  lint: 'npm run lint',
});

const pip = (packages: string): string => `python3 -m venv .venv && .venv/bin/pip install ${packages}`;
const pypi = project('pypi', {
  source: ['src/**/*.py'],
  tests: ['tests/**', 'pyproject.toml'],
  install: pip('-e . pytest flake8'),
  test: '.venv/bin/pytest -q tests',
  lint: '.venv/bin/flake8',
});

const go = project('go', {
  source: ['**/*.go'],
  tests: ['**/*_test.go', 'go.mod', 'go.sum'],
  install: 'go mod download',
  test: 'go test ./...',
  lint: 'go vet . && test -z "$(gofmt -l .)"',
});

const crates = project('crates', {
  source: ['src/**'],
  tests: ['tests/**', 'src/**/tests.rs', 'Cargo.toml'],
  install: 'cargo fetch',
  test: 'cargo test --tests',
  lint: 'cargo fmt --check',
});

const maven = project('maven', {
  source: ['src/main/**'],
  tests: ['src/test/**', 'pom.xml'],
  install: 'mvn -B -q compile',
  test: 'mvn -B -q test',
  lint: 'mvn -B -q apache-rat:check',
});

export const projects: Project[] = [
  npm('fastq', 'fastq', '1.17.0', '1.17.1'),
  // Its own test script runs an old nyc, which writes in the home folder. The sandbox does not allow that.
  npm('minimist', 'minimist', '1.2.7', '1.2.8', {
    source: ['index.js', 'example/**'],
    test: "npx tape 'test/**/*.js'",
  }),
  // Its other test file waits for ever without the fix.
  npm('fastify-error', '@fastify/error', '4.1.0', '4.2.0', { test: 'npx c8 node --test test/index.test.js' }),
  pypi('parse', 'parse', '1.20.1', '1.20.2', { source: ['parse.py'], lint: '.venv/bin/flake8 --select F parse.py' }),
  pypi('humanize', 'humanize', '4.12.0', '4.12.1', {
    source: ['src/**/*.py', '!**/_version.py'],
    install: pip("-e '.[tests]' black"),
    lint: '.venv/bin/black --check src/humanize/filesize.py',
  }),
  pypi('sqlparse', 'sqlparse', '0.5.0', '0.5.1', { source: ['sqlparse/**'], lint: '.venv/bin/flake8 sqlparse' }),
  go('cast', 'github.com/spf13/cast', 'v1.7.0', 'v1.7.1'),
  go('mergo', 'dario.cat/mergo', 'v1.0.0', 'v1.0.1'),
  go('form', 'github.com/go-playground/form/v4', 'v4.2.0', 'v4.2.1', { lint: 'go vet .' }),
  crates('diffy', 'diffy', '0.4.1', '0.4.2'),
  crates('roxmltree', 'roxmltree', '0.18.0', '0.18.1'),
  crates('serde-urlencoded', 'serde_urlencoded', '0.7.0', '0.7.1'),
  maven('commons-cli', 'commons-cli:commons-cli', '1.7.0', '1.8.0'),
  maven('commons-csv', 'org.apache.commons:commons-csv', '1.14.0', '1.14.1', {
    // Without the fix, a test of threads can deadlock.
    test: "mvn -B -q test -Dtest='JiraCsv*' -Djunit.jupiter.execution.timeout.default=20s -Djunit.jupiter.execution.timeout.thread.mode.default=SEPARATE_THREAD",
  }),
  maven('commons-cli-next', 'commons-cli:commons-cli', '1.8.0', '1.9.0'),
];
