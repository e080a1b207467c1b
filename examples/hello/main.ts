import { anthropic } from '@ai-sdk/anthropic';
import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { modelInfo } from '@bridle/models';
import { z } from 'zod';

const countLetter = tool({
  description: 'Count how often a letter occurs in a word.',
  inputSchema: z.object({ word: z.string(), letter: z.string().length(1) }),
  effects: [],
  execute: ({ word, letter }) => [...word].filter((each) => each === letter).length,
});

const real = process.env.ANTHROPIC_API_KEY;
if (!real) console.log('The model is scripted. Set ANTHROPIC_API_KEY to use a real one.');
const script = [{ calls: [{ toolName: 'countLetter', input: { word: 'strawberry', letter: 'r' } }] }, 'Three.'];
const model = real ? anthropic('claude-sonnet-5-5') : scriptedModel(script);

const result = await createAgent({ model, modelInfo, tools: { countLetter } })
  .run('How many times does r occur in strawberry?')
  .on('tool-result', ({ toolName, output }) => console.log(`${toolName} -> ${output.value}`));
console.log(result.text);
