import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { onTestFinished } from 'vitest';
import { needs } from '../../../../test/support/system.ts';
import { workspace } from '../../src/index.ts';

export function hasSandbox() {
  const works = spawnSync('sh', ['-c', 'command -v socat && bwrap --ro-bind / / --unshare-all true']).status === 0;
  return needs('bubblewrap and socat', works);
}

/** A temporary folder with these files, removed after the test. */
export function folder(files = {}) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'workspace-test-')));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) put(join(path, name), content);
  return path;
}

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export function open(options) {
  const ws = workspace(options);
  onTestFinished(() => ws.close());
  return ws;
}

/** A thread whose scripted model makes the calls that a test gives it. Approvals are refused unless `approve` is set. */
export function threadOn(ws, { autonomy = 'act', metadata = undefined } = {}) {
  const agent = createAgent({ model: scriptedModel([]), plugins: [ws], autonomy });
  const thread = agent.thread(undefined, { metadata });
  const events = [];
  const requests = [];

  async function step(calls, { approve = false, onEvent = (_event) => {}, ...options } = {}) {
    const model = scriptedModel([{ calls: calls.map(([toolName, input]) => ({ toolName, input })) }, 'Done.']);
    const asked = new Map();
    const onPending = (pending) => {
      asked.set(pending.callId, pending);
      return { approved: approve };
    };
    const start = events.length;
    const run = thread.run('Go on.', { model, onPending, ...options });
    for await (const event of run) {
      events.push(event);
      onEvent(event);
    }
    await run;
    requests.push(...model.requests);
    const own = events.slice(start);
    return own
      .filter((event) => event.type === 'tool-call')
      .map(({ callId }) => {
        const { status, output } = own.find((event) => event.type === 'tool-result' && event.callId === callId);
        return { status, text: output.value, asked: asked.get(callId) };
      });
  }

  const call = async (toolName, input, options?) => (await step([[toolName, input]], options))[0];
  const shell = (command, options?) => call('shell', { command }, options);
  return { thread, events, requests, step, call, shell };
}

export function gitIn(cwd) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  return (...args) => execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** A server on the host's loopback that records its requests. */
export async function serve(answer = (_request, response) => response.end('reached'), server = createServer()) {
  const seen = [];
  server.on('request', (request, response) => {
    seen.push({ method: request.method, url: request.url, authorization: request.headers.authorization });
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { seen, port: server.address().port };
}

/** A checkpoint starts git nine times, which is most of what a test of one tool costs. So only CI takes them here. */
export const checkpoints = process.env.CI ? undefined : false;

/** A workspace on a new folder, with one thread. */
export function desk(files = {}, { autonomy = 'act', ...options } = {}) {
  const root = folder(files);
  const ws = open({ root, sandbox: 'off', checkpoints, ...options });
  return { root, ws, read: (name) => readFileSync(join(root, name), 'utf8'), ...threadOn(ws, { autonomy }) };
}
