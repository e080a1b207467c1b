import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';

const SCENARIOS = ['initialize', 'tools_call', 'elicitation-sep1034-client-defaults', 'sse-retry'];
const SIGN_IN_SCENARIOS = [
  'scope-step-up',
  'pre-registration',
  'metadata-default',
  'metadata-var1',
  'metadata-var2',
  'metadata-var3',
  'scope-from-www-authenticate',
  'scope-from-scopes-supported',
  'scope-omitted-when-undefined',
  'scope-retry-limit',
  'token-endpoint-auth-basic',
  'token-endpoint-auth-post',
  'token-endpoint-auth-none',
  '2025-03-26-oauth-endpoint-fallback',
  'resource-mismatch',
  'offline-access-scope',
  'offline-access-not-supported',
].map((name) => `auth/${name}`);
const TRIED = process.env.CI ? [...SCENARIOS, ...SIGN_IN_SCENARIOS] : ['tools_call', 'auth/scope-step-up'];

async function conformance(...args) {
  const bin = join(import.meta.dirname, '../node_modules/.bin/conformance');
  const { stdout, stderr } = await promisify(execFile)(bin, args, { cwd: import.meta.dirname });
  return stdout + stderr;
}

it("these are all of the official suite's client scenarios that need no authorization", async () => {
  const listed = (await conformance('list', '--client')).match(/(?<=^ {2}- )\S+/gm);
  expect(listed.filter((name) => !name.startsWith('auth/'))).toEqual(SCENARIOS);
});

// The suite times a reconnection against the clock, which a busy machine can miss.
it.each(TRIED)('an agent passes the scenario %s', { retry: 2 }, async (scenario) => {
  const command = 'node --conditions=bridle-source conformance-client.ts';
  expect(await conformance('client', '--command', command, '--scenario', scenario)).toMatch(
    /Passed: ([1-9]\d*)\/\1, 0 failed/,
  );
});
