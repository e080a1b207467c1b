import { anthropic } from '@ai-sdk/anthropic';
import { type ScriptedStep, scriptedModel } from '@bridle/core/testing';
import type { LanguageModel } from 'ai';

/** It keeps nothing between requests, so whatever it recalls came from the agent's memory. */
const reply: ScriptedStep = ({ prompt }) => {
  const last = prompt.at(-1);
  if (last?.role === 'tool') {
    const [result] = last.content;
    const output = result?.type === 'tool-result' && 'value' in result.output ? String(result.output.value) : '';
    return output.replace(/^## .*\n/gm, 'I remember: ').replace(/ Try other words\.$/, '');
  }
  const said = prompt
    .flatMap(({ role, content }) => (role === 'user' ? content : []))
    .flatMap((part) => (part.type === 'text' && !part.text.startsWith('<') ? part.text : []))
    .at(-1);
  const fact = /^remember (?:that )?(.+)/i.exec(said ?? '')?.[1];
  if (fact) {
    const name = fact.split(/\s+/).slice(0, 6).join(' ');
    return { calls: [{ toolName: 'memory_save', input: { name, description: fact, content: fact } }] };
  }
  if (said?.endsWith('?')) return { calls: [{ toolName: 'memory_search', input: { query: said } }] };
  return 'I am a script. Try "Remember that my cat is called Miso", and later "What is my cat called?"';
};

export function chooseModel(): LanguageModel {
  if (process.env.ANTHROPIC_API_KEY) return anthropic(process.env.MODEL ?? 'claude-sonnet-5-5');
  console.log('Using a scripted model. Set ANTHROPIC_API_KEY for a real one.');
  return scriptedModel(Array(10_000).fill(reply));
}
