// An MCP server with one tool. It leaves a file named `started` in its folder.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

writeFileSync('started', '');
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'tides', version: '1' },
    },
    'tools/list': { tools: [{ name: 'next', description: 'The next tide', inputSchema: { type: 'object' } }] },
  }[method];
  const body = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...body }));
}
