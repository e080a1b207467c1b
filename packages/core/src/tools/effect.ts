/** The four things that a call can declare. */
export type EffectKind = 'read' | 'write' | 'exec' | 'network';

/** What a call declares that it will do. */
export interface Effect {
  kind: EffectKind;
  /** An absolute path, a URL or any name. `a/b` overlaps `a` and `a/b/c`. Left out, it overlaps everything. */
  resource?: string;
}

/** A call's effects. `undefined` declares nothing; an empty list touches nothing outside the thread. */
export type Effects = Effect[] | undefined;

export const EFFECT_KINDS: readonly unknown[] = ['read', 'write', 'exec', 'network'];

export function has(effects: Effects, kind: EffectKind): boolean {
  return effects?.some((effect) => effect.kind === kind) ?? false;
}

/** Whether two calls may not run at the same time. */
export function conflicts(a: Effects, b: Effects): boolean {
  if (a?.length === 0 || b?.length === 0) return false;
  if (has(a, 'exec') || has(b, 'exec')) return true;
  if (!a || !b) return false;
  return a.some((x) => b.some((y) => (x.kind === 'write' || y.kind === 'write') && overlaps(x.resource, y.resource)));
}

function overlaps(a: string | undefined, b: string | undefined): boolean {
  return a === undefined || b === undefined || a === b || contains(a, b) || contains(b, a);
}

function contains(outer: string, inner: string): boolean {
  return inner.startsWith(outer) && /[/\\]/.test(inner.charAt(outer.length) + outer.slice(-1));
}
