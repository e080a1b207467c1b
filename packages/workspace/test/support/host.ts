// A host in a process of its own: it makes the calls in its argument, and prints what happened as one line of JSON.
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { workspace } from '../../src/index.ts';

const { options, calls, stay, approve = false } = JSON.parse(process.argv[2]);
const report = { results: [], warnings: [], asked: [], grownBytes: 0, error: undefined };
const agent = createAgent({ model: scriptedModel([]), plugins: [workspace(options)], autonomy: 'act' });
const thread = agent.thread();
let before: number;
try {
  for (const [toolName, input] of calls) {
    before = process.memoryUsage.rss();
    await thread
      .run('Go on.', {
        model: scriptedModel([{ calls: [{ toolName, input }] }, 'Done.']),
        onPending(pending) {
          report.asked.push(pending.input);
          return { approved: approve };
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
