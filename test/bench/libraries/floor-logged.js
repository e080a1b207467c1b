// The floor, with the least that Bridle's promises add: a call is stored before it runs and its result after, and no
// request changes once it is sent.
import * as floor from './floor.js';

const logs = [];

function openLog() {
  const entries = [];
  logs.push(entries);
  return async (message) => entries.push(JSON.stringify(message));
}

export const prepare = (job) => floor.prepare(job, { openLog, promptFor: (prompt) => prompt.slice() });
