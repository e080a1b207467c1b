import assert from 'node:assert/strict';
import { test } from 'node:test';
import { split } from './split.js';

test('every share is a whole number of cents', () => {
  assert.ok(split(1000, 3).every(Number.isInteger));
});

test('the first people pay the odd cents', () => {
  assert.deepEqual(split(1001, 3), [334, 334, 333]);
});
