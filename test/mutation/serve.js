// Runs in Vitest's worker, and tests one mutant after another on modules that stay loaded.
import { on } from 'node:events';
import { basename, dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inject, TestRunner, vi } from 'vitest';
import { startTests } from 'vitest/internal/browser';

/** A test that takes longer is left out, since each surviving mutant would pay for it. */
const SLOW_MS = 120;
const TIMEOUT_MS = 1000;

const now = performance.now.bind(performance);
globalThis.__stryker__ ??= {};
const stryker = globalThis.__stryker__;
const idOf = (test) => `${test.file.name}#${test.id}`;
const fileOf = (id) => id.split('#')[0];

async function isBusy() {
  const before = performance.eventLoopUtilization();
  await sleep(50);
  return performance.eventLoopUtilization(before).utilization > 0.8;
}

export default class Serve extends TestRunner {
  /** By source file, the tests that killed its latest mutants. They are likely to kill the next. */
  #killers = new Map();
  #hung = false;

  async onBeforeCollect() {
    const channel = new BroadcastChannel('mutants');
    const requests = on(channel, 'message');
    // What a mutant leaves behind counts only if a test notices it.
    for (const event of ['unhandledRejection', 'uncaughtException'])
      process.removeAllListeners(event).on(event, () => {});
    channel.postMessage('ready');
    for await (const [{ data }] of requests) {
      channel.postMessage(await (data.mutant ? this.#testMutant(data) : this.#cover()));
    }
  }

  async #cover() {
    const all = await this.#run(inject('files'), { timeout: 60_000 });
    const failed = all.find(({ error }) => error);
    if (failed) return { status: 'error', errorMessage: `${failed.name}: ${failed.error}` };
    const quick = all.filter(({ ms }) => ms < SLOW_MS);
    const { mutantCoverage } = stryker;
    mutantCoverage.perTest = Object.fromEntries(quick.map(({ id }) => [id, mutantCoverage.perTest[id] ?? {}]));
    const tests = quick.map(({ id, name, ms }) => ({ id, name, timeSpentMs: ms, status: 0 }));
    return { status: 'complete', tests, mutantCoverage };
  }

  async #testMutant(request, timeout = TIMEOUT_MS) {
    const { mutant, source, ids, hitLimit } = request;
    if (this.#hung && (await isBusy())) return { spoilt: 'A test that hung is still running.' };
    this.#hung = false;
    const killers = this.#killers.get(source) ?? [];
    const likely = killers.filter((id) => ids.includes(id));
    const others = ids.filter((id) => !likely.includes(id));
    const near = others.filter((id) => id.includes(`/test/${basename(dirname(source))}/`));
    Object.assign(stryker, { activeMutant: mutant, hitCount: 0, hitLimit });
    const tried = await this.#runSome(likely, timeout);
    if (!tried.at(-1)?.error)
      tried.push(...(await this.#runSome([...near, ...others.filter((id) => !near.includes(id))], timeout)));
    const endless = stryker.hitCount > hitLimit;
    stryker.activeMutant = undefined;

    const { id, error } = tried.at(-1) ?? {};
    if (!error) return { status: 'survived', nrOfTests: tried.length };
    const [again] = await this.#runSome([id], 60_000);
    if (again.error) return { spoilt: `"${again.name}" fails without the mutant too: ${again.error}` };
    this.#hung = endless || error.startsWith('Test timed out');
    // A test that is only slow, as on a busy machine, has killed nothing.
    if (this.#hung && !endless && timeout < again.ms * 20) return this.#testMutant(request, again.ms * 40);
    this.#killers.set(source, [...new Set([id, ...killers])].slice(0, 12));
    if (this.#hung) return { status: 'timeout', reason: error };
    return { status: 'killed', killedBy: [id], failureMessage: error, nrOfTests: tried.length };
  }

  #runSome(ids, timeout) {
    return this.#run([...new Set(ids.map(fileOf))], { only: new Set(ids), timeout });
  }

  /** Runs tests until one fails. */
  async #run(files, { only, timeout }) {
    const results = [];
    const failed = () => Boolean(results.at(-1)?.error);
    let began;
    // This runner reports to nobody.
    const runner = new TestRunner({ ...this.config, testTimeout: timeout });
    runner.trace = this.trace;
    runner.importFile = (...args) => this.importFile(...args);
    runner.onBeforeRunTask = (test) => {
      if (failed() || (only && !only.has(idOf(test)))) test.mode = 'skip';
      if (!only) stryker.currentTestId = idOf(test);
      began = now();
    };
    runner.onAfterRunTask = (test) => {
      stryker.currentTestId = undefined;
      const error = test.result.state === 'fail' && String(test.result.errors[0].message).slice(0, 300);
      results.push({ id: idOf(test), name: test.fullName, ms: now() - began, error });
    };
    for (const file of files) {
      if (!failed()) await startTests([resolve(file)], runner);
      vi.useRealTimers();
    }
    return results;
  }
}
