// npm runs this when it installs the repository from a git URL, where the root stands in for @bridle/core.
// pnpm runs it on every install in the checkout, which needs no build.
import { fileURLToPath } from 'node:url';

if (!process.env.npm_config_user_agent?.startsWith('pnpm')) {
  process.argv.push('node', fileURLToPath(new URL('build.ts', import.meta.url)), '@bridle/core');
  await import('./run.mjs');
}
