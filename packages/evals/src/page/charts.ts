import {
  duration,
  FALSE_DONE_RATE,
  meanings,
  PASS_RATE,
  percent,
  TOKENS,
  tokens,
  withInterval,
} from '../report/figures.ts';
import type { Rate, Report, VariantSummary } from '../report/report.ts';
import { html, type Markup } from './html.ts';

/** One bar chart for each figure, with a bar for each variant. */
export function charts(report: Report): Markup {
  const { variants } = report;
  const explained = meanings(report);
  const chart = (title: string, row: (variant: VariantSummary) => [string, Markup]): Markup =>
    html`<figure><figcaption>${title}</figcaption>${variants.map((variant) => {
      const [label, drawing] = row(variant);
      return html`<p><span>${variant.name}</span><span>${label}</span></p>${drawing}`;
    })}<small>${explained.get(title)}</small></figure>`;
  const amounts = (
    title: string,
    of: (variant: VariantSummary) => number,
    format: (value: number) => string,
  ): Markup => {
    const most = Math.max(...variants.map(of)) || 1;
    return chart(title, (variant) => [format(of(variant)), bar(of(variant) / most)]);
  };
  const k = variants[0]?.passHatK.length ?? 1;
  return html`<div class="charts">${[
    chart(PASS_RATE, ({ passRate }) => [withInterval(passRate), bar(passRate.value, 'good', passRate)]),
    chart(FALSE_DONE_RATE, ({ falseDoneRate: rate }) => [withInterval(rate), bar(rate.value, 'bad', rate)]),
    k > 1 && chart(`pass^${k}`, ({ passHatK }) => [percent(passHatK[k - 1] ?? 0), bar(passHatK[k - 1] ?? 0, 'good')]),
    amounts(
      'Steps per trial',
      (variant) => variant.meanSteps,
      (steps) => steps.toFixed(1),
    ),
    variants.some(({ meanTokens }) => meanTokens > 0) && amounts(TOKENS, (variant) => variant.meanTokens, tokens),
    amounts('Time per trial', (variant) => variant.meanDurationMs, duration),
  ]}</div>`;
}

function bar(share: number, tone = '', interval?: Rate): Markup {
  const [low, high] = [percent(interval?.low ?? 0), percent(interval?.high ?? 0)];
  const whisker = html`<line x1="${low}" x2="${high}" y1="8" y2="8"/>${[low, high].map(
    (x) => html`<line x1="${x}" x2="${x}" y1="3" y2="13"/>`,
  )}`;
  return html`<svg class="${tone}" aria-hidden="true"><rect width="${percent(share)}" height="16"/>${interval && whisker}</svg>`;
}
