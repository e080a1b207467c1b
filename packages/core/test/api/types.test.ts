import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';

it('infers the types of tool input and output, plugin state, results and events', () => {
  const tsc = join(import.meta.dirname, '../../../../node_modules/.bin/tsc');
  const { status, stdout } = spawnSync(tsc, ['-p', join(import.meta.dirname, 'types')], { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
