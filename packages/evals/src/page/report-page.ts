import { count, duration, figures, meanings, tokens } from '../report/figures.ts';
import { isFalseDone, type Report, type Trial } from '../report/report.ts';
import { charts } from './charts.ts';
import { type Content, html, type Markup } from './html.ts';
import { badge, block, folded, page } from './page.ts';
import { timeline } from './timeline.ts';

const PASSED = { sign: '✓', tone: 'good', label: 'passed' };
const FAILED = { sign: '✗', tone: 'warn', label: 'did not pass' };
const FALSE_DONE = { sign: '!', tone: 'bad', label: 'false done' };

interface Numbered extends Trial {
  anchor: string;
}

/**
 * The report as one self-contained page: figures, charts, a grid of the cases and every trial's timeline.
 *
 * @example
 * ```ts
 * import { writeFile } from 'node:fs/promises';
 * import { type Report, reportToHtml } from '@bridle/evals';
 *
 * declare const report: Report;
 *
 * await writeFile('report.html', reportToHtml(report));
 * ```
 */
export function reportToHtml(report: Report): string {
  const names = report.variants.map(({ name }) => name);
  const trials = report.trials.map((trial, index): Numbered => ({ ...trial, anchor: `trial-${index + 1}` }));
  const cases = Array.from(
    Map.groupBy(trials, (trial) => trial.case),
    ([id, own]) => ({ id, columns: names.map((name) => own.filter(({ variant }) => variant === name)) }),
  );
  const grid = cases.map(({ id, columns }) => [id, ...columns.map((own) => own.map(mark))]);
  const explained = meanings(report);
  const rows = figures(report).map(([label = '', ...cells]) => [
    html`${label}<small>${explained.get(label)}</small>`,
    ...cells,
  ]);
  const legend = [PASSED, FAILED, FALSE_DONE].map(
    ({ sign, tone, label }) => html`<b class="${tone}">${sign}</b> ${label}, `,
  );
  return page(report.name, [
    html`<p class="dim">Cases: ${count(cases.length)}. Trials of each: ${report.variants[0]?.passHatK.length}.
Finished ${new Date(report.finishedAt).toUTCString()}.</p>`,
    charts(report),
    html`<h2>Figures</h2><div class="wide figures">${table(names, rows)}</div>`,
    html`<h2>Cases</h2><p class="dim">${legend} which is a trial that reported completed and did not pass.</p>`,
    html`<div class="wide">${table(names, grid)}</div>`,
    html`<h2>Trials</h2>${cases.map(({ columns }) => columns.flat().map(details))}`,
  ]);
}

function table(names: string[], rows: Content[][]): Markup {
  const body = rows.map(
    ([label, ...cells]) => html`<tr><th scope="row">${label}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<table><thead><tr><td></td>${names.map((name) => html`<th>${name}</th>`)}</tr></thead><tbody>${body}</tbody></table>`;
}

function outcomeOf(trial: Trial): typeof PASSED {
  if (trial.passed) return PASSED;
  return isFalseDone(trial) ? FALSE_DONE : FAILED;
}

function mark(trial: Numbered): Markup {
  const { sign, tone, label } = outcomeOf(trial);
  return html`<a class="mark ${tone}" href="#${trial.anchor}" title="Trial ${trial.trial}: ${label}">${sign}</a>`;
}

/** The anchor is inside, because a browser opens the `details` around a link's target. */
function details(trial: Numbered): Markup {
  const { tone, label } = outcomeOf(trial);
  const cost = `steps: ${trial.steps}, tokens: ${tokens(trial.usage.totalTokens)}, ${duration(trial.durationMs)}`;
  const scores = trial.scores.map(({ name, passed, detail }) => {
    const line = html`${badge(passed ? 'pass' : 'fail')} ${name}`;
    return passed && detail ? folded(line, block(detail)) : html`<p>${line}</p>${block(detail)}`;
  });
  return html`<details class="trial">
<summary><b class="${tone}">${label}</b> ${trial.case} <small>${trial.variant}, trial ${trial.trial}; ${trial.status}; ${cost}</small></summary>
<div id="${trial.anchor}">${trial.reason && html`<p class="dim">${trial.reason}</p>`}${scores}${timeline(trial.recording)}</div>
</details>`;
}
