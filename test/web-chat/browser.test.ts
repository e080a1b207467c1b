// The example with each of its models and stores, and with a server that dies.
import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { hasPostgres, startPostgres } from '../support/postgres.ts';
import { simulatedApi } from '../support/providers/index.ts';
import { listen } from '../support/providers/loopback.ts';
import { databaseFile, hasBrowser, launchBrowser, startExample, visit } from './support.ts';

const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script><b>bold</b>';

describe.runIf(hasBrowser())('the web chat', { timeout: 180_000 }, () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  it('sends, approves, reloads in mid-run and shows the finished thread once, with markup as text', async () => {
    const input = { id: '1042' };
    const api = simulatedApi([
      { reasoning: 'First the order.', calls: [{ toolName: 'look_up_order', input }] },
      { text: 'The box was crushed.', calls: [{ toolName: 'refund_order', input }] },
      `Refunded, receipt R-1042. The note on the order reads: ${MARKUP} That is all.`,
    ]);
    const reloaded = Promise.withResolvers();
    // The last reply stops after its first half until the page has been reloaded.
    const provider = await listen(async (url, init) => {
      const response = await api.fetch(url, init);
      if (api.requests.length < 3) return response;
      const text = await response.text();
      const cut = text.lastIndexOf('event: content_block_delta');
      const body = ReadableStream.from([text.slice(0, cut), reloaded.promise.then(() => text.slice(cut))]);
      return new Response(body.pipeThrough(new TextEncoderStream()), response);
    });
    onTestFinished(provider.close);
    const env = { CHAT_DB: databaseFile(), ANTHROPIC_API_KEY: 'none', ANTHROPIC_BASE_URL: `${provider.url}/v1` };
    const { page, errors, send, click, ended, text, picture } = await visit(browser, (await startExample(env)).url);

    await send('The teapot in order 1042 arrived <i>broken</i>.');
    await ended('waiting');
    expect(await text()).toContain('Refund €38 for order 1042');
    await picture('1-approval');
    await click('Approve');
    await page.getByText('Refunded, receipt').waitFor();
    await page.reload();
    await page.getByText('Refunded, receipt').waitFor();
    expect(await text()).not.toContain('That is all.');
    await picture('2-reloaded');
    reloaded.resolve();
    await ended('completed');
    await picture('3-finished');

    const shown = await text();
    for (const once of ['<i>broken</i>', 'First the order.', 'refund_order', 'Refunded,', MARKUP, 'pass The reply']) {
      expect(shown.split(once), once).toHaveLength(2);
    }
    expect(await page.locator('article :is(img, script, i), article p b').count()).toBe(0);
    await page.reload();
    await ended('completed');
    expect([await text(), await page.title(), errors]).toEqual([shown, 'Order desk', []]);
    expect([api.requests.length, api.refusals]).toEqual([3, []]);

    const stranger = await visit(browser, page.url());
    expect(await stranger.page.getByRole('alert').innerText()).toBe('You may not use this chat.');
  });

  it('runs with no key, and after a killed server sends only what the user still means', async () => {
    const CHAT_DB = databaseFile();
    const first = await startExample({ CHAT_DB });
    expect(first.lines[0]).toMatch(/scripted/);
    const { page, send, click, ended, sees, text, picture } = await visit(browser, first.url);
    await send('Please refund 1043');
    await ended('waiting');
    await first.stop();

    await sees('The connection was lost');
    await page.getByLabel('Amount').fill('5');
    await click('Approve');
    await sees('Your answer did not go through. The server cannot be reached.');
    expect(await page.getByLabel('Amount').inputValue()).toBe('5');
    await send('No, refund 1044');
    await sees('Not sent. The server cannot be reached.');
    await picture('4-server-down');

    const { url } = await startExample({ CHAT_DB, PORT: new URL(first.url).port });
    await click('Retry');
    await ended('waiting', 2);
    await click('Deny');
    await ended('completed', 2);
    expect(await text()).toMatch(/"1043","euros":14\}\s+denied.*"1044","euros":64\}\s+denied\s+Understood/s);
    expect((await text()).split('No, refund 1044')).toHaveLength(2);
    await page.getByRole('alert').waitFor({ state: 'detached' });
    // The approval that was pressed while the server was down did not run unseen.
    await send('So has 1043 been refunded?');
    await ended('waiting', 3);

    const [response] = await once(get(url, { headers: { host: 'other.test' } }), 'response');
    expect(response.resume().statusCode).toBe(421);
  });

  it("words a provider's failure plainly, and goes on when asked to", async () => {
    const api = simulatedApi(['Hello again.']);
    let refusing = true;
    const refusal = { type: 'error', error: { type: 'authentication_error', message: 'invalid x-api-key' } };
    const provider = await listen((url, init) =>
      refusing ? Response.json(refusal, { status: 401 }) : api.fetch(url, init),
    );
    onTestFinished(provider.close);
    const env = { CHAT_DB: databaseFile(), ANTHROPIC_API_KEY: 'none', ANTHROPIC_BASE_URL: `${provider.url}/v1` };
    const { page, send, click, ended, text, picture } = await visit(browser, (await startExample(env)).url);
    await send('Hello');
    await ended('failed');
    await picture('5-failed');
    expect(await page.locator('body').innerText()).not.toMatch(/x-api-key|model-auth/);
    await page.reload();
    refusing = false;
    await click('Retry');
    await ended('completed', 1);
    expect(await text()).toContain('Hello again.');
  });

  it.runIf(hasPostgres())('runs on PostgreSQL and workers, which end with the server', async () => {
    const postgres = await startPostgres();
    onTestFinished(postgres.stop);
    const { url, lines } = await startExample({ DATABASE_URL: postgres.url });
    expect(lines[1]).toMatch(/2 workers/);
    const { page, send, click, ended, text } = await visit(browser, url);
    await send('Please refund 1042');
    await ended('waiting');
    await click('Approve');
    await page.getByText('"R-1042"').waitFor();
    await page.reload();
    await ended('completed');
    expect((await text()).split('with receipt R-1042')).toHaveLength(2);

    await send('And 1043');
    await ended('waiting');
    const id = new URL(page.url()).searchParams.get('chat');
    expect((await page.request.post(`${url}/api/chat/${id}/stop`)).status()).toBe(204);
    await page.reload();
    await ended('aborted');
    expect(await text()).toMatch(/refund_order \{"id":"1043","euros":14\}\s+denied.*Stopped/s);
  });
});
