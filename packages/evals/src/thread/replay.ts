import type { LanguageModelV4, LanguageModelV4CallOptions } from '@ai-sdk/provider';
import { BridleError } from '@bridle/core';
import { type ScriptedResponse, scriptedModel } from '@bridle/core/testing';
import { structuredPatch } from 'diff';
import { z } from 'zod';
import { check } from '../refuse.ts';
import { clip } from '../score/scorer.ts';
import type { Recording } from './recording.ts';
import { type Turn, turnsOf, viewOf } from './turns.ts';

const DIFF_CHARS = 4000;
const MAX_DIFF_LINES = 500;
/** Anything shorter could turn up in a call's arguments by chance. */
const MIN_ALIAS_CHARS = 8;
/** Bridle's ids and a trial's folder differ in every run. */
const ALWAYS_IGNORED = [/\b(?:call|thread|task)_[0-9a-f]{20}\b/g, /(?<![\w./-])[\w./-]*bridle-trial-\w{6}/g];

/** What `replayModel` takes. */
export interface ReplayOptions {
  /** What may differ from the recording: the system prompt, the tools' definitions, or any text that a pattern matches. */
  ignore?: readonly ('instructions' | 'tools' | RegExp)[];
}

/** A model that gives a recorded thread's responses. It serves one thread, once. */
export interface ReplayModel extends LanguageModelV4 {
  /** Throws if the agent diverged, or stopped before the recording did. */
  assertDone(): void;
}

const schema = z.strictObject({
  recording: z.object(
    { version: z.literal(1, 'expected a recording in version 1, from recordThread()'), entries: z.array(z.object({})) },
    'expected what recordThread() gave',
  ),
  ignore: z.array(z.union([z.enum(['instructions', 'tools']), z.instanceof(RegExp)])).optional(),
});

/**
 * Turns a recording into a model. Before each response it compares what it is shown with what the recorded model was
 * shown, and at the first difference it fails the run with the step and a diff.
 *
 * @example
 * ```ts
 * import type { Agent } from '@bridle/core';
 * import { type Recording, replayModel } from '@bridle/evals';
 *
 * declare const agent: Agent;
 * declare const recording: Recording;
 *
 * const model = replayModel(recording);
 * await agent.with({ model }).run('Refund order 7.');
 * model.assertDone();
 * ```
 */
export function replayModel(recording: Recording, options: ReplayOptions = {}): ReplayModel {
  check('replayModel', schema, { recording, ...options });
  const { ignore = [] } = options;
  const patterns = [...ALWAYS_IGNORED, ...ignore.filter((each) => each instanceof RegExp).map(everywhere)];
  const turns = turnsOf(recording.entries);
  /** Recorded ids and paths, and what stands for them in this run. */
  const aliases = new Map<string, string>();
  let done = 0;
  let divergence: Error | undefined;

  function diverge(problem: string): never {
    const where = done < turns.length ? `at step ${done + 1} of ${turns.length}` : `after step ${done}, the last`;
    divergence = new BridleError('model-refused', `The replay diverged ${where}: ${problem}`);
    throw divergence;
  }

  function compare(what: string, recorded: string, now: string): void {
    for (const pattern of patterns) {
      const current = now.match(pattern) ?? [];
      for (const [index, old] of (recorded.match(pattern) ?? []).entries()) {
        if (old.length >= MIN_ALIAS_CHARS) aliases.set(old, current[index] ?? old);
      }
      recorded = recorded.replace(pattern, '…');
      now = now.replace(pattern, '…');
    }
    if (recorded !== now) diverge(`the ${what} differ (- recorded, + now).\n${diff(recorded, now)}`);
  }

  function respond(request: LanguageModelV4CallOptions): ScriptedResponse {
    if (divergence) throw divergence;
    const turn = turns[done];
    const now = viewOf(request, turn?.unworded);
    if (!turn) diverge(`the agent goes on with:\n${clip(now.messages ?? '', DIFF_CHARS)}`);
    const { view, summary } = turn;
    if (summary !== undefined && !holdsSummary(request, summary)) {
      if (!request.tools && now.instructions !== view.instructions) return { text: summary };
      diverge('the recorded thread was summarised here, and this one was not.');
    }
    if (!ignore.includes('instructions')) compare('instructions', view.instructions, now.instructions);
    if (!ignore.includes('tools')) compare('tools', view.tools, now.tools);
    if (view.messages !== undefined) compare('new messages', view.messages, now.messages ?? '');
    done++;
    return responseOf(turn, (text) =>
      patterns.reduce((result, pattern) => result.replace(pattern, (old) => aliases.get(old) ?? old), text),
    );
  }

  const { specificationVersion, provider, modelId, doGenerate } = scriptedModel([], { modelId: 'replay' });
  return {
    specificationVersion,
    provider,
    modelId,
    supportedUrls: { '*/*': [/^/] },
    doGenerate,
    doStream: (request) => scriptedModel([respond]).doStream(request),
    assertDone(): void {
      if (divergence) throw divergence;
      if (done < turns.length) diverge('the agent stopped, and the recording goes on.');
    },
  };
}

function everywhere({ source, flags }: RegExp): RegExp {
  return new RegExp(source, `${flags.replace(/[gy]/g, '')}g`);
}

/** In a note, which escapes some tags. A request for the next summary may quote it too. */
function holdsSummary({ prompt }: LanguageModelV4CallOptions, summary: string): boolean {
  const plain = (text: string): string => text.replaceAll('&lt;', '<');
  const holds = (text: string): boolean => text.startsWith('<harness-note>') && plain(text).includes(plain(summary));
  return prompt.some(
    ({ role, content }) => role === 'user' && content.some((part) => part.type === 'text' && holds(part.text)),
  );
}

function responseOf({ step, unreadable }: Turn, translate: (text: string) => string): ScriptedResponse {
  const join = (type: string): string | undefined =>
    step.content.map((part) => (part.type === type && 'text' in part ? part.text : '')).join('') || undefined;
  return {
    reasoning: join('reasoning'),
    text: join('text'),
    calls: step.content
      .filter((part) => part.type === 'call')
      .map(({ id, toolName, providerId, input }) => ({
        toolName,
        id: providerId,
        input: unreadable.includes(id)
          ? '{'
          : JSON.stringify(input, (_, value) => (typeof value === 'string' ? translate(value) : value)),
      })),
    finishReason: step.finishReason as ScriptedResponse['finishReason'],
    usage: step.usage,
  };
}

function diff(recorded: string, now: string): string {
  const patch = structuredPatch('', '', `${recorded}\n`, `${now}\n`, '', '', {
    context: 2,
    maxEditLength: MAX_DIFF_LINES,
  });
  const text = patch?.hunks.map(({ lines }) => lines.join('\n')).join('\n...\n') ?? `-${recorded}\n+${now}`;
  return clip(text.trimEnd(), DIFF_CHARS);
}
