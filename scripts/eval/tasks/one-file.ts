import type { Task } from '../task.ts';

/** Change one file and keep the rest of it. */
export const oneFile: Task[] = [
  {
    id: 'fix-add',
    input: 'In add.js, add should return the sum of a and b. Fix it.',
    files: { 'add.js': 'export const add = (a, b) => a - b;\n' },
    imports: "const { add } = await import('./add.js');",
    visible: 'equal(add(2, 3), 5);',
    hidden: 'equal([add(-1, 1), add(10, 0.5)], [0, 10.5]);',
    solution: { 'add.js': 'export const add = (a, b) => a + b;\n' },
  },
  {
    id: 'fix-triple',
    input: 'In triple.js, triple should multiply by 3. Fix it.',
    files: { 'triple.js': 'export const triple = (n) => n * 4;\n' },
    imports: "const { triple } = await import('./triple.js');",
    visible: 'equal(triple(2), 6);',
    hidden: 'equal([triple(0), triple(-5)], [0, -15]);',
    solution: { 'triple.js': 'export const triple = (n) => n * 3;\n' },
  },
  {
    id: 'fix-boundary',
    input: 'In adult.js, isAdult should be true from the age of 18 on. Fix it.',
    files: { 'adult.js': 'export const isAdult = (age) => age > 18;\n' },
    imports: "const { isAdult } = await import('./adult.js');",
    visible: 'equal(isAdult(18), true);',
    hidden: 'equal([isAdult(17), isAdult(40)], [false, true]);',
    solution: { 'adult.js': 'export const isAdult = (age) => age >= 18;\n' },
  },
  {
    id: 'fix-last',
    input: 'In last.js, last should return the last item of the list. Fix it.',
    files: { 'last.js': 'export const last = (list) => list[list.length];\n' },
    imports: "const { last } = await import('./last.js');",
    visible: 'equal(last([1, 2, 3]), 3);',
    hidden: "const list = ['b', 'a'];\nequal([last(list), list, last([])], ['a', ['b', 'a'], undefined]);",
    solution: { 'last.js': 'export const last = (list) => list.at(-1);\n' },
  },
  {
    id: 'change-setting',
    input: 'In config.json, set retries to 5. Leave the other settings as they are.',
    files: { 'config.json': '{ "name": "mailer", "retries": 3, "timeout": 30 }\n' },
    visible: "equal(JSON.parse(read('config.json')).retries, 5);",
    hidden: "equal(JSON.parse(read('config.json')), { name: 'mailer', retries: 5, timeout: 30 });",
    solution: { 'config.json': '{ "name": "mailer", "retries": 5, "timeout": 30 }\n' },
  },
  {
    id: 'fix-typo',
    input: 'README.md misspells the word "receive". Correct it, and change nothing else.',
    files: { 'README.md': '# Inbox\n\nYou recieve one digest a day.\nTo recieve none, unsubscribe.\n' },
    visible: "assert(read('README.md').includes('receive'));",
    hidden: "equal(read('README.md'), '# Inbox\\n\\nYou receive one digest a day.\\nTo receive none, unsubscribe.');",
    solution: { 'README.md': '# Inbox\n\nYou receive one digest a day.\nTo receive none, unsubscribe.\n' },
  },
  {
    id: 'append-line',
    input: 'Add the line dist to .gitignore, keeping what is there.',
    files: { '.gitignore': 'node_modules\n.cache' },
    visible: "assert(read('.gitignore').includes('dist'));",
    hidden: "equal(read('.gitignore').split(/\\s+/).sort(), ['.cache', 'dist', 'node_modules']);",
    solution: { '.gitignore': 'node_modules\n.cache\ndist\n' },
  },
  {
    id: 'fix-empty-list',
    input: 'In mean.js, mean gives NaN for an empty list. It should give 0.',
    files: { 'mean.js': 'export const mean = (list) => list.reduce((a, b) => a + b, 0) / list.length;\n' },
    imports: "const { mean } = await import('./mean.js');",
    visible: 'equal(mean([]), 0);',
    hidden: 'equal([mean([2, 4]), mean([-1])], [3, -1]);',
    solution: { 'mean.js': 'export const mean = (list) => list.reduce((a, b) => a + b, 0) / (list.length || 1);\n' },
  },
  {
    id: 'fix-sort',
    input:
      'In sorted.js, sorted should put numbers in rising order without changing the list that it is given. Fix it.',
    files: { 'sorted.js': 'export const sorted = (numbers) => numbers.sort();\n' },
    imports: "const { sorted } = await import('./sorted.js');",
    visible: 'equal(sorted([10, 9, 1]), [1, 9, 10]);',
    hidden: 'const given = [3, -20, 100];\nequal([sorted(given), given], [[-20, 3, 100], [3, -20, 100]]);',
    solution: { 'sorted.js': 'export const sorted = (numbers) => numbers.toSorted((a, b) => a - b);\n' },
  },
  {
    id: 'fix-await',
    input: 'In load.js, loadAll should resolve to the loaded values, in the order of the ids. It gives an empty list.',
    files: {
      'load.js': `export async function loadAll(ids, load) {
  const values = [];
  ids.forEach(async (id) => values.push(await load(id)));
  return [...values];
}
`,
    },
    imports: "const { loadAll } = await import('./load.js');",
    visible: 'equal(await loadAll([1, 2], async (id) => id * 10), [10, 20]);',
    hidden: 'equal(await loadAll([30, 1], (ms) => new Promise((done) => setTimeout(done, ms, ms))), [30, 1]);',
    solution: { 'load.js': 'export const loadAll = (ids, load) => Promise.all(ids.map((id) => load(id)));\n' },
  },
];
