import type { PlanEntry, StopReason } from '@agentclientprotocol/sdk';
import type { RunResult, Verdict, VerdictItem } from '@bridle/core';
import { fenced, inline } from './markdown.ts';

const LIMITS: Record<string, string> = {
  steps: 'it reached its limit on steps',
  tokens: 'it reached its limit on tokens',
  cost: 'it reached its limit on cost',
  duration: 'it reached its limit on time',
  loop: 'the model kept repeating itself',
  output: 'the model gave no usable answer',
};
/** The protocol's plan has no state for these, so the entry's text says it. */
const MARKS: Partial<Record<VerdictItem['status'], string>> = { fail: ' (failed)', blocked: ' (blocked)' };

export function planOf({ items }: Verdict): PlanEntry[] {
  return items
    .filter(({ status }) => status !== 'superseded')
    .map(({ description, status, source }) => ({
      content: description + (MARKS[status] ?? ''),
      priority: source === 'model' ? 'medium' : 'high',
      status: status === 'pass' ? 'completed' : 'pending',
    }));
}

/** The web pages that the model cited, as a list of links. */
export function sourceList({ sources = [] }: RunResult): string | undefined {
  const links = sources.flatMap((source) => {
    const url = source.sourceType === 'url' ? URL.parse(source.url) : null;
    if (!url || !/^https?:$/.test(url.protocol)) return [];
    return `- [${inline(source.title || url.href)}](<${url.href.replaceAll('\\', '%5C')}>)`;
  });
  return links.length > 0 ? ['Sources:', ...new Set(links)].join('\n') : undefined;
}

export function stopReasonOf({ status, reason }: RunResult): StopReason {
  if (status !== 'limit') return 'end_turn';
  return reason === 'tokens' || reason === 'output' ? 'max_tokens' : 'max_turn_requests';
}

/** What the user has to be told when a task is not done. The protocol has no stop reason for most of these. */
export function closingWords(end: Pick<RunResult, 'status' | 'reason' | 'verdict' | 'pending'>): string | undefined {
  const reason = inline(end.reason ?? '');
  switch (end.status) {
    case 'completed':
      return undefined;
    case 'unverified': {
      const open = end.verdict?.items.filter(({ status }) => status !== 'pass' && status !== 'superseded') ?? [];
      return [`**Unverified: this work has not passed its checks.** ${reason}`.trim(), ...open.map(itemWords)].join(
        '\n\n',
      );
    }
    case 'limit':
      return `**Stopped before the end:** ${LIMITS[reason] ?? 'it reached a limit'}.`;
    case 'aborted':
      return `**Stopped before the end.** ${reason}`.trim();
    case 'waiting': {
      const names = inline([...new Set(end.pending.map(({ toolName }) => toolName))].join(', '));
      return `**Not finished:** ${names || 'the task'} is waiting for an answer that cannot be given in the editor.`;
    }
  }
}

function itemWords({ description, status, detail }: VerdictItem): string {
  return `- ${inline(description)}${MARKS[status] ?? ''}${detail?.trim() ? `\n\n${fenced(detail)}` : ''}`;
}
