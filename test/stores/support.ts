// What the tests of stores and fleets share with the processes that they start.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { flushCompileCache } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scriptedModel } from '@bridle/core/testing';

const COMPILE_CACHE = join(import.meta.dirname, '../../node_modules/.cache/node');

/** A folder that `onEnd` removes. */
export function scratch(onEnd) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-stores-'));
  onEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a script, with `settings` as JSON for its argument. `ready` is its first message. */
export function start(script, settings, { execArgv = [], fromSource = true } = {}) {
  const conditions = fromSource ? ['--conditions=bridle-source'] : [];
  const child = fork(script, [JSON.stringify(settings)], {
    execArgv: [...conditions, '--disable-warning=ExperimentalWarning', ...execArgv],
    env: { ...process.env, NODE_COMPILE_CACHE: COMPILE_CACHE },
  });
  const exited = once(child, 'exit').then(([code, signal]) => signal ?? code);
  const early = exited.then((how) => Promise.reject(new Error(`${script} ended with ${how} before its message.`)));
  const message = () => Promise.race([once(child, 'message').then(([first]) => first), early]);
  const ready = message();
  ready.catch(() => {});
  const kill = (signal = 'SIGKILL') => {
    child.kill(signal);
    return exited;
  };
  return { child, ready, message, exited, kill };
}

/** In a started process: its settings. It ends when the test's process does. */
export function startedWith() {
  // Node writes the cache when a process exits, which one that is killed never does.
  flushCompileCache();
  process.on('disconnect', () => process.exit());
  return JSON.parse(process.argv[2]);
}

/** The outside world: lines in a file, which outlast any process and any database. */
export function ledger(path) {
  appendFileSync(path, '');
  return {
    add: (line) => appendFileSync(path, `${line}\n`),
    lines: () => readFileSync(path, 'utf8').split('\n').slice(0, -1),
  };
}

/**
 * A scripted model whose reply depends on the request alone, so any process can go on where another stopped.
 * `reply` gets `inputs`, the user's texts, and `step`, counted from 1 since the last input that begins with "task".
 * It refuses a request in which calls and results do not pair up.
 */
export function statelessModel(reply) {
  function step({ prompt }) {
    const seen = { inputs: [], step: 1 };
    let open = [];
    for (const { role, content } of prompt) {
      const ids = (type) => content.filter((part) => part.type === type).map((part) => part.toolCallId);
      if (String(role === 'tool' ? ids('tool-result') : []) !== String(open)) throw new Error('Unpaired calls.');
      open = role === 'assistant' ? ids('tool-call') : [];
      if (role === 'assistant') seen.step++;
      for (const { text } of role === 'user' ? content : []) {
        seen.inputs.push(text);
        if (text?.startsWith('task')) seen.step = 1;
      }
    }
    if (!['user', 'tool'].includes(prompt.at(-1).role)) throw new Error('The request ends on the model.');
    return reply(seen);
  }
  return { ...scriptedModel([]), doStream: (request) => scriptedModel([step]).doStream(request) };
}

/** A seeded source of whole numbers below a bound. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export const logOf = (thread) => Array.fromAsync(thread.entries());

/** The texts that a log says the model was given, in order. */
export const delivered = (log) =>
  log
    .filter(({ type }) => type === 'task' || type === 'deliver')
    .flatMap(({ inputs }) => inputs.map((seq) => log[seq - 1].content[0].text));

/** A log's calls, each with all of its results. */
export const callsOf = (log) =>
  log
    .flatMap((entry) => (entry.type === 'step' ? entry.content : []))
    .filter(({ type }) => type === 'call')
    .map((call) => ({
      ...call,
      results: log.filter((entry) => entry.type === 'call-result' && entry.callId === call.id),
    }));

export const repeated = (lines) =>
  [...Map.groupBy(lines, String)].filter(([, all]) => all.length > 1).map(([line]) => line);
