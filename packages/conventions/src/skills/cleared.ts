import type { Entry } from '@bridle/core';

/** The skill that each call loaded, and the skills whose instructions compaction has since cleared from the prompt. */
export interface Shown {
  calls: Readonly<Record<string, string>>;
  cleared: readonly string[];
}

export const nothingShown: Shown = { calls: {}, cleared: [] };

export function reduceShown(shown: Shown, entry: Entry): Shown {
  if (entry.type === 'step') {
    const loads = entry.content.flatMap((part) => {
      if (part.type !== 'call' || part.toolName !== 'load_skill') return [];
      const { name, file } = Object(part.input);
      return typeof name === 'string' && !file ? [[part.id, name.toLowerCase()]] : [];
    });
    return loads.length > 0 ? { ...shown, calls: { ...shown.calls, ...Object.fromEntries(loads) } } : shown;
  }
  if (entry.type === 'plugin' && Object(entry.data).restored) return { ...shown, cleared: [] };
  // Every loaded skill is pinned to a summary.
  if (entry.type === 'rewind' || (entry.type === 'compaction' && entry.summary !== undefined)) return nothingShown;
  if (entry.type !== 'compaction') return shown;
  return { ...shown, cleared: [...shown.cleared, ...(entry.cleared ?? []).flatMap((id) => shown.calls[id] ?? [])] };
}
