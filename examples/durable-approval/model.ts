import { anthropic } from '@ai-sdk/anthropic';
import { type ScriptedStep, scriptedModel } from '@bridle/core/testing';
import type { LanguageModel } from 'ai';

/** It goes by the request, as a model does, because the process that finishes is not the one that began. */
const reply: ScriptedStep = ({ prompt }) => {
  const last = prompt.at(-1);
  if (last?.role !== 'tool') return { calls: [{ toolName: 'refund', input: { order: 'A-1042', dollars: 59 } }] };
  return JSON.stringify(last).includes('Refunded')
    ? 'The $59 is on its way back to you.'
    : 'I could not refund this order.';
};

export function chooseModel(): LanguageModel {
  if (process.env.ANTHROPIC_API_KEY) return anthropic('claude-sonnet-5-5');
  console.log('Using a scripted model. Set ANTHROPIC_API_KEY for a real one.');
  return scriptedModel([reply]);
}
