// A host in a process of its own: it makes the calls in its argument, and prints what happened as one line of JSON.
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { workspace } from '../../src/index.ts';

const { options, calls, stay } = JSON.parse(process.argv[2]);
const report = { results: [], warnings: [], asked: [], grownBytes: 0, error: undefined };
const agent = createAgent({ model: scriptedModel([]), plugins: [workspace(options)], autonomy: 'act' });
let before: number;
try {
  for (const [toolName, input] of calls) {
    before = process.memoryUsage.rss();
    await agent
      .run('Go on.', {
        model: scriptedModel([{ calls: [{ toolName, input }] }, 'Done.']),
        onPending(pending) {
          report.asked.push(pending.input);
          return { approved: false };
        },
      })
      .on('tool-result', ({ output }) => report.results.push(output.value))
      .on('warning', ({ message }) => report.warnings.push(message));
  }
  report.grownBytes = process.resourceUsage().maxRSS * 1024 - before;
} catch (error) {
  report.error = error.message;
}
console.log(JSON.stringify(report));
if (stay) process.stdin.resume();
