/** The four things that a call can declare. */
export type EffectKind = 'read' | 'write' | 'exec' | 'network';

/** What a call declares that it will do. */
export interface Effect {
  /** What sort of thing it does. */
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

/** An empty list of effects is no promise here: the tool may have spawned a child or called a model. */
export function onlyReads(effects: Effects): boolean {
  return effects !== undefined && effects.length > 0 && effects.every((effect) => effect.kind === 'read');
}
