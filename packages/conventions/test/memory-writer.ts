// One of several processes that write to the same memory folder.
import { memory } from '@bridle/conventions';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';

const [dir, writer] = process.argv.slice(2);
const steps = Array.from({ length: 10 }, (_, n) => ({
  calls: [{ toolName: 'memory_update', input: { name: 'log', new_string: `${writer}-${n}` } }],
}));
const agent = createAgent({ model: scriptedModel([...steps, 'Done.']), plugins: [memory({ dir })] });
process.once('message', () => agent.run('Go').then(() => process.disconnect()));
process.send('ready');
