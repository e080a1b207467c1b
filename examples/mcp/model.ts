import { anthropic } from '@ai-sdk/anthropic';
import { type ScriptedStep, scriptedModel } from '@bridle/core/testing';
import type { LanguageModel } from 'ai';

/** Makes the checklist from what the server really returned. */
const writeChecklist: ScriptedStep = ({ prompt }) => {
  const items = JSON.stringify(prompt.at(-1)).match(/(?<=Action: )[^.]+/g) ?? [];
  const content = items.map((item) => `- [ ] ${item}\n`).join('');
  return { calls: [{ toolName: 'files__write_file', input: { path: 'todo.md', content } }] };
};

export function chooseModel(): LanguageModel {
  if (process.env.ANTHROPIC_API_KEY) return anthropic(process.env.MODEL ?? 'claude-sonnet-5-5');
  console.log('Using a scripted model. Set ANTHROPIC_API_KEY for a real one.');
  return scriptedModel([
    { calls: [{ toolName: 'files__read_text_file', input: { path: 'meeting.md' } }] },
    writeChecklist,
    'The action items are in todo.md.',
  ]);
}
