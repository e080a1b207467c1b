// What the scripted model does, whichever library's interface carries it. It reads the step from the last tool result,
// so it keeps no prompt and one model can serve any number of threads.
import assert from 'node:assert/strict';

const RESULT = Buffer.alloc(1024, ' one line of a file that the agent has asked to read\n');
export const WORD = 'word ';
/** As long as `WORD`. A reply that says one word over and over is cut by Bridle. */
export const wordAt = (index) => `${(36 ** 3 + index).toString(36)} `;

/** The tool that every timed workload calls. `count.marks` gets the time at each tenth of a thread. */
export function lookupTool(steps, count) {
  return {
    name: 'lookup',
    description: 'Look up a page.',
    fields: { page: 'number' },
    execute({ page }) {
      count.calls += 1;
      if (page % (steps / 10) === 0) count.marks.push(performance.now());
      RESULT.write(String(page).padEnd(8));
      return RESULT.toString();
    },
  };
}

/**
 * `steps - 1` steps that each call the tool, then an answer of `deltas` words. `lastResult` is the text of the newest
 * tool result. `countResults` is asked once, at the end, to check that the library still sends the whole history.
 */
export function script({ steps, deltas = 1 }) {
  return (lastResult, countResults) => {
    const page = lastResult === undefined ? 1 : Number.parseInt(lastResult, 10) + 1;
    assert(page > 0, 'the tool failed');
    if (page < steps) return { call: { id: `call_${page}`, name: 'lookup', json: `{"page":${page}}` } };
    assert.equal(countResults(), steps - 1, 'the last prompt lacks some results');
    return { deltas };
  };
}

/** A tool's arguments in the terms of a schema library. */
export function shapeOf({ fields }, types) {
  return Object.fromEntries(Object.entries(fields).map(([name, type]) => [name, types[type]()]));
}
