import assert from 'node:assert/strict';
import { anthropic } from '../support/providers/anthropic.ts';
import { listen } from '../support/providers/loopback.ts';
import { WORD } from './script.js';

/** The script behind Anthropic's wire format. It parses only the last request, so that it adds little to the time. */
export async function anthropicServer({ steps }) {
  let number = 0;
  let last;
  const server = await listen((_url, { body }) => {
    number += 1;
    last = body;
    const part =
      number < steps
        ? { type: 'call', id: anthropic.callId(number), name: 'lookup', text: `{"page":${number}}` }
        : { type: 'text', text: WORD };
    const usage = { input: 10, read: 0, written: 0, output: 5 };
    const reply = { parts: [part], finish: number < steps ? 'calls' : 'stop', usage };
    const { content, ending } = anthropic.stream(reply, { number, model: 'scripted' });
    return new Response([...content, ...ending].join(''), { headers: { 'content-type': 'text/event-stream' } });
  });
  return {
    ...server,
    figures() {
      const blocks = JSON.parse(last).messages.flatMap(({ content }) => content);
      assert.equal(blocks.filter(({ type }) => type === 'tool_result').length, steps - 1);
      return {};
    },
  };
}
