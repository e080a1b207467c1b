import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { packPackages } from '../../scripts/pack.ts';
import { readManifest, root } from '../../scripts/packages.ts';
import { expectMainJob, shellIn, startProject, typeCheck } from './consumer.ts';
import { emptyFolder } from './folder.ts';
import { blockWith, expectTutorial } from './tutorial.ts';

const repository = emptyFolder(afterAll);
const url = `git+${pathToFileURL(repository)}`;

// A repository of the checkout as it is now, so that a change is tested before it is committed.
beforeAll(async () => {
  const { stdout } = await shellIn(root)`git ls-files -z --cached --others --exclude-standard`;
  for (const path of stdout.split('\0').filter((path) => path && existsSync(join(root, path)))) {
    cpSync(join(root, path), join(repository, path));
  }
  const git = shellIn(repository);
  await git`git init`;
  await git`git add --all`;
  await git`git -c user.name=test -c user.email=test@example.test -c commit.gpgsign=false commit -m Snapshot`;
});

it("the root, which stands in for core, has core's version, dependencies and entry points", () => {
  const [standIn, core] = [readManifest(root), readManifest(join(root, 'packages/core'))];
  expect([standIn.version, standIn.dependencies]).toEqual([core.version, core.dependencies]);
  expect(Object.keys(standIn.exports)).toEqual(Object.keys(core.exports));
  expect(JSON.stringify(standIn)).not.toContain('workspace:');
});

it('npm installs core from a git URL, and does the main job with the tarball of workspace', async () => {
  const folder = emptyFolder();
  const workspace = (await packPackages(emptyFolder(), ['@bridle/workspace'])).get('@bridle/workspace');
  await startProject(folder)`npm install --no-audit --prefer-offline @types/node@22 @bridle/core@${url} ${workspace}`;
  await typeCheck(folder, '--skipLibCheck');
  await expectMainJob(folder);
});

it('the tutorial runs as written, installed from a git URL with pnpm', async () => {
  const folder = emptyFolder();
  await shellIn(folder, { REPO: url })`bash -ec ${blockWith(readManifest(root).packageManager)}`;
  await expectTutorial(folder);
});
