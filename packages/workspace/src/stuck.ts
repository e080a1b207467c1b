import type { Entry } from '@bridle/core';

/** How often a check may fail again after edits to one file before the model is told. */
const ROUNDS = 5;
/** Many commands fail once and are never run again, so only the latest failures are followed. */
const FOLLOWED_CHECKS = 20;
const NAME_CHARS = 200;
const EDIT_TOOLS = ['edit_file', 'write_file'];

/** A check that is failing: the files edited since it last ran, and after how many rounds of edits to each it has failed. */
interface Failing {
  check: string;
  edited: readonly string[];
  rounds: ReadonlyMap<string, number>;
}

/** Follows a task's edits and failing checks, to notice when the model is guessing. */
export interface Stuck {
  /** The latest step's edits and commands, by call id. */
  calls: Readonly<Record<string, { path?: string; command?: string }>>;
  failing: readonly Failing[];
  /** The `afterEdit` command that is failing. */
  afterEdit?: string;
  /** A note that the model is still to be given. */
  nudge?: string;
}

export const notStuck: Stuck = { calls: {}, failing: [] };

/** `afterEdit` is the command of that option which is failing as of this entry, if any. */
export function reduceStuck(stuck: Stuck, entry: Entry, afterEdit: string | undefined): Stuck {
  switch (entry.type) {
    case 'task':
    case 'rewind':
      return notStuck;
    case 'step':
      return { ...stuck, calls: Object.fromEntries(entry.content.flatMap(editOrCommand)) };
    case 'call-result': {
      const { path, command } = stuck.calls[entry.callId] ?? {};
      if (path && entry.status === 'ok')
        return { ...stuck, failing: stuck.failing.map((each) => ({ ...each, edited: [...each.edited, path] })) };
      const ran = entry.status === 'ok' || entry.status === 'error';
      return command && ran ? withOutcome(stuck, `\`${command}\``, entry.status === 'error') : stuck;
    }
    case 'step-end': {
      const passed = stuck.afterEdit && stuck.afterEdit !== afterEdit;
      const next = { ...(passed ? withOutcome(stuck, `\`${stuck.afterEdit}\``, false) : stuck), afterEdit };
      return afterEdit ? withOutcome(next, `\`${afterEdit}\``, true) : next;
    }
    case 'verdict':
      return entry.verdict.items
        .filter(({ decidedBy }) => decidedBy === 'check')
        .reduce((next, { id, status }) => withOutcome(next, `the check "${id}"`, status === 'fail'), stuck);
    case 'note':
      return entry.text === stuck.nudge ? { ...stuck, nudge: undefined } : stuck;
    default:
      return stuck;
  }
}

function editOrCommand(part: Extract<Entry, { type: 'step' }>['content'][number]): [string, Stuck['calls'][string]][] {
  if (part.type !== 'call') return [];
  const { path, command } = Object(part.input);
  if (part.toolName === 'shell' && typeof command === 'string') return [[part.id, { command: command.trim() }]];
  const edits = EDIT_TOOLS.includes(part.toolName) && typeof path === 'string';
  return edits ? [[part.id, { path: path.replace(/^\.\//, '') }]] : [];
}

function withOutcome(stuck: Stuck, check: string, failed: boolean): Stuck {
  const others = stuck.failing.filter((each) => each.check !== check);
  if (!failed) return { ...stuck, failing: others };
  const before = stuck.failing.find((each) => each.check === check);
  const rounds = new Map(before?.rounds);
  let { nudge } = stuck;
  for (const path of new Set(before?.edited)) {
    rounds.set(path, (rounds.get(path) ?? 0) + 1);
    if (rounds.get(path) === ROUNDS)
      nudge = `You have edited ${path} ${ROUNDS} times, and ${check.slice(0, NAME_CHARS)} still fails. Before you edit it again, read the whole failure and test what you assume about its cause, which may be in another file. If you cannot find it, say what blocks you.`;
  }
  return { ...stuck, nudge, failing: [...others, { check, edited: [], rounds }].slice(-FOLLOWED_CHECKS) };
}
