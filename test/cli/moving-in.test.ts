
test('bridle acp serves the same agent, with a small first request, and its threads are the terminal\'s too', async () => {
  const app = await project(['Hello.']);
  const { child, output, ended } = app.start(['acp', '--check', 'true']);
  const replies = () => output.stdout.split('\n').slice(0, -1).map((line) => JSON.parse(line));
  async function request(id, method, params) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    await expect.poll(() => replies().find((reply) => reply.id === id), { timeout: 40_000 }).toHaveProperty('result');
    return replies().find((reply) => reply.id === id).result;
  }
  await request(1, 'initialize', { protocolVersion: 1 });
  const { sessionId } = await request(2, 'session/new', { cwd: app.root, mcpServers: [] });
  const prompt = [{ type: 'text', text: 'hi' }];
  expect(await request(3, 'session/prompt', { sessionId, prompt })).toMatchObject({ stopReason: 'end_turn' });
  expect(output.stdout).toContain('true passes');
  child.kill('SIGTERM');
  expect((await ended).code).toBe(0);
  expect((await app.run(['threads'])).stdout).toMatch(/completed +hi\n/);
  const { system, tools, messages } = app.api.requests[0].body;
  expect(countTokens(JSON.stringify({ system, tools, messages }))).toBeLessThan(3500);
  console.log('TOKENS', countTokens(JSON.stringify({ system, tools, messages })));
});
