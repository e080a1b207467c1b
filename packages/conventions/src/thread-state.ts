import type { Entry, Plugin, PluginContext } from '@bridle/core';

/**
 * Plugin state made of named lists of strings. An entry is `{ v: 1, [list]: string[] }` and moves its strings to the
 * end of that list, so a list has no duplicates and ends with the most recent.
 */
export function listState<Name extends string>(...names: Name[]): NonNullable<Plugin<Record<Name, string[]>>['state']> {
  type State = Record<Name, string[]>;
  const initial = Object.fromEntries(names.map((name) => [name, [] as string[]])) as State;
  return {
    initial,
    reduce(state: State, entry: Entry): State {
      // The model no longer sees what it had loaded, but the host has still had its warnings.
      if (entry.type === 'rewind') return { ...initial, ...('warned' in state && { warned: state.warned }) };
      if (entry.type !== 'plugin') return state;
      const next = { ...state };
      for (const name of names) {
        const added = new Set((entry.data as Partial<State>)[name]);
        if (added.size > 0) next[name] = [...state[name].filter((value) => !added.has(value)), ...added];
      }
      return next;
    },
  };
}

/** Caches a read of the disk for the length of a run, which a hook can tell by its abort signal. */
export function oncePerRun<Value>(read: (ctx: PluginContext) => Value): (ctx: PluginContext) => Value {
  const runs = new WeakMap<AbortSignal, Map<string, Value>>();
  return (ctx) => {
    // A child may share its parent's signal.
    const threads = runs.get(ctx.abortSignal) ?? new Map<string, Value>();
    runs.set(ctx.abortSignal, threads);
    const value = threads.get(ctx.threadId) ?? read(ctx);
    threads.set(ctx.threadId, value);
    return value;
  };
}
