import type { Agent, Entry, Json, Pending } from '@bridle/core';

export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

/** One task: the user's messages that began it, and the entries that make up the assistant's reply. */
export interface Turn {
  id: string;
  inputs: EntryOf<'input'>[];
  entries: Entry[];
  /** How its last run ended, unless it has gone on since. */
  end?: EntryOf<'run-end'>;
  /** The calls whose output a client has supplied. */
  supplied: Set<string>;
}

/** A pending, with the position at which it was first raised. */
export interface Question {
  pending: Pending;
  turn: Turn;
  seq: number;
  open: boolean;
}

/** The task data that ties a stored input to the client's id for the message. */
export function dataFor(messageId: string): Json {
  return { http: { v: 1, messageId } };
}

export function messageIdOf(input: EntryOf<'input'>): string {
  const id = (input.data as { http?: { messageId?: unknown } } | undefined)?.http?.messageId;
  return typeof id === 'string' ? id : `input-${input.seq}`;
}

/** A thread's log, arranged as a chat. */
export class ChatLog {
  readonly agent: Agent;
  readonly threadId: string;
  readonly turns: Turn[] = [];
  readonly inputs = new Map<number, EntryOf<'input'>>();
  /** Inputs that the model has not been given yet. */
  readonly queued = new Set<EntryOf<'input'>>();
  readonly questions = new Map<string, Question>();
  steps = 0;
  /** How the thread's last run ended, unless one is under way. */
  end: EntryOf<'run-end'> | undefined;
  running = false;
  #position = 0;
  /** The open questions, by the call of this thread that they hold up. */
  readonly #waits = new Map<string, Question[]>();

  constructor(agent: Agent, threadId: string) {
    this.agent = agent;
    this.threadId = threadId;
  }

  /** Whether input is queued behind a task that waits for an answer. A message sent after the question replaces the task. */
  get blocked(): boolean {
    if (this.queued.size === 0 || this.end?.status !== 'waiting') return false;
    const asked = [...this.questions.values()].findLast(({ open }) => open)?.seq;
    return asked !== undefined && [...this.queued].every(({ seq, when }) => when === 'steer' || seq < asked);
  }

  /** Reads to the end of the log, and says whether it had grown. */
  async catchUp(): Promise<boolean> {
    const after = this.#position;
    for await (const entry of this.agent.thread(this.threadId).entries({ after })) this.#add(entry);
    return this.#position > after;
  }

  #add(entry: Entry): void {
    this.#position = entry.seq;
    const turn = this.turns.at(-1);
    switch (entry.type) {
      case 'input':
        this.inputs.set(entry.seq, entry);
        this.queued.add(entry);
        return;
      case 'task':
        for (const callId of this.#waits.keys()) this.#close(callId);
        this.turns.push({
          id: `reply-${entry.seq}`,
          inputs: this.#take(entry.inputs),
          entries: [],
          supplied: new Set(),
        });
        return;
      case 'run-start':
        this.running = true;
        this.end = undefined;
        if (turn?.end?.status === 'waiting') turn.end = undefined;
        return;
      case 'run-end':
        this.running = false;
        this.end = entry;
        // A run that only compacts, or fails before its task begins, says nothing about a task that had finished.
        if (turn && !['completed', 'unverified', 'aborted'].includes(turn.end?.status ?? '')) turn.end = entry;
        return;
      case 'deliver':
        this.#take(entry.inputs);
        break;
      case 'step':
        this.steps += 1;
        if (turn) turn.end = undefined;
        break;
      case 'pending':
        if (turn) this.#ask(turn, entry.seq, entry.pending.callId, [entry.pending]);
        break;
      case 'call-wait':
      case 'call-park':
        if (turn) this.#ask(turn, entry.seq, entry.callId, entry.pending);
        break;
      case 'answer': {
        const question = this.questions.get(entry.pendingId);
        if (question) question.open = false;
        if (question?.pending.kind === 'input') question.turn.supplied.add(question.pending.callId);
        break;
      }
      case 'call-result':
        this.#close(entry.callId);
        break;
      case 'verdict':
        break;
      default:
        return;
    }
    turn?.entries.push(entry);
  }

  #take(positions: number[]): EntryOf<'input'>[] {
    const inputs = positions.flatMap((seq) => this.inputs.get(seq) ?? []);
    for (const input of inputs) this.queued.delete(input);
    return inputs;
  }

  #ask(turn: Turn, seq: number, callId: string, pendings: Pending[]): void {
    const questions = pendings
      .filter(({ id }) => !this.questions.has(id))
      .map((pending) => ({ pending, turn, seq, open: true }));
    for (const question of questions) this.questions.set(question.pending.id, question);
    this.#waits.set(callId, [...(this.#waits.get(callId) ?? []), ...questions]);
  }

  #close(callId: string): void {
    for (const question of this.#waits.get(callId) ?? []) question.open = false;
    this.#waits.delete(callId);
  }
}
