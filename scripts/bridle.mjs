// `npm run bridle`: the command line from source, in the folder where the user ran npm.
import { main } from '../packages/cli/src/main.ts';

process.chdir(process.env.INIT_CWD ?? '.');
await main(process.argv.slice(2), 'npm run -s bridle --');
