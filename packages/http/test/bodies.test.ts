import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { outline, site, userMessage } from './site.ts';

const HEAP_MB = 192;
/** Several times what the worst takes. It is CPU time, so a busy machine does not count. */
const MAX_CPU_MS = 5_000;

it('refuses hostile bodies before authorize, and answers seeded random ones, in a small heap and little time', async () => {
  const flags = ['--conditions=bridle-source', `--max-old-space-size=${HEAP_MB}`];
  const script = [join(import.meta.dirname, 'hostile-bodies.ts'), process.env.CI ? '5000' : '300'];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, ...script]);
  const { hostile, fuzzed, errors } = JSON.parse(stdout);

  for (const [name, answer] of Object.entries(hostile)) {
    expect(answer, name).toMatchObject({ status: 400, authorized: false });
    expect(answer.cpuMs, name).toBeLessThan(MAX_CPU_MS);
  }
  expect(errors).toEqual([]);
  expect(new Set(fuzzed.map(({ status }) => status))).toEqual(new Set([200, 400, 409]));
  expect(Math.max(...fuzzed.map(({ cpuMs }) => cpuMs))).toBeLessThan(MAX_CPU_MS);
}, 240_000);

it('takes a long history with large results, and text that is full of brackets, quotes and commas', async () => {
  const { request, stored } = site(['Hello.']);
  const output = Array.from({ length: 30 }, (_, id) => ({ id, name: `Item ${id}`, price: 9.5 }));
  const parts = [{ type: 'tool-look', toolCallId: 'x', state: 'output-available', input: {}, output }];
  const history = Array.from({ length: 2_000 }, (_, n) => [
    userMessage('Look', `u${n}`),
    { id: `a${n}`, role: 'assistant', parts },
  ]);
  const text = `\\"${'[,'.repeat(5_000)}\\`;
  const response = await request('', { json: { id: 'c', messages: [...history.flat(), userMessage(text)] } });
  await response.text();
  expect((await stored()).messages.map(outline)).toEqual([[text], ['Hello.']]);
});

it('takes a body that arrives a byte at a time', async () => {
  const { request, stored } = site(['Hello.']);
  const text = 'Blåbær 🫐 \\"[';
  const bytes = new TextEncoder().encode(JSON.stringify({ id: 'c', message: userMessage(text) }));
  const body = ReadableStream.from(Array.from(bytes, (byte) => Uint8Array.of(byte)));
  await (await request('', { method: 'POST', body, duplex: 'half' })).text();
  expect((await stored()).messages.map(outline)).toEqual([[text], ['Hello.']]);
});
