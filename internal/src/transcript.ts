import { BridleError, type ContentPart, type Entry, type Json, type Pending, type Thread } from '@bridle/core';

export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

/** An input, and what became of it. */
export interface Message {
  entry: EntryOf<'input'>;
  /** What the model is given: a `beforeInput` hook may have replaced the entry's. */
  content: ContentPart[];
  /** Why a `beforeInput` hook refused it. No model has seen it. */
  refused?: string;
  /** The task that it began or steered. */
  task?: Task;
  rewound?: boolean;
}

/** A call of the thread's own model. */
export interface Call {
  id: string;
  toolName: string;
  input: Json;
  /** Its latest start. */
  start?: EntryOf<'call-start'>;
  /** It has begun work under `ctx.once`. */
  usedOnce?: boolean;
  result?: EntryOf<'call-result'>;
  /** What it, or a descendant that it spawned, has asked. */
  questions: Question[];
}

/** A pending, with the position at which it was first raised. */
export interface Question {
  pending: Pending;
  task: Task;
  seq: number;
  open: boolean;
  answer?: EntryOf<'answer'>['answer'];
}

/** The messages that began a task, and what came of them. */
export interface Task {
  id: string;
  seq: number;
  messages: Message[];
  /** What a person would follow: steps, steering, pendings, answers, results and verdicts. */
  entries: Entry[];
  calls: Call[];
  /** The threads that its calls spawned. A child has a name once its call has a result. */
  children: Map<string, string | undefined>;
  /** How its last run ended, unless it has gone on since. */
  end?: EntryOf<'run-end'>;
  rewound?: boolean;
}

/** A thread's log, arranged by task. The packages that show or replay a thread all read it through this. */
export class Transcript {
  /** Without those that were rewound. */
  readonly tasks: Task[] = [];
  /** With them. */
  readonly allTasks: Task[] = [];
  /** Every input, by its position. */
  readonly messages = new Map<number, Message>();
  /** Those that the model has not been given yet. */
  readonly queued = new Set<Message>();
  readonly calls = new Map<string, Call>();
  /** The calls that have no result yet. */
  readonly openCalls = new Set<Call>();
  /** By the pending's id. */
  readonly questions = new Map<string, Question>();
  /** Rewound steps count too, as they do in a run's events. */
  steps = 0;
  /** The position of the latest `run-start`, or 0. */
  lastRun = 0;
  running = false;
  /** How the last run ended, unless one is under way or it was rewound. */
  end: EntryOf<'run-end'> | undefined;
  #last: Pick<Entry, 'seq' | 'type' | 'at'> | undefined;

  static of(entries: Iterable<Entry>): Transcript {
    const transcript = new Transcript();
    for (const entry of entries) transcript.add(entry);
    return transcript;
  }

  static async read(thread: Thread): Promise<Transcript> {
    const transcript = new Transcript();
    await transcript.catchUp(thread);
    return transcript;
  }

  get position(): number {
    return this.#last?.seq ?? 0;
  }

  get openQuestions(): Question[] {
    return [...this.openCalls].flatMap(({ questions }) => questions.filter(({ open }) => open));
  }

  /**
   * Reads what is new. Calls may overlap. The last entry is read again, to notice a thread that was deleted and made
   * anew: that rejects with `thread-not-found`.
   */
  async catchUp(thread: Thread): Promise<void> {
    let expected = this.#last;
    for await (const entry of thread.entries({ after: Math.max(0, this.position - 1) })) {
      if (expected && (entry.type !== expected.type || entry.at !== expected.at)) break;
      expected = undefined;
      if (entry.seq > this.position) this.add(entry);
    }
    if (expected)
      throw new BridleError('thread-not-found', `Thread ${thread.id} was deleted.`, { threadId: thread.id });
  }

  add(entry: Entry): void {
    this.#last = { seq: entry.seq, type: entry.type, at: entry.at };
    const task = this.tasks.at(-1);
    switch (entry.type) {
      case 'input': {
        const message = { entry, content: entry.content };
        this.messages.set(entry.seq, message);
        this.queued.add(message);
        break;
      }
      case 'screen':
        this.#screen(entry);
        break;
      case 'task':
        this.#begin(entry);
        break;
      case 'rewind':
        this.#rewind(entry.task);
        break;
      case 'run-start':
        this.running = true;
        this.lastRun = entry.seq;
        this.end = undefined;
        if (task?.end?.status === 'waiting') task.end = undefined;
        break;
      case 'run-end':
        this.running = false;
        this.end = entry;
        // A run that only compacts, or fails before its task begins, says nothing about a task that had finished.
        if (task && !['completed', 'unverified', 'aborted'].includes(task.end?.status ?? '')) task.end = entry;
        break;
      default:
        if (task) this.#addToTask(task, entry);
    }
  }

  #addToTask(task: Task, entry: Entry): void {
    switch (entry.type) {
      case 'deliver':
        this.#take(entry.inputs, task);
        break;
      case 'step':
        this.#step(task, entry);
        break;
      case 'call-start': {
        const call = this.calls.get(entry.callId);
        if (call) call.start = entry;
        return;
      }
      case 'once': {
        const call = this.calls.get(entry.callId);
        if (call) call.usedOnce = true;
        return;
      }
      case 'pending':
        this.#ask(task, entry.seq, entry.pending.callId, [entry.pending]);
        break;
      case 'call-wait':
      case 'call-park':
        this.#ask(task, entry.seq, entry.callId, entry.pending);
        break;
      case 'answer': {
        const question = this.questions.get(entry.pendingId);
        if (question) Object.assign(question, { open: false, answer: question.answer ?? entry.answer });
        break;
      }
      case 'call-result':
        this.#settle(task, entry);
        break;
      case 'usage':
        if (entry.child) task.children.set(entry.child.threadId, task.children.get(entry.child.threadId));
        return;
      case 'verdict':
        break;
      default:
        return;
    }
    task.entries.push(entry);
  }

  #screen({ input, content, refused }: EntryOf<'screen'>): void {
    const message = this.messages.get(input);
    if (!message) return;
    Object.assign(message, { content: content ?? message.content, refused });
    if (refused !== undefined) this.queued.delete(message);
  }

  #begin({ id, seq, inputs }: EntryOf<'task'>): void {
    for (const call of this.openCalls) this.#close(call);
    const task: Task = { id, seq, messages: [], entries: [], calls: [], children: new Map() };
    task.messages = this.#take(inputs, task);
    this.tasks.push(task);
    this.allTasks.push(task);
  }

  #rewind(taskId: string): void {
    const from = this.allTasks.findLast(({ id }) => id === taskId)?.seq ?? Infinity;
    const kept = this.tasks.findLastIndex(({ seq }) => seq < from) + 1;
    for (const task of this.tasks.splice(kept)) task.rewound = true;
    for (const message of this.messages.values()) message.rewound = !message.task || message.task.rewound;
    for (const call of this.openCalls) this.#close(call);
    this.queued.clear();
    this.running = false;
    this.end = undefined;
  }

  #take(positions: number[], task: Task): Message[] {
    const messages = positions.flatMap((seq) => this.messages.get(seq) ?? []);
    for (const message of messages) {
      message.task = task;
      this.queued.delete(message);
    }
    return messages;
  }

  #step(task: Task, { content }: EntryOf<'step'>): void {
    this.steps += 1;
    task.end = undefined;
    for (const part of content) {
      if (part.type !== 'call') continue;
      const call: Call = { id: part.id, toolName: part.toolName, input: part.input, questions: [] };
      task.calls.push(call);
      this.calls.set(call.id, call);
      this.openCalls.add(call);
    }
  }

  #ask(task: Task, seq: number, callId: string, pendings: Pending[]): void {
    const questions = this.calls.get(callId)?.questions ?? [];
    for (const pending of pendings) {
      if (this.questions.has(pending.id)) continue;
      // A call that is asked about again, as after a deploy, has only its latest question.
      for (const earlier of questions) earlier.open &&= earlier.pending.callId !== pending.callId;
      const question = { pending, task, seq, open: true };
      this.questions.set(pending.id, question);
      questions.push(question);
    }
  }

  #settle(task: Task, result: EntryOf<'call-result'>): void {
    for (const { threadId, name } of result.children ?? []) task.children.set(threadId, name);
    const call = this.calls.get(result.callId);
    if (!call) return;
    call.result = result;
    this.#close(call);
  }

  #close(call: Call): void {
    for (const question of call.questions) question.open = false;
    this.openCalls.delete(call);
  }
}
