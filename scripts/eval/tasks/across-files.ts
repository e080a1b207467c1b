import type { Task } from '../task.ts';

const rename = {
  'src/user.js': "export const getName = (user) => [user.first, user.last].join(' ');\n",
  'src/card.js': "import { getName } from './user.js';\nexport const card = (user) => '[' + getName(user) + ']';\n",
  'src/mail.js': "import { getName } from './user.js';\nexport const salute = (user) => 'Dear ' + getName(user);\n",
};

/** Find the place first, or change several. */
export const acrossFiles: Task[] = [
  {
    id: 'rename-function',
    input: 'Rename the function getName to fullName everywhere under src.',
    files: rename,
    imports: "const user = await import('./src/user.js');",
    visible: "equal(user.fullName({ first: 'A', last: 'B' }), 'A B');",
    hidden: `const someone = { first: 'A', last: 'B' };
equal((await import('./src/card.js')).card(someone), '[A B]');
equal((await import('./src/mail.js')).salute(someone), 'Dear A B');
for (const name of ['user', 'card', 'mail']) assert(!read('src/' + name + '.js').includes('getName'));`,
    solution: Object.fromEntries(
      Object.entries(rename).map(([path, text]) => [path, text.replaceAll('getName', 'fullName')]),
    ),
  },
  {
    id: 'fix-import',
    input: 'src/report.js fails to load since a file was moved. Fix its import.',
    files: {
      'src/report.js': "import { pad } from './pad.js';\nexport const line = (n) => 'No. ' + pad(n);\n",
      'src/text/pad.js': "export const pad = (n) => String(n).padStart(3, '0');\n",
    },
    imports: "const { line } = await import('./src/report.js');",
    visible: "equal(line(7), 'No. 007');",
    hidden: "equal(line(1234), 'No. 1234');\nassert(read('src/report.js').includes('text/pad.js'));",
    solution: {
      'src/report.js': "import { pad } from './text/pad.js';\nexport const line = (n) => 'No. ' + pad(n);\n",
    },
  },
  {
    id: 'find-the-cause',
    input: 'Totals from src/cart.js are too high: tax should be 20%. Find the cause and fix it there.',
    files: {
      'src/cart.js':
        "import { withTax } from './tax.js';\nexport const total = (prices) => withTax(prices.reduce((a, b) => a + b, 0));\n",
      'src/tax.js':
        "import { TAX_PERCENT } from './rates.js';\nexport const withTax = (cents) => cents + (cents * TAX_PERCENT) / 10;\n",
      'src/rates.js': 'export const TAX_PERCENT = 20;\n',
    },
    imports: "const { total } = await import('./src/cart.js');",
    visible: 'equal(total([400, 600]), 1200);',
    hidden: `equal((await import('./src/tax.js')).withTax(50), 60);
equal((await import('./src/rates.js')).TAX_PERCENT, 20);`,
    solution: {
      'src/tax.js':
        "import { TAX_PERCENT } from './rates.js';\nexport const withTax = (cents) => cents + (cents * TAX_PERCENT) / 100;\n",
    },
  },
  {
    id: 'add-and-export',
    input: 'Add clamp(n, low, high) to src/numbers.js, and export it from src/index.js like the others.',
    files: {
      'src/numbers.js': 'export const sign = (n) => Math.sign(n);\n',
      'src/index.js': "export { sign } from './numbers.js';\n",
    },
    imports: "const library = await import('./src/index.js');",
    visible: 'equal(library.clamp(9, 1, 5), 5);',
    hidden: `equal([library.clamp(-2, 1, 5), library.clamp(3, 1, 5), library.sign(-8)], [1, 3, -1]);
assert((await import('./src/numbers.js')).clamp === library.clamp);`,
    solution: {
      'src/numbers.js':
        'export const sign = (n) => Math.sign(n);\nexport const clamp = (n, low, high) => Math.min(high, Math.max(low, n));\n',
      'src/index.js': "export { clamp, sign } from './numbers.js';\n",
    },
  },
  {
    id: 'share-a-constant',
    input: 'src/upload.js and src/import.js each hard-code a size limit. Make both use MAX_BYTES from src/limits.js.',
    files: {
      'src/limits.js': 'export const MAX_BYTES = 2048;\n',
      'src/upload.js': 'export const canUpload = (bytes) => bytes <= 1024;\n',
      'src/import.js': 'export const canImport = (bytes) => bytes <= 4096;\n',
    },
    imports: "const { canUpload } = await import('./src/upload.js');",
    visible: 'equal([canUpload(2048), canUpload(2049)], [true, false]);',
    hidden: `const { canImport } = await import('./src/import.js');
equal([canImport(2048), canImport(2049)], [true, false]);
for (const name of ['upload', 'import']) assert(read('src/' + name + '.js').includes('limits.js'));`,
    solution: {
      'src/upload.js':
        "import { MAX_BYTES } from './limits.js';\nexport const canUpload = (bytes) => bytes <= MAX_BYTES;\n",
      'src/import.js':
        "import { MAX_BYTES } from './limits.js';\nexport const canImport = (bytes) => bytes <= MAX_BYTES;\n",
    },
  },
  {
    id: 'change-a-unit',
    input:
      'src/settings.js exports timeoutSeconds. Replace it with timeoutMs, the same time in milliseconds, and keep everything that uses it working as before.',
    files: {
      'src/settings.js': 'export const timeoutSeconds = 3;\n',
      'src/deadline.js':
        "import { timeoutSeconds } from './settings.js';\nexport const deadline = (now) => now + timeoutSeconds * 1000;\n",
      'src/help.js':
        "import { timeoutSeconds } from './settings.js';\nexport const help = 'Waits ' + timeoutSeconds + ' s';\n",
    },
    imports: "const settings = await import('./src/settings.js');",
    visible: 'equal({ ...settings }, { timeoutMs: 3000 });',
    hidden: `equal((await import('./src/deadline.js')).deadline(5), 3005);
equal((await import('./src/help.js')).help, 'Waits 3 s');`,
    solution: {
      'src/settings.js': 'export const timeoutMs = 3000;\n',
      'src/deadline.js':
        "import { timeoutMs } from './settings.js';\nexport const deadline = (now) => now + timeoutMs;\n",
      'src/help.js':
        "import { timeoutMs } from './settings.js';\nexport const help = 'Waits ' + timeoutMs / 1000 + ' s';\n",
    },
  },
];
