// The client that the official conformance suite starts: an agent whose scripted model calls each of the server's tools.
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { mcp } from '@bridle/mcp';

const plugin = await mcp({ servers: { suite: { url: process.argv.at(-1) } }, onElicit: () => ({}) });
const [{ tools, error }] = plugin.status();
if (error) throw new Error(error);
const steps = tools.map((toolName) => ({
  calls: [{ toolName, input: toolName.endsWith('add_numbers') ? { a: 2, b: 3 } : {} }],
}));
await createAgent({ model: scriptedModel([...steps, 'Done.']), plugins: [plugin], autonomy: 'act' })
  .run('Go')
  .on('tool-result', ({ status, output }) => {
    if (status === 'ok') return;
    console.error(output);
    process.exitCode = 1;
  });
await plugin.close();
