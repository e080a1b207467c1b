// The client that the official conformance suite starts: an agent whose scripted model calls each of the server's tools.
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { mcp } from '@bridle/mcp';

/** How often the user is willing to sign in. */
const SIGN_INS = 3;

const { client_id: clientId, client_secret: clientSecret } = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
const suite = { url: process.argv.at(-1), oauth: { clientId, clientSecret } };
const plugin = await mcp({ servers: { suite }, onElicit: () => ({}) });

/** What went wrong, if anything did. */
async function callEachTool() {
  let [{ tools, error }] = plugin.status();
  const steps = tools.map((toolName) => ({
    calls: [{ toolName, input: toolName.endsWith('add_numbers') ? { a: 2, b: 3 } : {} }],
  }));
  await createAgent({ model: scriptedModel([...steps, 'Done.']), plugins: [plugin], autonomy: 'act' })
    .run('Go')
    .on('tool-result', ({ status, output }) => {
      if (status !== 'ok') error = output.value;
    });
  return error;
}

let failure = await callEachTool();
for (let count = 0; count < SIGN_INS && plugin.status()[0].needsSignIn; count++) {
  // The suite's sign-in page redirects at once, so fetching it stands in for the user.
  failure = await plugin.signIn('suite', { open: (url) => fetch(url) }).then(callEachTool, String);
}
await plugin.close();
if (failure) throw new Error(failure);
