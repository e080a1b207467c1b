import type { Json } from '../base/json.ts';
import type { Agent } from '../contracts/agent.ts';
import type { ChildReport, EntryBody } from '../contracts/entry.ts';
import type { RunResult } from '../contracts/result.ts';
import type { Input } from '../contracts/thread.ts';
import { checkDepth, childId, childrenOf, type Member } from './family.ts';
import { pendingsBelow } from './pendings.ts';
import { reportsOf } from './reports.ts';

export type SpawnRequest = { agent: Agent; input: Input; name?: string; data?: Json };

/** The children that one execution of a call spawns. */
export class Spawns {
  readonly #parent: Member;
  readonly #callId: string;
  readonly #runChild: (threadId: string, request: SpawnRequest) => Promise<RunResult>;
  readonly #leave: () => void;
  readonly #ended: Promise<unknown>[] = [];
  #parked = false;

  /** `leave` is called when a child has to wait. */
  constructor(
    parent: Member,
    callId: string,
    runChild: (threadId: string, request: SpawnRequest) => Promise<RunResult>,
    leave: () => void,
  ) {
    this.#parent = parent;
    this.#callId = callId;
    this.#runChild = runChild;
    this.#leave = leave;
  }

  /** Once the call is parked these promises never settle, so that no `catch` in the tool mistakes a wait for a failure. */
  spawn(request: SpawnRequest): Promise<RunResult> {
    return new Promise((resolve, reject) => {
      if (this.#parked) return;
      checkDepth(this.#parent);
      const ended = this.#runChild(childId(this.#callId, this.#ended.length + 1), request).then(
        (result) => {
          this.#parked ||= result.status === 'waiting';
          if (this.#parked) this.#leave();
          else resolve(result);
        },
        (error) => this.#parked || reject(error),
      );
      this.#ended.push(ended);
    });
  }

  /** Waits for every child. A parked call waits for what they wait for, which is nothing after a pause. */
  async close(): Promise<{ waits?: EntryBody; children?: ChildReport[] }> {
    await Promise.all(this.#ended);
    if (!this.#parked) return reportsOf(this.#parent, this.#callId);
    const waiting = childrenOf(this.#parent, this.#callId).filter((child) => child.state.status === 'waiting');
    return { waits: { type: 'call-park', callId: this.#callId, pending: waiting.flatMap(pendingsBelow) } };
  }
}
