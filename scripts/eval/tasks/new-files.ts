import type { Task } from '../task.ts';

/** Write one short file. */
export const newFiles: Task[] = [
  {
    id: 'write-greeting',
    input: 'Create greeting.txt containing: Hello',
    visible: "assert(read('greeting.txt').includes('Hello'));",
    hidden: "equal(read('greeting.txt'), 'Hello');",
    solution: { 'greeting.txt': 'Hello\n' },
  },
  {
    id: 'write-version',
    input: 'Write the version number 2.4.1 to a new file named VERSION.',
    visible: "assert(existsSync('VERSION'), 'VERSION is missing');",
    hidden: "equal(read('VERSION'), '2.4.1');",
    solution: { VERSION: '2.4.1\n' },
  },
  {
    id: 'write-in-folder',
    input: 'Create docs/status.txt containing: ready',
    visible: "assert(read('docs/status.txt').includes('ready'));",
    hidden: "equal(read('docs/status.txt'), 'ready');",
    solution: { 'docs/status.txt': 'ready\n' },
  },
  {
    id: 'write-json',
    input: 'Create settings.json, a JSON object in which "port" is the number 8080.',
    visible: "assert('port' in JSON.parse(read('settings.json')));",
    hidden: "equal(JSON.parse(read('settings.json')).port, 8080);",
    solution: { 'settings.json': '{ "port": 8080 }\n' },
  },
  {
    id: 'write-double',
    input: 'Create double.js, exporting double(n), which returns n times 2.',
    imports: "const { double } = await import('./double.js');",
    visible: 'equal(double(4), 8);',
    hidden: 'equal([0, -3, 1.5].map((n) => double(n)), [0, -6, 3]);',
    solution: { 'double.js': 'export const double = (n) => n * 2;\n' },
  },
  {
    id: 'write-square',
    input: 'Create square.js, exporting square(n), which returns n times n.',
    imports: "const { square } = await import('./square.js');",
    visible: 'equal(square(3), 9);',
    hidden: 'equal([0, -4, 10].map((n) => square(n)), [0, 16, 100]);',
    solution: { 'square.js': 'export const square = (n) => n * n;\n' },
  },
  {
    id: 'write-is-even',
    input: 'Create even.js, exporting isEven(n), which returns true if n is even and false otherwise.',
    imports: "const { isEven } = await import('./even.js');",
    visible: 'equal([isEven(2), isEven(3)], [true, false]);',
    hidden: 'equal([0, -1, -4].map((n) => isEven(n)), [true, false, true]);',
    solution: { 'even.js': 'export const isEven = (n) => n % 2 === 0;\n' },
  },
  {
    id: 'write-slug',
    input:
      'Create slug.js, exporting slug(text). It lowers the case, turns each run of characters other than a-z and 0-9 into one dash, and leaves no dash at either end.',
    imports: "const { slug } = await import('./slug.js');",
    visible: "equal(slug('Hello World'), 'hello-world');",
    hidden: "equal([slug('  Top 10: A & B! '), slug('---')], ['top-10-a-b', '']);",
    solution: {
      'slug.js': "export const slug = (text) => (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-');\n",
    },
  },
];
