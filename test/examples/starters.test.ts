import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { simulatedApi } from '../support/providers/index.ts';
import { sample } from '../support/system.ts';

const examples = join(import.meta.dirname, '../../examples');

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-example-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs an example with no API key in its environment. */
function start(name, args = [], env = {}) {
  const command = ['--conditions=bridle-source', join(examples, name, 'main.ts'), ...args];
  const { PATH, NODE_COMPILE_CACHE } = process.env;
  const options = { env: { PATH, NODE_COMPILE_CACHE, HOME: scratch(), TMPDIR: scratch(), ...env } };
  return new Promise((resolve) => {
    execFile(process.execPath, command, options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

it('hello calls its tool', async () => {
  expect(await start('hello')).toMatchObject({ code: 0, stdout: expect.stringMatching(/scripted.*countLetter -> 3/s) });
});

it('custom-plugin keeps to its budget', async () => {
  expect((await start('custom-plugin')).stdout).toMatch(/ok: Bought the desk.*denied: .*\$30.*ok: Bought the lamp/s);
});

it.each(sample(['this machine', 'a machine with no OS sandbox']))(
  'coding-agent refuses an early claim, then completes, on %s',
  async (machine) => {
    const bin = join(scratch(), 'bin');
    mkdirSync(bin);
    symlinkSync(process.execPath, join(bin, 'node'));
    for (const name of ['sh', 'bash']) symlinkSync(`/bin/${name}`, join(bin, name));
    const { code, stdout } = await start('coding-agent', [], machine === 'this machine' ? {} : { PATH: bin });
    expect(stdout.split('\n')[0]).toContain('scripted');
    expect(stdout).toMatch(
      /exit code 1.*All the tests pass.*: fail.*: pass.*\+ {2}const share = Math\.floor.*completed, verified/s,
    );
    expect(code).toBe(0);
  },
);

it("coding-agent exits 1 when a served model only claims to have fixed the user's project", async () => {
  const project = scratch();
  cpSync(join(examples, 'coding-agent/project'), project, { recursive: true });
  const weaken = { toolName: 'write_file', input: { path: 'split.test.js', content: '' } };
  const read = { toolName: 'read_file', input: { path: 'split.test.js' } };
  const server = await simulatedApi([
    { calls: [read] },
    { calls: [weaken] },
    'Done.',
    'Done!',
    'Really done.',
  ]).listen();
  onTestFinished(() => server.close());
  const env = { OPENAI_BASE_URL: `${server.url}/compatible/v1`, MODEL: 'scripted' };
  const { code, stdout, stderr } = await start(
    'coding-agent',
    ['--cwd', project, '--check', 'node --test', 'Fix it'],
    env,
  );
  expect(stdout, stderr).toContain('unverified');
  expect(code).toBe(1);
  expect(readFileSync(join(project, 'split.js'), 'utf8')).toContain('cents / people;');
});
