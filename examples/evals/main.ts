import { join, resolve } from 'node:path';
import { anthropic } from '@ai-sdk/anthropic';
import { checklist, createAgent } from '@bridle/core';
import { assertThreshold, evaluate, reportToTable, type Variant } from '@bridle/evals';
import { modelInfo } from '@bridle/models';
import { workspace } from '@bridle/workspace';
import { cases } from './cases.ts';
import { careless } from './scripted.ts';

const real = process.env.ANTHROPIC_API_KEY ? anthropic(process.env.MODEL ?? 'claude-sonnet-5-5') : undefined;
console.log(real ? `Model: ${real.modelId}` : 'Model: scripted. Set ANTHROPIC_API_KEY to evaluate a real one.');

const variant =
  (checked: boolean): Variant =>
  ({ case: { id }, dir, onEnd }) => {
    // The script needs no sandbox. A real model's commands do.
    const ws = workspace({ root: dir, sandbox: real ? 'auto' : 'off', requests: 'ask', readBeforeWrite: true });
    onEnd(() => ws.close());
    const check = ws.command('node test.mjs', { protect: ['test.mjs'] });
    const plugins = checked
      ? [ws, checklist({ items: [{ id: 'test', description: 'test.mjs passes', check }] })]
      : [ws];
    return createAgent({ model: real ?? careless(id), modelInfo, plugins, autonomy: 'act', limits: { steps: 20 } });
  };

const outDir = resolve(process.argv[2] ?? '.evals');
const report = await evaluate({
  name: `Does a checklist help? (${real?.modelId ?? 'scripted model'})`,
  cases,
  variants: { plain: variant(false), checked: variant(true) },
  trials: 2,
  outDir,
  // Nobody watches a trial, so whatever it asks for is refused.
  onPending: () => ({ approved: false }),
});

console.log(reportToTable(report));
console.log(`Charts and timelines: ${join(outDir, 'report.html')}`);
assertThreshold(report, { variant: 'checked', minPassRate: 0.6 });
