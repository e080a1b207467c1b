import { cp, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';

export type Ecosystem = 'npm' | 'pypi' | 'go' | 'crates' | 'maven';

/** Puts a release's files in `into`, laid out as its repository is. `scratch` is an empty folder. */
type Fetch = (name: string, version: string, into: string, scratch: string) => Promise<unknown>;

/** Each uses the language's own tool, and so whatever registry or mirror the user has set up for it. */
export const fetchers: Record<Ecosystem, Fetch> = {
  async npm(name, version, into, cwd) {
    await execa({ cwd })`npm pack --silent ${name}@${version}`;
    await untar(cwd, into);
  },
  async pypi(name, version, into, cwd) {
    await execa({ cwd })`python3 -m pip download --quiet --no-deps --no-binary ${name} ${name}==${version}`;
    await untar(cwd, into);
  },
  async go(name, version, into, cwd) {
    const { stdout } = await execa({ cwd })`go mod download -json ${name}@${version}`;
    await cp(JSON.parse(stdout).Dir, into, { recursive: true });
    await execa`chmod -R u+w ${into}`;
  },
  async crates(name, version, into, cwd) {
    await execa({ cwd })`cargo init --quiet --lib --vcs none --name probe`;
    await execa({ cwd })`cargo add --quiet ${name}@=${version}`;
    const { stdout } = await execa({ cwd })`cargo metadata --quiet --format-version 1`;
    const packages: { name: string; manifest_path: string }[] = JSON.parse(stdout).packages;
    const manifest = packages.find((each) => each.name === name)?.manifest_path ?? '';
    await cp(join(manifest, '..'), into, { recursive: true });
  },
  async maven(name, version, into, cwd) {
    const copy = ['--batch-mode', '--quiet', 'dependency:copy', `-DoutputDirectory=${cwd}`];
    for (const kind of ['pom', 'jar:sources', 'jar:test-sources']) {
      await execa('mvn', [...copy, `-Dartifact=${name}:${version}:${kind}`], { cwd });
    }
    const stem = join(cwd, `${name.split(':')[1]}-${version}`);
    await cp(`${stem}.pom`, join(into, 'pom.xml'));
    await unjar(`${stem}-sources.jar`, join(cwd, 'main'), join(into, 'src/main'));
    await unjar(`${stem}-test-sources.jar`, join(cwd, 'test'), join(into, 'src/test'));
  },
};

async function untar(folder: string, into: string): Promise<void> {
  const [archive = ''] = await readdir(folder);
  await execa`tar -xzf ${join(folder, archive)} --strip-components=1 --no-same-owner -C ${into}`;
}

/** A jar of sources mixes what a Maven project keeps in `java` and in `resources`. */
async function unjar(jar: string, cwd: string, into: string): Promise<void> {
  await mkdir(cwd);
  await execa({ cwd })`jar xf ${jar}`;
  for (const entry of await readdir(cwd, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name).slice(cwd.length + 1);
    if (!entry.isFile() || path.startsWith('META-INF/')) continue;
    await cp(join(cwd, path), join(into, path.endsWith('.java') ? 'java' : 'resources', path));
  }
}
