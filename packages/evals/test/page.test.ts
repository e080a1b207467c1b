import { spawnSync } from 'node:child_process';
import { checklist, subagents } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { needs } from '../../../test/support/system.ts';
import { evaluate, judge, reportToHtml, threadToHtml } from '../src/index.ts';
import { call, casesOf, plain, scripted } from './support.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const markup = (label) => `"'></title></pre></summary><i class="leak">${label}&amp;</i><!--`;
const executablePath = spawnSync('sh', ['-c', 'command -v chromium || command -v chromium-browser'], {
  encoding: 'utf8',
}).stdout.trim();

describe.runIf(needs('chromium', Boolean(executablePath)))('in a browser', () => {
  let browser;
  let page;
  const requests = [];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
    page = await browser.newPage();
    page.on('request', (request) => requests.push(request.url()));
  });
  afterAll(() => browser?.close());

  it('text from users, models and tools stays text', async () => {
    const check = () => ({ passed: false, detail: markup('check') });
    const agent = scripted(
      [
        { reasoning: markup('reasoning'), ...call('echo', { [markup('key')]: markup('value') }) },
        `${markup('answer')}\u202e\u001b`,
      ],
      {
        instructions: markup('instructions'),
        tools: { echo: plain(() => markup('result')) },
        plugins: [checklist({ items: [{ id: 'a', description: markup('item'), check }], maxAttempts: 1 })],
      },
    );
    const scorers = { [markup('scorer')]: () => ({ passed: false, detail: markup('detail') }) };
    const cases = [{ id: markup('case'), input: markup('input'), scorers }];
    const report = await evaluate({ name: markup('name'), cases, variants: { [markup('variant')]: agent } });
    await page.setContent(reportToHtml(report));
    const text = await page.textContent('body');
    const labels = 'name variant case input instructions reasoning key value result answer item check scorer detail';
    for (const label of labels.split(' ')) expect(text).toContain(markup(label));
    expect(text).toContain('\\u202e\\u001b');
    expect(await page.title()).toBe(markup('name'));
    expect(await page.locator('.leak, script').count()).toBe(0);
  });

  it("the report draws its rates, opens a trial from the grid, fits a phone's width and fetches nothing", async () => {
    const variants = { only: ({ case: { id } }) => scripted([id === 'a' ? 'yes' : `No ${id} ${'x'.repeat(500)}`]) };
    await page.setViewportSize({ width: 375, height: 700 });
    await page.setContent(reportToHtml(await evaluate({ cases: casesOf('a', 'b', 'c', 'd'), variants })));
    const chart = page.locator('figure', { hasText: 'False-done rate' });
    const width = async (selector) => (await chart.locator(selector).boundingBox()).width;
    expect((await width('rect')) / (await width('svg'))).toBeCloseTo(0.75);

    expect(await page.getByText('No c').isVisible()).toBe(false);
    await page.locator('a.mark').nth(2).click();
    await page.getByText('No c').waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
    expect(requests).toEqual([]);
  });

  it('a result comes after its approval, and a queued input where the model got it', async () => {
    const agent = scripted([call('pay'), 'Sent.'], {
      tools: { pay: plain(() => 'Receipt 7', { effects: 'write' }) },
    });
    const thread = agent.thread();
    const { pending } = await thread.run('Pay the bill');
    await thread.enqueue('Then send a card');
    await thread.answer(pending[0].id, { approved: true });
    await thread.resume();
    await page.setContent(await threadToHtml(agent, thread.id));
    const story = (await page.textContent('body')).match(
      /Pay the bill|Waiting for|Approved|Receipt 7|send a card|Sent\./g,
    );
    expect(story).toEqual(['Pay the bill', 'Waiting for', 'Approved', 'Receipt 7', 'send a card', 'Sent.']);
  });

  it('an input that a hook replaced reaches neither the judge nor the page', async () => {
    const plugins = [{ name: 'redact', beforeInput: () => ({ content: 'My card is [hidden]' }) }];
    const model = scriptedModel(['{"reason":"Fine","passed":true}']);
    const cases = [{ id: 'a', input: 'My card is 4111-1111', scorers: [judge({ model, criteria: 'Polite' })] }];
    await page.setContent(
      reportToHtml(await evaluate({ cases, variants: { only: scripted(['Thanks.'], { plugins }) } })),
    );
    for (const seen of [await page.textContent('body'), JSON.stringify(model.requests)]) {
      expect(seen).toContain('My card is [hidden]');
      expect(seen).not.toContain('4111-1111');
    }
  });

  it('the report explains its figures beside them, and never shows unknown tokens as 0', async () => {
    const counted = { text: 'yes', usage: { inputTokens: 90, outputTokens: 10 } };
    const variants = {
      silent: () => scripted(['yes']),
      patchy: ({ trial }) => scripted([trial === 1 ? counted : 'yes']),
    };
    await page.setContent(reportToHtml(await evaluate({ cases: casesOf('a'), variants, trials: 2 })));
    const chart = (title) =>
      page.locator('figure', { has: page.locator('figcaption', { hasText: title }) }).textContent();
    expect(await chart('pass^2')).toContain('passed in all 2 of their trials');
    expect(await chart('Pass rate')).toContain('the range in which the true rate probably lies');
    expect(await chart('Tokens')).toMatch(/silentunknown.*patchy100.*no usage for 3 of 4 trials/);
    expect((await page.textContent('body')).match(/(?<=tokens: )\w+/g)).toEqual([
      'unknown',
      'unknown',
      '100',
      'unknown',
    ]);
  });

  it('a stored thread shows its images, approvals and sub-agents', async () => {
    const clerk = scripted([call('pay'), 'Paid in full.'], { tools: { pay: plain(() => 'ok', { effects: 'write' }) } });
    const agent = scripted([call('delegate', { agent: 'clerk', task: 'Pay it' }), 'All done.'], {
      plugins: [subagents({ clerk: { description: 'Pays', agent: clerk } })],
    });
    const thread = agent.thread();
    const { pending } = await thread.run([{ type: 'file', mediaType: 'image/png', data: PIXEL }]);
    await page.setContent(await threadToHtml(agent, thread.id));
    expect(await page.textContent('body')).toMatch(/Run ended: waiting.*Sub-agent.*Waiting for approval/s);

    await thread.answer(pending[0].id, { approved: true });
    await thread.resume();
    await page.setContent(await threadToHtml(agent, thread.id));
    expect(await page.locator('img').evaluate((image) => image.naturalWidth)).toBe(1);
    expect(await page.textContent('.call')).toMatch(/delegate ok.*Sub-agent clerk.*Approved.*Paid in full/s);
    expect(await page.textContent('body')).toMatch(/All done.*Run ended: completed/s);
  });
});
