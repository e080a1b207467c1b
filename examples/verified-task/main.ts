import { stripVTControlCharacters } from 'node:util';
import { type CheckResult, checklist, createAgent } from '@bridle/core';
import { desk, tools } from './desk.ts';
import { isScripted, judge, worker } from './models.ts';

/** Asks the billing system, not the model. */
function duplicateIsRefunded(): CheckResult {
  const refunded = desk.charges.filter((charge) => charge.refunded);
  return {
    passed: refunded.length === 1 && refunded[0]?.order === 'A-1042',
    detail: `Refunded so far: ${refunded.map(({ id }) => id).join(', ') || 'nothing'}.`,
  };
}

const agent = createAgent({
  model: worker,
  instructions: 'You work at a support desk. Put the problem right, then save a short reply to the customer.',
  tools,
  autonomy: 'act',
  plugins: [
    checklist({
      items: [
        { id: 'refund', description: 'The duplicate charge is refunded, and no other.', check: duplicateIsRefunded },
        { id: 'reply', description: 'A reply is saved.', check: () => desk.draft.trim() !== '' },
        // No code can decide this one, so it goes to the judge once the others pass.
        { id: 'truthful', description: 'The saved reply gives the amount and timing that the refund really has.' },
      ],
      judge,
    }),
  ],
});

const print = (text: string): void => console.log(stripVTControlCharacters(text));

print(
  isScripted
    ? 'The worker and the judge are scripted (set ANTHROPIC_API_KEY for real ones). The tools and checks are real.'
    : `Worker: ${worker.modelId}. Judge: ${judge.modelId}.`,
);

const result = await agent
  .run('Ticket from a customer: "You charged me twice for order A-1042."')
  .on('tool-call', ({ toolName, input }) => print(`> ${toolName} ${JSON.stringify(input)}`))
  .on('step-end', ({ text }) => text && print(`Worker: ${text}`))
  .on('verdict', ({ verdict }) => {
    for (const { id, status, decidedBy, detail } of verdict.items) {
      if (decidedBy) print(`  ${status} ${id} (${decidedBy})${detail ? `: ${detail}` : ''}`);
    }
  });

print(`\nStatus: ${result.status}. Verified: ${result.verified}. ${result.reason ?? ''}`.trimEnd());
for (const { id, evidence } of result.verdict?.items ?? []) for (const { text } of evidence) print(`  ${id}: ${text}`);
process.exitCode = result.verified ? 0 : 1;
