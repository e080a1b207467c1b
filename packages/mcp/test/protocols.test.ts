import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { connect, official, use } from './support.ts';

describe.each(['legacy', 'modern'])('a stdio server on the %s protocol', (era) => {
  it('can unlock a tool that the same task then uses', async () => {
    const { results } = await use(await connect({ crm: official(era) }), [
      ['crm__enable_reports'],
      ['crm__run_report'],
    ]);
    expect(results.map(({ text }) => text)).toEqual(['Enabled.', '42 leads.']);
  });

  it('does not time out while a person fills in its form', async () => {
    const onElicit = () => sleep(2000, { name: 'Ada' });
    const plugin = await connect({ crm: official(era) }, { callTimeoutMs: 1500, maxCallMs: 1500, onElicit });
    expect((await use(plugin, [['crm__ask']])).results).toEqual([{ status: 'ok', text: 'Hello, Ada' }]);
  });
});
