import { chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { workspace } from '@bridle/workspace';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { folder, shell, snapshot, write } from './support.ts';

// Few names, so that files, folders and links keep taking each other's places.
const name = fc.constantFrom('a', 'b', 'é x', '-n', '*', 'q"\n', '.gitattributes');
const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
const text = fc.constantFrom('', 'one\n', 'two\r\n', '\uFEFFthree', '* text=auto eol=crlf ident\n', '$Id$\n');
const mode = fc.constantFrom(0o644, 0o755, 0o600, 0o664, 0o700);
const node = fc.oneof(
  { weight: 4, arbitrary: fc.record({ path, mode, content: fc.oneof(text, fc.uint8Array({ maxLength: 40 })) }) },
  fc.record({ path, target: name }),
);

const q = (word) => `'./${word}'`;
/** Each command is a step of its own, and may fail. */
const step = fc.oneof(
  fc.tuple(path, text).map(([file, content]) => write(file, content)),
  fc.tuple(path, fc.nat(255)).map(([file, byte]) => shell(`printf '\\0\\${byte.toString(8)}' >> ${q(file)}`)),
  fc.tuple(path, mode).map(([file, bits]) => shell(`test -f ${q(file)} && chmod ${bits.toString(8)} ${q(file)}`)),
  fc.tuple(name, path).map(([from, to]) => shell(`mv ${q(from)} ${q(to)}`)),
  fc.tuple(name, name).map(([from, to]) => shell(`cp -a ${q(from)} ${q(to)}`)),
  fc.tuple(name, path).map(([target, link]) => shell(`rm -rf ${q(link)}; ln -s ${q(target)} ${q(link)}`)),
  fc
    .tuple(name, name)
    .map(([top, file]) => shell(`rm -rf ${q(top)}; mkdir ${q(top)}; echo x > ${q(`${top}/${file}`)}`)),
  fc.oneof(name, path).map((file) => shell(`rm -rf ${q(file)}`)),
);

function plant(root, nodes) {
  const taken = [];
  for (const { path, mode, content, target } of nodes) {
    if (taken.some((other) => `${path}/`.startsWith(`${other}/`) || other.startsWith(`${path}/`))) continue;
    taken.push(path);
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (target) symlinkSync(target, join(root, path));
    else {
      writeFileSync(join(root, path), content);
      chmodSync(join(root, path), mode);
    }
  }
}

/** A folder with no file in it is not restored, as in git. */
const filesIn = (root) => Object.entries(snapshot(root)).filter(([, value]) => value.includes(' '));

test('random trees come back byte for byte, task by task, after random edits and commands', async () => {
  const [base, checkpoints] = [folder(), folder()];
  const tasks = fc.array(fc.array(step, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 3 });
  let [runs, restored] = [0, 0];
  const property = fc.asyncProperty(
    fc.array(node, { minLength: 4, maxLength: 14 }),
    tasks,
    fc.nat(),
    async (nodes, tasks, pick) => {
      const root = join(base, String(runs++));
      plant(root, nodes);
      const ws = workspace({ root, checkpoints, sandbox: 'off' });
      const model = scriptedModel(tasks.flatMap((steps) => [...steps, 'Done.']));
      const thread = createAgent({ model, autonomy: 'act', plugins: [ws] }).thread();
      const starts = [];
      for (const _ of tasks) {
        const before = filesIn(root);
        starts.push({ before, task: (await thread.run('Go.', { onPending: () => ({ approved: true }) })).taskId });
      }
      for (const { before, task } of [starts[pick % starts.length], starts[0]]) {
        restored += (await ws.restore(thread, { task })).length;
        expect(filesIn(root)).toEqual(before);
        expect(await ws.diff(thread, { task })).toBe('');
      }
      await ws.close();
      rmSync(root, { recursive: true });
    },
  );
  await fc.assert(property, { seed: 18, numRuns: process.env.CI ? 60 : 8, endOnFailure: true });
  expect(restored).toBeGreaterThan(runs);
}, 600_000);
