// What a user does on the page. The tests share one server, each as a user of its own, and only 1042 gets refunded.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { databaseFile, hasBrowser, launchBrowser, openTab, startExample, visit } from './support.ts';

const patiently = { timeout: 30_000 };

describe.runIf(hasBrowser())("the web chat's page", { timeout: 180_000 }, () => {
  const endings = [];
  let browser;
  let url;
  beforeAll(async () => {
    const onEnd = (end) => endings.unshift(end);
    browser = await launchBrowser();
    onEnd(() => browser.close());
    ({ url } = await startExample({ CHAT_DB: databaseFile(onEnd) }, onEnd));
  });
  afterAll(async () => {
    for (const end of endings) await end();
  });

  it('keeps the partial reply after Stop, and answers the next message', async () => {
    const slow = await startExample({ CHAT_DB: databaseFile(), SCRIPTED_WORD_MS: '400' });
    const { page, send, click, ended, sees, text, picture } = await visit(browser, slow.url);
    await send('Hello');
    await sees('I am');
    await click('Stop');
    await ended('aborted');
    await send('What about 9999?');
    await ended('completed', 2);
    await picture('stopped');
    await page.reload();
    await ended('completed', 2);
    expect(await text()).toMatch(/I am.*Stopped\..*What about 9999.*I cannot find order 9999/s);
    expect((await text()).split('I am')).toHaveLength(2);
  });

  it('sends once on a double click, and holds what is typed during a reply until its approval is answered', async () => {
    const { page, send, button, click, ended, sees, text, picture } = await visit(browser, url);
    await page.evaluate(() => {
      const note = () => {
        if (document.querySelector('[role=alert]')) document.title = 'Alarmed';
      };
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
    });
    const typed = Promise.withResolvers();
    await page.route('**/api/chat', (route) => typed.promise.then(() => route.continue()));
    await page.getByLabel('Message').fill('Please refund 1043');
    await button('Send').dblclick();
    await send('Then look at 9999');
    await sees('Goes out when this reply is done.');
    typed.resolve();
    await page.locator('main[aria-busy=false] [data-status=waiting]').waitFor();
    await picture('held');
    await click('Deny');
    await ended('completed', 2);
    expect(await text()).toMatch(/denied\s+Understood.*Then look at 9999.*I cannot find order 9999/s);
    expect(await text()).not.toContain('Stopped');
    expect(await page.title()).toBe('Order desk');
  });

  it('lets a message replace a waiting approval, scrolls to it, and shows it all in a second tab', async () => {
    const first = await visit(browser, url);
    await first.page.setViewportSize({ width: 900, height: 360 });
    await first.send('Please refund 1043');
    await first.ended('waiting');
    const second = await openTab(first.page.context(), first.page.url());
    await second.ended('waiting');

    const main = first.page.getByRole('main');
    await main.evaluate((element) => element.scrollTo({ top: -9999 }));
    expect(await main.evaluate((element) => element.scrollTop)).toBeLessThan(0);
    await first.send('No, 1044');
    for (const tab of [first, second]) {
      await tab.ended('waiting', 2);
      expect(await tab.text()).toMatch(/"1043","euros":14\}\s+denied.*No, 1044.*needs approval/s);
      expect((await tab.text()).split('needs approval')).toHaveLength(2);
    }
    expect(await main.evaluate((element) => element.scrollTop)).toBe(0);
    await second.click('Deny');
    await first.ended('completed', 2);
    expect([first.errors, second.errors]).toEqual([[], []]);
  });

  it('refunds a changed amount, and refunds an order once whatever is regenerated or approved', async () => {
    const [one, other] = [await visit(browser, url), await visit(browser, url)];
    for (const user of [one, other]) await user.send('Please refund 1042');
    for (const user of [one, other]) await user.ended('waiting');
    const source = one.page.getByLabel('Sources').getByRole('link', { name: 'Returns policy' });
    expect(await source.getAttribute('href')).toBe('https://shop.example/returns');

    await one.page.getByLabel('Amount').fill('380');
    await one.click('Approve');
    await one.sees('A refund cannot be more than the order cost.');
    await one.picture('too-much');
    await one.page.getByLabel('Amount').fill('12.5');
    await one.click('Approve €12.5');
    await one.ended('completed');
    await one.click('Regenerate');
    await one.sees('The reply was kept.');
    await one.picture('kept');
    expect(await one.text()).toMatch(/"euros":12\.5\}\s+done.*with receipt R-1042/s);

    await other.click('Approve');
    await other.ended('completed');
    expect(await other.text()).toMatch(/failed.*Nothing was refunded/s);
    await other.send('Refund 1042, I said');
    await other.sees('Order 1042 was already refunded: €12.5');
  });

  it('edits a message and regenerates a reply', async () => {
    const { page, send, click, ended, sees, text, picture } = await visit(browser, url);
    await send('Please refund 1045');
    await ended('waiting');
    await click('Edit');
    await page.getByLabel('New text').fill('Please refund 9999');
    await picture('editing');
    await click('Save');
    await sees('I cannot find order 9999');
    await ended('completed', 1);
    const replyId = async () => {
      const id = new URL(page.url()).searchParams.get('chat');
      return (await (await page.request.get(`${url}/api/chat/${id}/messages`)).json()).messages.map(({ id }) => id);
    };
    const [asked, reply] = await replyId();
    await click('Regenerate');
    await expect.poll(replyId, patiently).toEqual([asked, expect.not.stringContaining(reply)]);
    await ended('completed', 1);
    await page.reload();
    await ended('completed', 1);
    expect(await text()).not.toContain('refund_order');
  });

  it("lists the user's own chats by last use, and fits a phone", async () => {
    const { page, send, button, click, ended, sees, picture } = await visit(browser, url);
    const list = page.getByRole('navigation');
    const titles = () => list.locator('span').allInnerTexts();
    await send('<b>Hello</b>');
    await ended('completed');
    await page.getByRole('link', { name: 'New chat' }).click();
    await sees('Try: ');
    await send('Order 9999');
    await ended('completed');
    await expect.poll(titles, patiently).toEqual(['Order 9999', '<b>Hello</b>']);

    await page.setViewportSize({ width: 320, height: 600 });
    await page.emulateMedia({ colorScheme: 'dark' });
    await click('Chats');
    await picture('phone-list');
    await list.getByRole('link', { name: 'Hello' }).click();
    await sees('I am a script');
    await send('Please refund 1044');
    await ended('waiting', 2);
    await page.getByLabel('Amount').fill('12.55');
    await picture('phone-approval');
    const boxes = await Promise.all(['Deny', 'Approve'].map((name) => button(name).boundingBox()));
    expect([boxes[0].y, boxes[0].height]).toEqual([boxes[1].y, boxes[1].height]);
    expect((await page.getByLabel('Amount').boundingBox()).width).toBeGreaterThan(90);
    expect(boxes[1].x + boxes[1].width).toBeLessThan(320);
    await click('Chats');
    await expect.poll(titles, patiently).toEqual(['<b>Hello</b>', 'Order 9999']);
  });
});
