import { getBorderCharacters, table } from 'table';
import { figures } from './figures.ts';
import type { Report } from './report.ts';

/** The report's figures for a terminal, with the variants side by side. */
export function reportToTable(report: Report): string {
  return table([['', ...report.variants.map(({ name }) => name)], ...figures(report)], {
    border: getBorderCharacters('norc'),
    columnDefault: { alignment: 'right' },
    columns: [{ alignment: 'left' }],
    drawHorizontalLine: (line, lines) => line <= 1 || line === lines,
  }).trimEnd();
}
