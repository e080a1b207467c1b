import { expect } from 'vitest';
import { allParts } from './conversation.ts';

/** The events of one type that a run emits, filled in as it goes. */
export function eventsOf(run, type) {
  const events = [];
  run.on(type, (event) => events.push(event));
  return events;
}

export const entriesOf = async (thread, type) =>
  (await Array.fromAsync(thread.entries())).filter((entry) => entry.type === type);

/** The parts of one type in a wire request. */
export const sent = (request, type) => allParts(request.conversation).filter((part) => part.type === type);

/** The text of each result in a wire request. */
export const resultTexts = (request) =>
  sent(request, 'result').map(({ content }) => content.map(({ text = '' }) => text).join(''));

/** A body's own JSON as one line for the settings, tools and system prompt, then one for each block of the history. */
function wireLines({ body }) {
  const { messages, input, contents, ...head } = body;
  const blocks = (messages ?? input ?? contents).flatMap(({ content, parts, ...rest }) => {
    const inner = content ?? parts;
    return [rest, ...(Array.isArray(inner) ? inner : [inner])];
  });
  // Moving a cache marker changes nothing that a cache matches on.
  return [head, ...blocks.filter((block) => !block?.cachePoint)].map((value) =>
    JSON.stringify(value, (key, inner) => (key === 'cache_control' ? undefined : inner)),
  );
}

/** Each request must begin with all the bytes of the one before it. */
export function expectOnlyGrowth(requests) {
  expect(requests.length).toBeGreaterThan(1);
  const all = requests.map(wireLines);
  for (const [index, lines] of all.slice(1).entries()) expect(lines.slice(0, all[index].length)).toEqual(all[index]);
}
