import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { workspace } from '@bridle/workspace';

/** Uses each tool that needs a program or a file beside the package's JavaScript. */
export async function POST() {
  const ws = workspace({ root: process.env.NEXT_APP_ROOT });
  const model = scriptedModel([
    { calls: [{ toolName: 'write_file', input: { path: 'a.txt', content: 'needle' } }] },
    { calls: [{ toolName: 'grep', input: { pattern: 'needle' } }] },
    { calls: [{ toolName: 'shell', input: { command: 'cat a.txt' } }] },
    'Done.',
  ]);
  const agent = createAgent({ model, plugins: [ws], autonomy: 'act' });
  const { threadId } = await agent.run('Go.');
  const entries = await Array.fromAsync(agent.thread(threadId).entries());
  await ws.close();
  return Response.json(entries.filter(({ type }) => type === 'call-result'));
}
