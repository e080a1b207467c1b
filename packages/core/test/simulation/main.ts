// `npm run simulate -- FAULTS SEED`: the simulation at any length.
import { simulate } from './job.ts';

const [faults = 1_000_000, seed = 1] = process.argv.slice(2).map(Number);
// Most of what a simulated fault costs is its error's stack.
Error.stackTraceLimit = 3;
const outcome = await simulate(faults, seed);
console.log(outcome);
process.exit(outcome.problems.length > 0 ? 1 : 0);
