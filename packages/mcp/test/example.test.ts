import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { scratch } from './support.ts';

it('the example reads freely and writes after approval, through the real filesystem server', async () => {
  const main = join(import.meta.dirname, '../../../examples/mcp/main.ts');
  const options = { cwd: scratch(), env: { ...process.env, ANTHROPIC_API_KEY: '' } };
  const { stdout } = await promisify(execFile)(process.execPath, ['--conditions=bridle-source', main], options);
  expect(stdout).toMatch(/^Using a scripted model/);
  expect(stdout.match(/^(Called|Approved|Refused).*/gm)).toEqual([
    'Called files__read_text_file: ok',
    'Approved: files__write_file',
    'Called files__write_file: ok',
  ]);
  expect(stdout).toContain('- [ ] book the hall\n- [ ] tell the printer');
});
