// `npm run api` rewrites api/, the snapshot of every public declaration, flag and route.
// With --check it fails on a difference.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { execaSync } from 'execa';
import { buildPackages } from './build.ts';
import { commandLineReport, routesReport } from './interfaces.ts';
import { findPackages, root } from './packages.ts';

const check = process.argv.includes('--check');
const committed = join(root, 'api');
const fresh = join(root, 'node_modules', '.cache', 'api');
const QUIET = { default: { logLevel: ExtractorLogLevel.None } };

/**
 * Reports one entry point into `fresh`, and unless checking into `committed`. Says whether the two now agree, and which
 * types the entry point names without exporting them.
 */
function report(folder: string, types: string, reportFileName: string): { agree: boolean; forgotten: Set<string> } {
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: join(folder, types),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { target: 'ES2024', module: 'NodeNext', strict: true, skipLibCheck: true, types: [] },
          files: [types],
        },
      },
      // A type that a public signature names is a promise too, exported or not.
      apiReport: {
        enabled: true,
        reportFileName,
        reportFolder: committed,
        reportTempFolder: fresh,
        includeForgottenExports: true,
      },
      messages: {
        extractorMessageReporting: {
          ...QUIET,
          'ae-forgotten-export': { logLevel: ExtractorLogLevel.None, addToApiReportFile: false },
        },
        tsdocMessageReporting: QUIET,
      },
    },
  });
  const forgotten = new Set<string>();
  const { succeeded } = Extractor.invoke(config, {
    localBuild: !check,
    messageCallback(message): void {
      if (message.category === 'console') message.handled = true;
      if (message.messageId === 'ae-forgotten-export') forgotten.add(/"(\w+)"/.exec(message.text)?.[1] ?? message.text);
    },
  });
  return { agree: succeeded, forgotten };
}

function showDifference(what: string, file: string): void {
  execaSync('diff', ['-uN', join(committed, file), join(fresh, file)], { stdio: 'inherit', reject: false });
  console.error(`${what} differs from api/${file}. If existing programs keep working, run: npm run api`);
  process.exitCode = 1;
}

function exportedByMain(name: string, symbol: string): boolean {
  const main = readFileSync(join(fresh, `${name.split('/')[1]}.api.md`), 'utf8');
  return new RegExp(`^export (?:type|interface|class) ${symbol}\\b`, 'm').test(main);
}

function snapshot(what: string, file: string, text: string): void {
  writeFileSync(join(check ? fresh : committed, file), text);
  if (!existsSync(join(committed, file)) || readFileSync(join(committed, file), 'utf8') !== text) {
    showDifference(what, file);
  }
}

for (const folder of [committed, fresh]) mkdirSync(folder, { recursive: true });
snapshot('The bridle command', 'command-line.md', commandLineReport());
snapshot('The chat handler', 'http-routes.md', await routesReport());

await buildPackages();
for (const { name, folder, exports = {} } of findPackages()) {
  for (const [subpath, target] of Object.entries(exports)) {
    if (typeof target === 'string' || !target.types) continue;
    const entry = name + subpath.slice(1);
    const file = `${entry.split('/').slice(1).join('-')}.api.md`;
    const { agree, forgotten } = report(folder, target.types, file);
    if (!agree) showDifference(entry, file);
    const bare = readFileSync(join(fresh, file), 'utf8').matchAll(/^ *\/\/ .*\(undocumented\)\n(?: *\/\/.*\n)*(.*)/gm);
    const flaws = [
      ...Array.from(bare, ([, declaration]) => `There is no doc comment: ${declaration?.trim()}`),
      // A second entry point may name what the package's first one exports.
      ...[...forgotten]
        .filter((symbol) => subpath === '.' || !exportedByMain(name, symbol))
        .map((symbol) => `The type ${symbol} is named and not exported.`),
    ];
    for (const flaw of flaws) console.error(`${entry}: ${flaw}`);
    if (flaws.length > 0) process.exitCode = 1;
  }
}
