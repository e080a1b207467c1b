import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { root } from '../../scripts/packages.ts';
import { shellIn, typeCheck } from './consumer.ts';
import { emptyFolder } from './folder.ts';

const npmRun = (cwd, ...args) => shellIn(cwd)('npm', ['run', '--silent', '--prefix', root, ...args]);

it('npm run new makes a project that starts and type-checks, even after it is moved', async () => {
  const folder = emptyFolder();
  const { stdout } = await npmRun(folder, 'new', '--', 'durable-approval', 'my agent');
  expect(stdout).toContain(`cd '${join(folder, 'my agent')}'`);
  const project = join(folder, 'moved');
  renameSync(join(folder, 'my agent'), project);
  const shell = shellIn(project);
  await shell`npm ci --no-audit --prefer-offline`;
  expect(readdirSync(join(project, 'vendor'))).toEqual([
    expect.stringMatching(/core/),
    expect.stringMatching(/models/),
    expect.stringMatching(/sqlite/),
  ]);
  expect((await shell`npm start`).stdout).toMatch(/scripted/i);
  await typeCheck(project);
});

it('npm run new leaves a folder that is in use alone', async () => {
  const folder = emptyFolder();
  writeFileSync(join(folder, 'main.ts'), 'mine');
  await expect(npmRun(folder, 'new', '--', 'durable-approval', '.')).rejects.toThrow('is in use');
  expect([readdirSync(folder), readFileSync(join(folder, 'main.ts'), 'utf8')]).toEqual([['main.ts'], 'mine']);
});

it('npm run example runs an example, and lists them for a wrong name', async () => {
  expect((await npmRun(root, 'example', '--', 'verified-task')).stdout).toContain('completed');
  await expect(npmRun(root, 'example', '--', 'helo')).rejects.toThrow(/no example "helo"\.\nExamples: .*web-chat/);
});
