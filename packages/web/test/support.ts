import { once } from 'node:events';
import { createServer } from 'node:http';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { web } from '@bridle/web';
import { onTestFinished } from 'vitest';

/** A loopback server for one test. These tests connect to nothing else. */
export async function serve(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address();
  return { port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, requests };
}

export const answering = (type, body, status = 200, headers = {}) =>
  serve((_, response) => response.writeHead(status, { 'content-type': type, ...headers }).end(body));

/** The result of one call that a scripted model makes. */
export async function call(options, toolName, input) {
  const model = scriptedModel([{ calls: [{ toolName, input }] }, 'Done.']);
  const run = createAgent({ model, plugins: [web(options)], autonomy: 'act' }).run('Go');
  let result;
  run.on('tool-result', ({ status, output }) => {
    result = { status, text: output.value };
  });
  await run;
  return result;
}

export const failure = (text) => ({ status: 'error', text });
