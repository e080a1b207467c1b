import { BridleError, type Thread } from '@bridle/core';
import { type ExposedPort, exposePort } from './sandbox/network/expose.ts';
import type { Jobs } from './shell/jobs.ts';
import type { Site, Sites } from './site.ts';

type Handle = Pick<Thread, 'id' | 'inspect'>;

/** What the host does with a thread's sandbox between runs. */
export class Threads {
  readonly #sites: Sites;
  readonly #jobs: Jobs;
  readonly #exposed = new Map<ExposedPort, string>();

  constructor(sites: Sites, jobs: Jobs) {
    this.#sites = sites;
    this.#jobs = jobs;
  }

  async expose(thread: Handle, port: number): Promise<ExposedPort> {
    checkThread('expose', thread);
    if (!Number.isInteger(port) || port < 1 || port > 65_535)
      throw invalid(`expose: ${JSON.stringify(port)} is not a port.`);
    const { key, sandbox, ownTmp } = await this.#siteOf(thread);
    if (sandbox === 'remote') throw invalid("expose: an AI SDK sandbox's ports are opened by its own provider.");
    // Commands share the host's loopback.
    if (!ownTmp) return { url: `http://localhost:${port}`, close: async () => {} };
    const relay = await exposePort(port, () => this.#sites.seats.get(key)?.sandbox.enter);
    this.#exposed.set(relay, key);
    return { url: relay.url, close: () => this.#unexpose([relay]) };
  }

  async release(thread: Handle): Promise<void> {
    checkThread('release', thread);
    // By its id where that is enough, because the thread and its root may have been deleted already.
    const known = [...new Set([...this.#sites.seats.keys(thread.id), ...this.#jobs.keys(thread.id)])];
    const keys =
      known.length > 1
        ? await this.#siteOf(thread).then(
            ({ key }) => [key],
            () => known,
          )
        : known;
    await this.#unexpose([...this.#exposed].flatMap(([relay, key]) => (keys.includes(key) ? relay : [])));
    await this.#jobs.close(keys);
    await this.#sites.seats.release(keys);
  }

  async close(): Promise<void> {
    await this.#unexpose([...this.#exposed.keys()]);
    await this.#jobs.close();
    await this.#sites.close();
  }

  async #unexpose(relays: readonly ExposedPort[]): Promise<void> {
    await Promise.all(relays.map((relay) => this.#exposed.delete(relay) && relay.close()));
  }

  async #siteOf(thread: Handle): Promise<Site> {
    const { metadata } = await thread.inspect();
    return this.#sites.of({ threadId: thread.id, rootThreadId: thread.id, metadata, emit() {} });
  }
}

function checkThread(method: string, thread: Handle): void {
  if (typeof thread?.inspect !== 'function') throw invalid(`${method} takes a thread, such as agent.thread(id).`);
}

function invalid(message: string): BridleError {
  return new BridleError('invalid-option', `workspace: ${message}`);
}
