export const whole = (number) => Math.round(number).toLocaleString('en');

/** A cell's time, or why it has none. */
export function duration({ ms, overMs, skipped }) {
  if (skipped) return 'not run';
  if (overMs) return `over ${overMs / 1000} s`;
  return ms < 1000 ? `${whole(ms)} ms` : `${(ms / 1000).toPrecision(3)} s`;
}

export function table([head, ...rows]) {
  const rule = head.map((_, index) => (index === 0 ? '---' : '---:'));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
