// Draws docs/reference/cli.svg from the built binary in tmux, on a scripted model. Run: node test/cli/capture.ts
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildPackages } from '../support/build.ts';
import { call, project } from './support/project.ts';
import { screenToSvg } from './support/svg.ts';
import { terminal } from './support/terminal.ts';

const COLUMNS = 88;
const files = {
  'src/total.js':
    'export const total = (items, discount = 0) =>\n  items.reduce((sum, item) => sum + item.price, 0) - discount;\n',
  'test.js': `import { total } from './src/total.js';
const cases = [['counts quantities', total([{ price: 3, count: 2 }]), 6], ['is never negative', total([], 5), 0]];
for (const [name, got, wanted] of cases) {
  console.log(got === wanted ? \`ok   \${name}\` : \`FAIL \${name}: got \${got}, wanted \${wanted}\`);
  if (got !== wanted) process.exitCode = 1;
}
`,
  'package.json': { type: 'module' },
};
const edit = (from, to) => call('edit_file', { path: 'src/total.js', old_string: from, new_string: to });
const sum = 'items.reduce((sum, item) => sum + item.price * item.count, 0) - discount';
const script = [
  call('read_file', { path: 'src/total.js' }),
  edit(sum.replace(' * item.count', ''), sum),
  'Fixed. All tests pass now.',
  { text: 'A large discount still makes the total negative.', ...edit(sum, `Math.max(0, ${sum})`) },
  '`total` now counts quantities and stops at zero.',
];

await buildPackages({ types: false });
const cleanUp = [];
try {
  const config = { model: 'openai-compatible/scripted' };
  const app = await project(script, { files, config, onEnd: (end) => cleanUp.unshift(end) });
  const tty = await terminal(app, { columns: COLUMNS, rows: 50 });
  await tty.start(`--autonomy act --check 'node test.js' --protect test.js`);
  await tty.enter('fix the failing tests');
  await tty.see('Completed and verified');
  const screen = await tty.screen('-e');
  // From the task on: the heading above it names the temporary folder.
  const lines = screen.trimEnd().split('\n');
  const shown = lines.slice(lines.findIndex((line) => line.includes('fix the failing tests')));
  const title = "bridle --check 'node test.js'  (scripted model)";
  writeFileSync(join(import.meta.dirname, '../../docs/reference/cli.svg'), screenToSvg(shown, COLUMNS, title));
  await tty.leave();
} finally {
  for (const end of cleanUp) await end();
}
