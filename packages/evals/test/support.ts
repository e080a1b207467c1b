import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { evaluate } from '../src/index.ts';

export const call = (toolName, input = {}) => ({ calls: [{ toolName, input }] });
export const plain = (execute, more = {}) => tool({ inputSchema: z.looseObject({}), execute, ...more });
export const scripted = (steps, options = {}) => createAgent({ model: scriptedModel(steps), ...options });
export const httpError = (statusCode) => Object.assign(new Error(`HTTP ${statusCode}`), { statusCode });
export const saysYes = ({ result }) => result.text === 'yes';
export const casesOf = (...ids) => ids.map((id) => ({ id, input: id, scorers: [saysYes] }));

export function folder() {
  const dir = mkdtempSync(join(tmpdir(), 'bridle-evals-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** A variant whose agent writes these files into the trial's folder. */
export const writing =
  (files) =>
  ({ dir }) =>
    scripted([...Object.entries(files).map(([path, text]) => call('write', { path, text })), 'Done.'], {
      tools: { write: plain(({ path, text }) => writeFileSync(join(dir, path), text)) },
    });

/** Evaluates one case once, and gives the trial. */
export async function oneTrial(variant, fields = {}, options = {}) {
  const cases = [{ id: 'case', input: 'Go', scorers: [saysYes], ...fields }];
  return (await evaluate({ cases, variants: { only: variant }, ...options })).trials[0];
}
