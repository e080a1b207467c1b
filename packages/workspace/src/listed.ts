/** Names for a sentence, each once: the first `most`, and a count of the rest. */
export function listed(paths: readonly string[], most: number): string {
  const names = [...new Set(paths)];
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
