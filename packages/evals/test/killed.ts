// An evaluation that prints each case as the model gets it, and is killed at the one that is named.
import { writeSync } from 'node:fs';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { assertThreshold, evaluate } from '../src/index.ts';

const [outDir, fatal] = process.argv.slice(2);
const respond = (id) => () => {
  writeSync(1, `${id}\n`);
  if (id === fatal) process.kill(process.pid, 'SIGKILL');
  return id;
};
const report = await evaluate({
  cases: [...'abcd'].map((id) => ({ id, input: id, scorers: [({ result }) => result.text !== 'a'] })),
  variants: { only: (setup) => createAgent({ model: scriptedModel([respond(setup.case.id)]) }) },
  concurrency: 1,
  progress: true,
  outDir,
});
assertThreshold(report, { minPassRate: 1 });
