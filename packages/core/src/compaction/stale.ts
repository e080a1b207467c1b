import type { Call, HistoryItem } from '../contracts/index.ts';

/** For how many steps a result stays, and one that shows a file, counted from the last change to that file. */
export const RECENT_STEPS = 10;
const FILE_STEPS = 30;
/** An edit's arguments are often the only copy of its lines, and models come back to those without reading again. */
const EDIT_STEPS = 120;
/** On top of that, each may cost this many tokens times steps, so small ones stay longer. */
const ALLOWANCE = 5000;
const SMALLEST_TOKENS = 10;
/** An answer up to this size may be the user's own words. A larger one is more likely from a tool in the client. */
const TYPED_TOKENS = 500;

/** A result, or a call's long arguments. It is stale once `staleness` is over 1. */
export type Piece = { id: string; part: 'clear' | 'clearInputs'; tokens: number; idle: number; staleness: number };

/** By a call's result, so that its arguments are not read again at each step. */
const known = new WeakMap<object, { view: string | false; files: string[] }>();

/** All that can be cleared, from the most likely to be needed to the least. The last step is not among it. */
export function rankPieces(history: readonly HistoryItem[]): Piece[] {
  const pieces: Piece[] = [];
  const changedAgo = new Map<string, number>();
  const views = new Set<string>();
  const steps = history.filter((item) => item.kind === 'step').reverse();
  for (const [age, { calls }] of steps.entries()) {
    for (const call of calls) {
      // A denial can hold the user's own words.
      if (!call.result || call.result.status === 'denied') continue;
      const changes = !call.effects?.every(({ kind }) => kind === 'read');
      if (call.cleared && !call.inputTokens && !changes) continue;
      const facts = known.get(call.result) ?? { view: viewOf(call), files: filesOf(call) };
      known.set(call.result, facts);
      const files = facts.view && views.has(facts.view) ? [] : facts.files;
      if (facts.view && !call.cleared) views.add(facts.view);
      const idle = Math.min(age, ...files.map((file) => changedAgo.get(file) ?? age));
      if (changes) for (const file of files) changedAgo.set(file, changedAgo.get(file) ?? age);
      const add = (part: Piece['part'], tokens: number, lifetime: number): void => {
        if (age > 0 && tokens >= SMALLEST_TOKENS)
          pieces.push({ id: call.id, part, tokens, idle, staleness: idle / (lifetime + ALLOWANCE / tokens) });
      };
      // A sub-agent's report took a whole run to make, and an answer cannot be had again without asking.
      const dear = call.result.children || call.answered;
      if (!call.answered || call.tokens > TYPED_TOKENS)
        add('clear', call.tokens, dear ? EDIT_STEPS : files.length > 0 ? FILE_STEPS : RECENT_STEPS);
      add('clearInputs', call.inputTokens ?? 0, files.length > 0 ? EDIT_STEPS : FILE_STEPS);
    }
  }
  return pieces.sort((a, b) => a.staleness - b.staleness);
}

/** Equal for a call and a later one that supersedes it: the same arguments, and a result that begins the same. */
function viewOf({ toolName, input, result }: Call): string | false {
  return result?.output.type === 'text' && JSON.stringify([toolName, input, result.output.value.slice(0, 100)]);
}

/** The files that a call declares, and its arguments that name one. A command's working folder is not among them. */
function filesOf({ effects, input }: Call): string[] {
  const onFiles = effects?.filter(({ kind }) => kind === 'read' || kind === 'write');
  if (effects?.length && !onFiles?.length) return [];
  const named = Object.entries(input ?? {}).flatMap(([key, value]) =>
    /cwd|dir/i.test(key) ? [] : [value].flat().filter((text) => typeof text === 'string' && namesFile(key, text)),
  );
  return [...(onFiles ?? []).flatMap(({ resource }) => resource ?? []), ...named].map((name) =>
    name.replace(/^\.\//, ''),
  );
}

function namesFile(key: string, text: string): boolean {
  return text.length < 300 && (/(path|file|file_?name)s?$/i.test(key) || /^\S*(\/[^\s/]+|\.\w{1,5})$/.test(text));
}
