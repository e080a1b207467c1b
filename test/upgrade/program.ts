// An application on either release. It does one job, sends the result and waits to be killed.
import { createQueue, postgresStore } from '@bridle/postgres';
import { sqliteStore } from '@bridle/sqlite';
import { ledger, startedWith } from '../stores/support.ts';
import { clerk, continueThreads, writeThreads } from './threads.ts';

const { job, path, url, schema, ...settings } = startedWith();
const store = path ? sqliteStore(path) : postgresStore(url, { schema });

const jobs = {
  write: () => writeThreads(store),
  continue: () => continueThreads(store),

  /** For each thread, the error codes of reading it and of running it. */
  async open() {
    const agent = clerk(store, () => {});
    const codeOf = (promise) => promise.then(() => 'opened').catch((error) => error.code);
    const codes = {};
    for (const id of settings.ids) {
      codes[id] = [await codeOf(agent.thread(id).inspect()), await codeOf(agent.thread(id).run('task send'))];
    }
    return codes;
  },

  async submit() {
    const queue = await createQueue({ agent: clerk(store, () => {}) });
    for (const id of settings.ids) await queue.submit(id, settings.input);
  },

  async work() {
    const { add } = ledger(settings.ledger);
    const agent = clerk(store, (tool, threadId) => add(JSON.stringify({ worker: settings.name, tool, threadId })));
    await (await createQueue({ agent })).work({ concurrency: 2 });
  },
};

process.send({ result: await jobs[job](), core: import.meta.resolve('@bridle/core') });
