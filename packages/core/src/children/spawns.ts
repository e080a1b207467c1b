import type { BridleError } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import type { Agent } from '../contracts/agent.ts';
import type { ChildReport, EntryBody } from '../contracts/entry.ts';
import type { RunResult } from '../contracts/result.ts';
import type { Input } from '../contracts/thread.ts';
import { type Caller, checkDepth, childError, childId, childrenOf, type Member, waitsOutOutage } from './family.ts';
import { pendingsBelow } from './pendings.ts';
import { reportsOf } from './reports.ts';

export type SpawnRequest = { agent: Agent; input: Input; name?: string; data?: Json };

export type RunChild = (threadId: string, request: SpawnRequest, caller: Caller) => Promise<RunResult>;

/** The children that one execution of a call spawns. */
export interface Spawns {
  /** Once the call is parked these promises never settle, so that no `catch` in the tool mistakes a wait for a failure. */
  spawn(request: SpawnRequest, caller: Caller): Promise<RunResult>;
  /** Waits for every child. A parked call waits for what they wait for, which is nothing after a pause or an `outage`. */
  close(): Promise<{ park?: EntryBody; outage?: BridleError; children?: ChildReport[] }>;
}

/** `leave` is called when a child has to wait. */
export function newSpawns(parent: Member, callId: string, runChild: RunChild, leave: () => void): Spawns {
  const ended: Promise<unknown>[] = [];
  let parked = false;
  let outage: BridleError | undefined;
  const park = (): void => {
    parked = true;
    leave();
  };
  return {
    spawn: (request, { repeatable, acted }) =>
      new Promise((resolve, reject) => {
        if (parked) return;
        checkDepth(parent);
        const threadId = childId(callId, ended.length + 1);
        const caller = { repeatable, acted: acted || ended.length > 0 };
        const failed = (error: BridleError): void => {
          const state = childrenOf(parent, callId).find((child) => child.threadId === threadId)?.state;
          if (state && waitsOutOutage(state, caller)) outage = error;
          if (outage || parked) park();
          else reject(state && error.message === state.end?.error?.message ? childError(state, caller, error) : error);
        };
        const finished = (result: RunResult): void =>
          parked || result.status === 'waiting' ? park() : resolve(result);
        ended.push(runChild(threadId, request, caller).then(finished, failed));
      }),
    async close() {
      await Promise.all(ended);
      if (!parked) return reportsOf(parent, callId);
      const waiting = childrenOf(parent, callId).filter((child) => child.state.status === 'waiting');
      return { park: { type: 'call-park', callId, pending: waiting.flatMap(pendingsBelow) }, outage };
    },
  };
}
