import progress from 'cli-progress';

const LOG_EVERY_MS = 30_000;

/** A bar on a terminal, and a line now and then in a log. */
export function showProgress(total: number): { advance(passed: boolean): void; stop(): void } {
  const bar = new progress.SingleBar(
    {
      format: '{bar} {value}/{total} trials, {passed} passed, {duration_formatted}',
      noTTYOutput: true,
      notTTYSchedule: LOG_EVERY_MS,
      // Leaves the terminal's wrapping alone, so that a killed process has nothing to restore.
      linewrap: true,
    },
    progress.Presets.shades_classic,
  );
  let passed = 0;
  bar.start(total, 0, { passed });
  return {
    advance(didPass): void {
      if (didPass) passed++;
      bar.increment(1, { passed });
    },
    stop: () => bar.stop(),
  };
}
