// `npm run example -- NAME [ARGS]`: runs an example from source, in its own folder.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findExample } from './examples.ts';

const folder = findExample(process.argv[2], 'npm run example -- NAME [ARGUMENTS]');
const main = join(folder, 'main.ts');
process.argv.splice(1, 2, main);
process.chdir(folder);
await import(pathToFileURL(main).href);
