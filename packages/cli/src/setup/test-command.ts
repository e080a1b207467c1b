import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { inPrivateFolder, readSmallFile } from './files.ts';
import { projectData } from './folders.ts';
import { runningIn } from './layer.ts';

const MAX_MANIFEST_BYTES = 1_000_000;
const LOCKFILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun run', 'bun.lockb': 'bun run' };

/** The command that plainly runs the tests of the nearest folder that has one. `folders` end with the root. */
export function findTestCommand(folders: string[]): string | undefined {
  for (const folder of folders.toReversed()) {
    const command = testCommandOf(folder, folders);
    if (command) return runningIn(folder, folders.at(-1) ?? folder, command);
  }
  return undefined;
}

function testCommandOf(folder: string, folders: string[]): string | undefined {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const text = (name: string): string => {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    return stats?.isFile() && stats.size < MAX_MANIFEST_BYTES
      ? new TextDecoder().decode(readFileSync(join(folder, name)))
      : '';
  };
  if (hasTestScript(text('package.json'))) {
    const locked = Object.entries(LOCKFILES).find(([name]) => folders.some((at) => existsSync(join(at, name))));
    return `${locked?.[1] ?? 'npm'} test`;
  }
  if (has('Cargo.toml')) return 'cargo test';
  if (has('go.mod')) return 'go test ./...';
  if (has('gradlew')) return './gradlew test';
  if (has('pom.xml')) return has('mvnw') ? './mvnw test' : 'mvn test';
  const mentionsPytest = ['pyproject.toml', 'setup.cfg', 'tox.ini'].some((name) => /\bpytest\b/.test(text(name)));
  if (mentionsPytest || ['pytest.ini', 'conftest.py', 'tests/conftest.py'].some(has)) {
    if (has('.venv/bin/pytest')) return '.venv/bin/pytest';
    if (has('uv.lock')) return 'uv run pytest';
    if (has('poetry.lock')) return 'poetry run pytest';
    const isInstalled = process.env.PATH?.split(delimiter).some((bin) => existsSync(join(bin, 'pytest')));
    if (isInstalled) return 'python3 -m pytest';
  }
  return /^test *:(?!=)/m.test(text('Makefile')) ? 'make test' : undefined;
}

function hasTestScript(manifest: string): boolean {
  try {
    const script: unknown = JSON.parse(manifest).scripts?.test;
    // npm's placeholder always fails, and a watcher never ends.
    return typeof script === 'string' && /\S/.test(script) && !/no test specified|--watch(All)?(\s|$)/.test(script);
  } catch {
    return false;
  }
}

/** The check that the user accepted here: `''` if they did not, and `undefined` if none was offered yet. */
export function acceptedCheck(root: string): string | undefined {
  return readSmallFile(join(projectData(root), 'check'));
}

export function saveAcceptedCheck(root: string, command: string): void {
  writeFileSync(inPrivateFolder(join(projectData(root), 'check')), command);
}
