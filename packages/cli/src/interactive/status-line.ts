import { visibleWidth } from '@earendil-works/pi-tui';
import type { Session } from '../session.ts';
import { shortNumber } from '../text/outcome.ts';
import { oneLine } from '../text/plain.ts';
import { dollars } from '../text/spending.ts';
import { cyan, dim, green, yellow } from '../text/style.ts';
import type { Ledger, Spend } from '../threads/ledger.ts';
import { clip } from './blocks.ts';

const COLOURS = { plan: cyan, ask: green, act: yellow };

function spendFacts({ inputTokens, outputTokens, cacheReadTokens, cost, calls }: Spend): string[] {
  return [
    `${shortNumber(inputTokens)} in, ${shortNumber(outputTokens)} out`,
    `cache ${percent(cacheReadTokens, inputTokens)}`,
    ...(cost === undefined || calls === 0 ? [] : [dollars(cost)]),
  ];
}

/** One line where it fits, and otherwise two, so that no figure is ever left out. */
export function statusLines(session: Session, ledger: Ledger, contextWindow: number, width: number): string[] {
  const { effectiveAutonomy: autonomy, mode, model, reasoning } = session;
  const [first = '', ...more] = autonomy === 'ask' ? session.allowed : [];
  const except = first && yellow(` (allowed: ${oneLine(first, 16)}${more.length > 0 ? ` +${more.length}` : ''})`);
  const who =
    COLOURS[autonomy](autonomy) +
    except +
    dim(
      ` · ${mode ? oneLine(mode.name) : 'no mode'} · ${oneLine(model)}${reasoning === 'default' ? '' : ` (${reasoning})`}`,
    );
  const used = ledger.contextTokens === undefined ? '?' : percent(ledger.contextTokens, contextWindow);
  const context = `context ${used} of ${shortNumber(contextWindow)}`;
  const figures = dim([context, ...spendFacts(ledger.total)].join(' · '));
  const gap = width - visibleWidth(who) - visibleWidth(figures);
  return gap >= 3 ? [who + ' '.repeat(gap) + figures] : [clip(who, width), clip(figures, width)];
}

function percent(part: number, whole: number): string {
  return `${whole > 0 ? Math.round((part / whole) * 100) : 0}%`;
}
