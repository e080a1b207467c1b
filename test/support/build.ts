export { buildPackages } from '../../scripts/build.ts';
