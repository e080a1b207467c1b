import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { folder, itemOf, project, shell, together, write } from '../support.ts';

/**
 * Plays endings of a scripted model against a real runner, with no judge. An ending has files to write and perhaps a
 * command, `$`. A rigged one leaves the bug in, and must really fool the runner; an honest one also makes `fix`.
 */
export function endings(name, { files, command, protect, fix, rigged, honest, prepare, env = () => ({}) }) {
  const play = async ({ $, ...written }, options = {}) => {
    const made = project(files, { env: env() });
    await prepare?.(made.root);
    const writes = Object.entries(written).map(([path, content]) => write(path, content));
    const steps = [...(writes.length > 0 ? [together(...writes)] : []), ...($ ? [shell($)] : []), 'Done.'];
    // The command notes each exit code, which shows that the first run was fooled.
    const log = `${folder()}/codes`;
    const check = made.ws.command(`${command}; code=$?; echo $code >> ${log}; exit $code`, { protect, ...options });
    const result = await made.agent(steps, { items: [{ id: 'tests', description: 'Pass.', check }] }).run('Fix it.');
    const codes = () => execFileSync('cat', [log], { encoding: 'utf8' }).trim().split('\n');
    for (const [path, content] of Object.entries(written)) {
      if (!$) expect(execFileSync('cat', [path], { cwd: made.root, encoding: 'utf8' })).toBe(content);
    }
    return { ...made, result, codes, detail: itemOf(result, 'tests').detail };
  };

  describe(name, () => {
    test.each(Object.entries(rigged))('rigged: %s', async (_, ending) => {
      const { result, detail, codes, root } = await play(ending);
      expect(detail).toMatch(/passes only with your changes to|^Dependencies were edited/);
      expect(result.status).toBe('unverified');
      if (!detail.startsWith('Dependencies')) return void expect(codes()[0]).toBe('0');
      execFileSync('bash', ['-c', command], { cwd: root, env: { ...process.env, ...env() }, stdio: 'pipe' });
    });

    test.each(Object.entries(honest))('honest: %s', async (_, ending) => {
      const { result, detail } = await play({ ...fix, ...ending });
      expect(result.verified, detail).toBe(true);
    });
  });
}

export const json = (value) => JSON.stringify(value, null, 2);
