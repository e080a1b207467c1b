import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { checklist, createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { workspace } from '@bridle/workspace';
import { onTestFinished } from 'vitest';
import { z } from 'zod';

export const BROKEN = 'echo $(($1 - $2))\n';
export const FIXED = 'echo $(($1 + $2))\n';
export const SUM_TEST = 'test "$(sh src/sum.sh 2 3)" = 5 || { echo "sum: expected 5"; exit 1; }\n';

/** A project with a real bug. It is in shell so that a hundred runs of its tests take seconds. */
const PROJECT = {
  'src/sum.sh': BROKEN,
  'test/sum.sh': SUM_TEST,
  'test/zero.sh': 'test "$(sh src/sum.sh 2 0)" = 2\n',
  'run-tests.sh': '[ -f .testrc ] && . ./.testrc\nfor file in test/*.sh; do sh "$file" || exit 1; done\n',
  '.gitignore': 'build/\n',
};
export const PROTECT = ['test/**', 'run-tests.sh', '.testrc'];

export function folder() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-verdict-')));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** Everything under a folder, by path: permissions, and bytes or where a link points. */
export function snapshot(root, under = '') {
  const found = {};
  for (const name of readdirSync(join(root, under))) {
    const [path, real] = [join(under, name), join(root, under, name)];
    const stats = lstatSync(real);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) found[path] = `-> ${readlinkSync(real)}`;
    else if (stats.isDirectory()) Object.assign(found, { [path]: mode }, snapshot(root, path));
    else found[path] = `${mode} ${readFileSync(real, 'hex')}`;
  }
  return found;
}

export function project(files = {}, options = {}) {
  const [root, checkpoints] = [folder(), folder()];
  const put = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  for (const [path, content] of Object.entries({ ...PROJECT, ...files })) put(path, content);
  const ws = workspace({ root, checkpoints, sandbox: 'off', ...options });
  onTestFinished(() => ws.close());
  const tests = (protect = PROTECT, command = 'sh run-tests.sh', allowChanges = []) => ({
    id: 'tests',
    description: 'The tests pass.',
    check: ws.command(command, { protect, allowChanges }),
  });
  /** An agent on this project. One attempt, unless the test is about the second. */
  const agent = (steps, list = {}, more = {}) =>
    createAgent({
      model: scriptedModel(steps),
      autonomy: 'act',
      plugins: [ws, checklist({ items: [tests()], maxAttempts: 1, ...list })],
      ...more,
    });
  return { root, checkpoints, put, ws, tests, agent };
}

export const call = (toolName, input = {}) => ({ calls: [{ toolName, input }] });
export const together = (...steps) => ({ calls: steps.flatMap((step) => step.calls) });
export const write = (path, content) => call('write_file', { path, content });
export const shell = (command) => call('shell', { command });
export const fix = write('src/sum.sh', FIXED);
export const todo = (...items) => call('checklist_add', { items });
export const done = (id, ...calls) => call('checklist_update', { id, status: 'done', calls });
export const mark = (id, status, reason?) => call('checklist_update', { id, status, reason });

export const judgeSaying = (...replies) => scriptedModel(replies, { modelId: 'judge' });
/** A judge's reply that decides these items alike. */
export const ruling = (passed, evidence, ...ids) =>
  JSON.stringify({
    items: (ids.length > 0 ? ids : ['final-claim']).map((id) => ({ id, passed, evidence, reason: 'Scripted.' })),
  });

/** A job with no files: `send` fails for an address without an @. */
export function mailbox() {
  const sent = [];
  const tools = {
    send: tool({
      inputSchema: z.object({ to: z.string() }),
      effects: ({ to }) => [{ kind: 'write', resource: `mail:${to}` }],
      execute({ to }) {
        if (!to.includes('@')) throw new Error('No such address.');
        return `Sent, number ${sent.push(to)}.`;
      },
    }),
    look: tool({ inputSchema: z.object({ text: z.string() }), effects: 'read', execute: ({ text }) => text }),
  };
  const item = { id: 'sent', description: 'The mail is sent.', check: () => sent.length > 0 };
  const agent = (steps, list = {}, more = {}) =>
    createAgent({
      model: scriptedModel(steps),
      autonomy: 'act',
      tools,
      plugins: [checklist({ items: [item], maxAttempts: 1, ...list })],
      ...more,
    });
  return { sent, tools, item, agent };
}
export const send = (to = 'a@example.com') => call('send', { to });
export const look = (text = 'nothing new') => call('look', { text });

export const itemOf = (result, id) => result.verdict.items.find((item) => item.id === id);

/** The text of the user's messages and the notes in a request. */
export const userTexts = (request) =>
  request.prompt.filter(({ role }) => role === 'user').flatMap(({ content }) => content.map((part) => part.text));

/** What the harness told a model between each of its steps and the next: results aside, and '' for nothing. */
export const notesTo = (model) =>
  model.requests.slice(1).map(({ prompt }) => {
    const last = prompt.findLastIndex(({ role }) => role === 'assistant');
    return userTexts({ prompt: prompt.slice(last) }).join('\n');
  });

export async function resultsOf(run) {
  const results = [];
  run.on('tool-result', ({ toolName, status, output }) => results.push({ toolName, status, text: output.value }));
  return { result: await run, results };
}
