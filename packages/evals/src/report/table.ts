import { getBorderCharacters, table } from 'table';
import { figures, meanings } from './figures.ts';
import type { Report } from './report.ts';

/**
 * The report's figures for a terminal, with the variants side by side and what the figures mean below them.
 *
 * @example
 * ```ts
 * import { type Report, reportToTable } from '@bridle/evals';
 *
 * declare const report: Report;
 *
 * console.log(reportToTable(report));
 * ```
 */
export function reportToTable(report: Report): string {
  const rows = figures(report);
  const explained = meanings(report);
  const notes = rows.flatMap(([label = '']) => (explained.has(label) ? `${label}: ${explained.get(label)}` : []));
  const drawn = table([['', ...report.variants.map(({ name }) => name)], ...rows], {
    border: getBorderCharacters('norc'),
    columnDefault: { alignment: 'right' },
    columns: [{ alignment: 'left' }],
    drawHorizontalLine: (line, lines) => line <= 1 || line === lines,
  });
  return drawn + notes.join('\n');
}
