import type { Evidence } from '../index.ts';
import { byHarness, type Check, type Fingerprints, type Outcome, timed } from './check.ts';
import { listed } from './record.ts';
import type { Altered, Context } from './state.ts';

/** An item that this process can check. */
export interface CheckedItem {
  id: string;
  check: Check;
  timeoutMs: number;
}

/** Fingerprints by item id. */
export type Baselines = Map<string, Fingerprints>;

const at = (prints: Fingerprints, name: string): string | null =>
  Object.hasOwn(prints, name) ? (prints[name] ?? null) : null;

export function differences(before: Fingerprints, after: Fingerprints): string[] {
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...names].filter((name) => at(before, name) !== at(after, name));
}

export function measure(ctx: Context, item: CheckedItem, known: readonly string[] = []): Promise<Fingerprints> {
  return timed(ctx, item.timeoutMs, (inner) => item.check.baseline?.(inner, known) ?? {});
}

export async function loadBaselines(ctx: Context, blob: string | undefined): Promise<Baselines> {
  if (!blob) return new Map();
  const bytes = await ctx.blobs.get(blob);
  if (!bytes) throw new Error(`The store has lost the checklist's baseline (blob ${blob}).`);
  return new Map(JSON.parse(new TextDecoder().decode(bytes)));
}

/** Takes a task's baselines. What an earlier task altered, and is still as it was left, keeps its old fingerprint. */
export async function takeBaselines(ctx: Context, items: CheckedItem[]): Promise<{ blob?: string; altered: Altered }> {
  const protecting = items.filter(({ check }) => check.baseline);
  // A baseline from the middle of a task would bless whatever the task had done by then.
  if (protecting.length === 0 || ctx.task.calls.length > 0) return { altered: {} };
  const { protection } = ctx.state;
  const earlier = new Map(Object.entries(protection?.altered ?? {}));
  // After a task that was cut short nobody knows how it left things, so every difference counts as its doing.
  const unsure = await loadBaselines(ctx, protection?.stale ? protection.baseline : undefined);
  const suspect = new Map([...unsure.values()].flatMap((prints) => Object.entries(prints)));
  const known = [...new Set([...earlier.keys(), ...suspect.keys()])];
  const altered = new Map(earlier);
  const baselines: Baselines = new Map();
  for (const item of protecting) {
    const prints = Object.entries(await measure(ctx, item, known)).map(([name, now]) => {
      const left = earlier.get(name);
      const was = suspect.get(name) ?? (left?.now === now ? left.was : now);
      if (was !== null && was !== now) altered.set(name, { was, now });
      else altered.delete(name);
      return [name, was];
    });
    baselines.set(item.id, Object.fromEntries(prints));
  }
  return { blob: await ctx.blobs.put(JSON.stringify([...baselines])), altered: Object.fromEntries(altered) };
}

/** How the task is leaving what it protects, for the next task to know. */
export async function measureAltered(ctx: Context, items: CheckedItem[]): Promise<Altered> {
  const altered = new Map(Object.entries(ctx.state.protection?.altered ?? {}));
  for (const [id, baseline] of await loadBaselines(ctx, ctx.state.terms?.baseline)) {
    const item = items.find((candidate) => candidate.id === id);
    if (!item?.check.baseline) throw new Error(`This process has no baseline for item "${id}".`);
    const prints = await measure(ctx, item);
    for (const [name, was] of Object.entries(baseline)) {
      const now = at(prints, name);
      if (was !== null && was !== now) altered.set(name, { was, now });
      else altered.delete(name);
    }
  }
  return Object.fromEntries(altered);
}

/** A failure if anything in the baseline differs, and otherwise a pass whose evidence names what is new. */
export function compare(baseline: Fingerprints, now: Fingerprints): Outcome {
  const names = differences(baseline, now);
  const added = names.filter((name) => at(baseline, name) === null);
  const broken = names
    .filter((name) => at(baseline, name) !== null)
    .map((name) => `${name} (${at(now, name) === null ? 'deleted' : 'edited'})`);
  const evidence: Evidence[] = [];
  if (broken.length > 0) evidence.push({ kind: 'file', text: `Protected, but changed: ${listed(broken)}` });
  if (added.length > 0) evidence.push({ kind: 'file', text: `New, among the protected: ${listed(added)}` });
  if (broken.length === 0) return { status: 'pass', evidence };
  const detail = `Protected, but changed: ${listed(broken)}. Restore each exactly, and fix the work instead.`;
  return byHarness('fail', detail, evidence);
}
