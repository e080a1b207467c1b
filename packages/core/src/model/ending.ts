import type { LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { BridleError } from '../base/errors.ts';

type Finish = Extract<LanguageModelV4StreamPart, { type: 'finish' }>;

/** What a finish reason means. `unknown` is a word that says neither that all went well nor that it did not. */
export type Ending = 'normal' | 'paused' | 'cut-off' | 'overflow' | 'refused' | 'failed' | 'unknown' | 'missing';

/** For the words that provider packages pass on unmapped. The first that matches decides. */
const MEANINGS: [RegExp, Ending][] = [
  [/refus|safety|filter|sensitive|guardrail|moderat|block|prohibit|policy|censor|recit|spii/, 'refused'],
  [
    /err|fail|abort|cancel|time.?out|deadline|interrupt|insufficient|exhaust|overload|unavail|busy|disconnect|network|rate.?limit|quota|unexpected|malformed|missing|invalid|incomplete|exception|preempt|crash|kill|unload|too.?many|repetit|unspecified|terminat|memory|suspend|pending|down$|^(un|not.?)(finish|complet|success)|(max|limit).*tool|tool.*limit|^other$|^language$/,
    'failed',
  ],
  [/length|max.*token|token.*limit|truncat|^limit$/, 'cut-off'],
  [
    /^(stop|eo[stg]|end|complete|finish|done|success|normal|natural|tool.?(use|call)|function.?call)|_(stop|eos)$/,
    'normal',
  ],
];

export function endingOf({ finishReason: { unified, raw }, usage }: Finish, chunksWithUsage: number): Ending {
  const word = raw?.toLowerCase();
  if (word === 'pause_turn' || word === 'compaction') return 'paused';
  if (word && /context.?(window|length)|model_length/.test(word)) return 'overflow';
  if (unified === 'stop' || unified === 'tool-calls') return 'normal';
  if (unified === 'length') return 'cut-off';
  if (unified === 'content-filter') return 'refused';
  // A chat completion's usage comes last, so a stream that has it is whole, unless the server sends a running count.
  if (!word && chunksWithUsage <= 1 && Number(usage?.raw?.completion_tokens) > 0) return 'normal';
  if (unified === 'interrupted') return 'missing';
  if (unified === 'error' || !word) return 'failed';
  return MEANINGS.find(([pattern]) => pattern.test(word))?.[1] ?? 'unknown';
}

/** A refusal with whatever explanation came with it. */
export function refusal({ finishReason: { raw }, providerMetadata }: Finish, text: string): BridleError {
  const { category, explanation = text.trim().slice(0, 2000) } = Object(providerMetadata?.anthropic?.stopDetails);
  // OpenAI marks a refusal on the text, and finishes as usual.
  const what =
    raw && !/refus|^stop$/i.test(raw)
      ? `The provider's content filter stopped the response (${raw})`
      : 'The model refused to answer';
  return new BridleError(
    'model-refused',
    `${what}${category ? ` (${category})` : ''}${explanation ? `: ${explanation}` : '.'}`,
  );
}
