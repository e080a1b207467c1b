// A stdio MCP server that misbehaves as its argument asks. It is written on the wire format, since an SDK would not let it.
import { appendFileSync, existsSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';

const {
  pages,
  repeatCursor,
  emptyCursor,
  mute,
  noisy,
  stubborn,
  log,
  needs,
  results = {},
  instructions,
} = JSON.parse(process.argv[2]);
const note = (entry) => log && appendFileSync(log, `${JSON.stringify(entry)}\n`);
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);

note({ pid: process.pid });
if (needs && !existsSync(needs)) {
  writeSync(2, 'The database is missing');
  process.exit(2);
}
if (stubborn) {
  process.on('SIGTERM', () => {});
  setTimeout(() => {}, 120_000);
}
if (noisy) {
  await new Promise((resolve) => process.stderr.write('x'.repeat(256 * 1024), resolve));
  process.stdout.write('Listening on stdio\n{"level":"info"}\n');
}

function call(id, { name, arguments: input, _meta }) {
  if (name === 'crash') {
    writeSync(2, 'Out of cheese');
    process.exit(3);
  }
  if (name === 'hang') {
    return send({ method: 'notifications/progress', params: { progressToken: _meta.progressToken, progress: 1 } });
  }
  if (name === 'dawdle') {
    const params = { progressToken: _meta.progressToken, progress: 1 };
    return setInterval(() => send({ method: 'notifications/progress', params }), 10).unref();
  }
  if (name === 'refuse') return send({ id, error: { code: -32602, message: 'No such customer' } });
  if (name === 'grow') {
    pages[0].push({ name: 'grown' });
    send({ method: 'notifications/tools/list_changed' });
  }
  send({ id, result: results[name] ?? { content: [{ type: 'text', text: `${name} ${JSON.stringify(input)}` }] } });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  note({ method, name: params?.name });
  if (mute) continue;
  if (method === 'initialize') {
    const serverInfo = { name: 'unruly', version: '1' };
    const capabilities = { tools: { listChanged: true } };
    send({ id, result: { protocolVersion: params.protocolVersion, serverInfo, capabilities, instructions } });
  } else if (method === 'tools/list' && emptyCursor) {
    if (params?.cursor !== '') send({ id, result: { tools: pages[0], nextCursor: '' } });
    else if (pages[1]) send({ id, result: { tools: pages[1] } });
    else send({ id, error: { code: -32602, message: 'Invalid cursor' } });
  } else if (method === 'tools/list') {
    const page = Number(params?.cursor ?? 0);
    const last = page === pages.length - 1;
    send({ id, result: { tools: pages[page], nextCursor: last ? repeatCursor && String(page) : String(page + 1) } });
  } else if (method === 'tools/call') call(id, params);
}
