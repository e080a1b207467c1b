import type { Evidence } from '../contracts/index.ts';
import { byHarness, type CheckedItem, type Fingerprints, type Outcome, timed } from './check.ts';
import type { Context, State } from './state.ts';
import { listed } from './text.ts';

export type Prints = Map<string, string | null>;

/** The names that differ. One that is missing equals one that does not exist. */
export function differences(before: Prints, after: Prints): string[] {
  const names = new Set([...before.keys(), ...after.keys()]);
  return [...names].filter((name) => (before.get(name) ?? null) !== (after.get(name) ?? null));
}

async function measure(ctx: Context, { id, check }: CheckedItem, known: Iterable<string>): Promise<Prints> {
  const prints = await timed(ctx, (inner) => check.baseline?.(inner, [...known]));
  if (!prints) throw new Error(`"${id}" began with a baseline that its check no longer gives`);
  return new Map(Object.entries(prints));
}

/** Baselines by item id. */
export async function loadBaselines(ctx: Context, blob?: string | null): Promise<Map<string, Fingerprints>> {
  const bytes = blob && (await ctx.blobs.get(blob));
  if (blob && !bytes) throw new Error(`The store has lost the checklist's baselines (blob ${blob}).`);
  return new Map(bytes ? JSON.parse(new TextDecoder().decode(bytes)) : []);
}

/** Stores a task's baselines. What an earlier task altered, and is still as it was left, keeps its old fingerprint. */
export async function saveBaselines(ctx: Context, items: CheckedItem[]): Promise<string | undefined> {
  const protecting = items.filter(({ check }) => check.baseline);
  // A baseline from the middle of a task would bless whatever the task had done by then.
  if (protecting.length === 0 || ctx.task.calls.length > 0) return undefined;
  // Nobody knows how a task that was cut short left things, so every difference counts as its doing.
  const unsure: Prints = new Map([...(await loadBaselines(ctx, ctx.state.unsure)).values()].flatMap(Object.entries));
  const altered = new Map(Object.entries(ctx.state.altered));
  const known = [...altered.keys(), ...unsure.keys()];
  const baselines: [string, Fingerprints][] = [];
  for (const item of protecting) {
    const prints = await measure(ctx, item, []);
    for (const [name, now] of known.length > 0 ? await measure(ctx, item, known) : []) {
      const earlier = altered.get(name);
      if (unsure.has(name)) prints.set(name, unsure.get(name) ?? null);
      else if (earlier?.left === now) prints.set(name, earlier.was);
    }
    baselines.push([item.id, Object.fromEntries(prints)]);
  }
  return ctx.blobs.put(JSON.stringify(baselines));
}

/** Like baselines, snapshots are taken only before the task's first call. */
export async function takeSnapshots(ctx: Context, items: CheckedItem[]): Promise<Partial<State>> {
  const { unpassed, workedAt: endedAt = 0 } = ctx.state;
  const taken: [string, string][] = [];
  for (const { id, check } of ctx.task.calls.length > 0 ? [] : items) {
    const earlier = unpassed && Object.hasOwn(unpassed, id) ? { snapshot: unpassed[id] as string, endedAt } : undefined;
    const snapshot = await timed(ctx, (inner) => check.snapshot?.(inner, earlier));
    if (snapshot !== undefined) taken.push([id, snapshot]);
  }
  const snapshots = Object.fromEntries(taken);
  return taken.length > 0 ? { snapshots, unpassed: { ...unpassed, ...snapshots } } : {};
}

/** How the task is leaving what it protects, for the next task to know. */
export async function measureAltered(ctx: Context, items: CheckedItem[]): Promise<State['altered']> {
  const altered = new Map(Object.entries(ctx.state.altered));
  for (const [id, baseline] of await loadBaselines(ctx, ctx.state.terms?.baselines)) {
    const item = items.find((candidate) => candidate.id === id);
    if (!item) throw new Error(`this process has no check for "${id}"`);
    const now = await measure(ctx, item, Object.keys(baseline));
    for (const [name, was] of Object.entries(baseline)) {
      const left = now.get(name) ?? null;
      if (left === was) altered.delete(name);
      else altered.set(name, { was, left });
    }
  }
  return Object.fromEntries(altered);
}

/** A failure if anything in the baseline differs. Otherwise a pass, whose evidence names what is new. */
export async function compare(ctx: Context, item: CheckedItem, baseline: Fingerprints): Promise<Outcome> {
  const was = new Map(Object.entries(baseline));
  const now = await measure(ctx, item, was.keys());
  const { added, broken } = Object.groupBy(differences(was, now), (name) => (was.has(name) ? 'broken' : 'added'));
  const evidence: Evidence[] = added ? [{ kind: 'file', text: `New among the protected: ${listed(added)}` }] : [];
  if (!broken) return { status: 'pass', evidence };
  const how = (name: string): string => (was.get(name) === null ? 'created' : now.get(name) ? 'edited' : 'deleted');
  const text = `Protected, but changed: ${listed(broken.map((name) => `${name} (${how(name)})`))}`;
  const advice = 'Undo your changes to these exactly, and fix the work instead. Leave a change that is not yours.';
  return byHarness('fail', `${text}. ${advice}`, [{ kind: 'file', text }, ...evidence]);
}
