import { setTimeout as sleep } from 'node:timers/promises';
import { checklist, createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, test } from 'vitest';
import {
  call,
  done,
  itemOf,
  look,
  mailbox,
  mark,
  notesTo,
  resultsOf,
  send,
  todo,
  together,
  userTexts,
} from './support.ts';

const checking = (check, more = {}) => ({ items: [{ id: 'it', description: 'It holds.', check, ...more }] });

describe('a finish', () => {
  test('is refused with one note that has the output, and accepted once the work is done', async () => {
    const { agent, sent } = mailbox();
    const check = () => ({ passed: sent.length > 0, detail: `The outbox has ${sent.length} mails.` });
    const worker = agent(['Sent.', send(), 'Sent now.'], { ...checking(check), maxAttempts: 3 });
    const seen = [];
    const result = await worker.run('Send it.').on('verdict', ({ verdict }) => seen.push(verdict.items[0].status));

    expect(userTexts(worker.options.model.requests[0]).join()).toContain('it [open]: It holds.');
    expect(notesTo(worker.options.model)).toEqual([expect.stringMatching(/attempt 1 of 3.*has 0 mails/s), '']);
    expect(seen).toEqual(['open', 'fail', 'pass']);
    expect(result.verdict).toEqual({
      passed: true,
      items: [
        {
          id: 'it',
          description: 'It holds.',
          source: 'host',
          status: 'pass',
          decidedBy: 'check',
          detail: 'The outbox has 1 mails.',
          evidence: [{ kind: 'check', text: 'The check passed.' }],
        },
      ],
    });
  });

  test('runs again a check that passed at the one before', async () => {
    const { agent, item, sent } = mailbox();
    const quiet = { id: 'quiet', description: 'Nothing is sent.', check: () => sent.length === 0 };
    const result = await agent(['Done.', send(), 'Done.'], { items: [quiet, item], maxAttempts: 2 }).run('Go.');
    expect(result).toMatchObject({ status: 'unverified', reason: 'Failed on attempt 2 of 2: quiet.' });
  });

  test('keeps the note short, and the end of the output, however much the checks print', async () => {
    const check = () => ({ passed: false, detail: `${'noise\n'.repeat(100_000)}3 failed` });
    const items = ['a', 'b', 'c', 'd'].map((id) => ({ id, description: id, check }));
    const worker = mailbox().agent(['Done.', 'Done.'], { items, maxAttempts: 2 });
    await worker.run('Go.');
    const [note] = notesTo(worker.options.model);
    expect(note.length).toBeLessThan(12_000);
    expect(note.match(/3 failed/g)).toHaveLength(4);
  });

  test('gives a check the claim, the task and the context', async () => {
    let given;
    const check = ({ claim, task, context }) => {
      given = [claim.text, task.data, context];
      return true;
    };
    await mailbox()
      .agent(['Done.'], checking(check))
      .run('Go.', { data: { order: 7 }, context: 'db' });
    expect(given).toEqual(['Done.', { order: 7 }, 'db']);
  });

  test("does not charge fingerprinting to the check's timeout", async () => {
    const slowly = () => sleep(30, { ledger: 'a' });
    const check = Object.assign(() => true, { baseline: slowly, watch: slowly });
    const result = await mailbox()
      .agent(['Done.'], checking(check, { timeoutMs: 1 }))
      .run('Go.');
    expect(result.verified).toBe(true);
  });

  test('does not keep its pass when another plugin sends the model back', async () => {
    const { agent, item } = mailbox();
    const picky = { name: 'picky', beforeFinish: () => ({ note: 'Look again.' }) };
    const plugins = [checklist({ items: [item] }), picky];
    const result = await agent([send(), 'Done.', look()], {}, { plugins, limits: { steps: 3 } }).run('Go.');
    expect(result).toMatchObject({ status: 'limit', verified: false, verdict: { passed: false } });
  });
});

describe('a check is never a pass when it', () => {
  test.each([
    ['throws', () => JSON.parse('{'), /did not finish.*JSON/],
    ['rejects', () => Promise.reject(new Error('The database is down.')), /database is down/],
    ['hangs', () => new Promise(() => {}), /timed out after 20 ms/],
    ['returns nothing', () => {}, /neither a boolean/],
    ['returns a truthy string', () => 'failed', /neither a boolean/],
    ['returns a truthy passed', () => ({ passed: 'no' }), /neither a boolean/],
  ])('%s', async (_, check, why) => {
    const result = await mailbox()
      .agent(['Done.'], checking(check, { timeoutMs: 20 }))
      .run('Go.');
    expect(result.status).toBe('unverified');
    expect(itemOf(result, 'it')).toMatchObject({ status: 'fail', detail: expect.stringMatching(why) });
  });

  test('is cut short by an abort, which costs no attempt', async () => {
    const stop = new AbortController();
    const check = ({ abortSignal }) => {
      if (stop.signal.aborted) return true;
      stop.abort();
      expect(abortSignal.aborted).toBe(true);
      return new Promise(() => {});
    };
    const thread = mailbox().agent(['Done.'], checking(check)).thread();
    expect(await thread.run('Go.', { signal: stop.signal })).toMatchObject({ status: 'aborted', verified: false });
    expect((await thread.resume()).status).toBe('completed');
  });

  test('is missing and there is no judge', async () => {
    const warnings = [];
    const run = mailbox()
      .agent(['Done.'], { ...checking(undefined), maxAttempts: 3 })
      .run('Go.');
    const result = await run.on('warning', ({ message }) => warnings.push(message));
    expect(result).toMatchObject({ status: 'unverified', reason: expect.stringMatching(/Give it a check/) });
    expect(warnings).toEqual([expect.stringMatching(/cannot pass/)]);
  });
});

describe('the model', () => {
  test('ends the run as unverified by saying that an item is blocked', async () => {
    const steps = [mark('sent', 'blocked', 'I have no address.'), 'I could not.'];
    const result = await mailbox().agent(steps, { maxAttempts: 3 }).run('Go.');
    expect(result).toMatchObject({ status: 'unverified', reason: '"sent" is blocked: I have no address.' });
    expect(itemOf(result, 'sent')).toMatchObject({ status: 'blocked', decidedBy: 'model' });
  });

  test('leaves a superseded item visible, with its reason', async () => {
    const steps = [todo('Phone.'), send(), mark('todo-1', 'superseded', 'Mail will do.'), 'Done.'];
    const result = await mailbox().agent(steps).run('Go.');
    expect(itemOf(result, 'todo-1')).toMatchObject({ status: 'superseded', source: 'model', detail: 'Mail will do.' });
  });

  test('gets distinct ids for items that it adds in one step', async () => {
    const result = await mailbox()
      .agent([together(todo('A', 'B'), todo('C')), 'Done.'])
      .run('Go.');
    const own = result.verdict.items.slice(1).map(({ id, description }) => `${id} ${description}`);
    expect(own.sort()).toEqual(['todo-1 A', 'todo-2 B', 'todo-3 C']);
  });

  test('is refused more than 100 items', async () => {
    const { results } = await resultsOf(
      mailbox()
        .agent([todo(...Array(101).fill('A')), 'Done.'])
        .run('Go.'),
    );
    expect(results).toMatchObject([{ status: 'error', text: expect.stringMatching(/100 items/) }]);
  });

  test.each([
    'send',
    'send()',
    'a@example.com',
    'send a@example.com',
    'send: a@example.com',
    'send("a@example.com")',
    '#2',
    '2',
    2,
    '#2 send {"to":"a@example.com"}: ok',
    'call_3_1',
    'send(to="a@example.com")',
    'Sent the mail to a@example.com, as asked',
  ])('can cite a call as %j', async (reference) => {
    const ids = [];
    const run = mailbox()
      .agent([todo('Send.'), look(), send(), look(), done('1', reference), 'Done.'])
      .run('Go.');
    const result = await run.on('tool-call', ({ callId }) => ids.push(callId));
    expect(itemOf(result, 'todo-1')).toMatchObject({ status: 'pass', evidence: [{ kind: 'call', callId: ids[2] }] });
  });

  test.each([[undefined], [[]], ['send'], [['the mail I sent']], [['functions.send']]])(
    'closes an item with calls %j, and the harness attaches the evidence',
    async (calls) => {
      const close = call('checklist_update', { id: 1, status: 'done', calls });
      const result = await mailbox()
        .agent([look(), todo('Send.'), send('bo'), send(), close, 'Done.'])
        .run('Go.');
      expect(itemOf(result, 'todo-1')).toMatchObject({
        status: 'pass',
        evidence: [{ kind: 'call', text: '#3 send {"to":"a@example.com"}: ok' }],
      });
    },
  );

  test('closes an item that it listed after the work', async () => {
    const steps = [send(), todo('Send.'), done('todo-1'), 'Done.'];
    expect((await mailbox().agent(steps).run('Go.')).status).toBe('completed');
  });

  test('marks items active and makes several updates in one call', async () => {
    const updates = (...pairs) => call('checklist_update', { updates: pairs.map(([id, status]) => ({ id, status })) });
    const steps = [
      ...[todo('Look.', 'Send.'), mark('todo-1', 'active'), look()],
      ...[updates(['todo-1', 'done'], ['todo-2', 'active'], ['sent', 'active']), send()],
      ...[updates(['todo-2', 'done'], ['sent', 'done']), 'Done.'],
    ];
    const active = [];
    const run = mailbox().agent(steps).run('Go.');
    run.on('verdict', ({ verdict }) => active.push(verdict.items.flatMap((item) => (item.active ? [item.id] : []))));
    const { result, results } = await resultsOf(run);
    expect(results.map(({ status }) => status)).not.toContain('error');
    expect(active).toEqual([[], [], ['todo-1'], ['sent', 'todo-2'], ['sent'], []]);
    expect(['todo-1', 'todo-2'].map((id) => itemOf(result, id).evidence)).toMatchObject([
      [{ text: expect.stringContaining('#1 look') }],
      [{ text: expect.stringContaining('#2 send') }],
    ]);
  });

  test('each of several updates can name its own evidence', async () => {
    const updates = ['look', 'send'].map((calls, index) => ({ id: `todo-${index + 1}`, status: 'done', calls }));
    const steps = [todo('Look.', 'Send.'), look(), send(), call('checklist_update', { updates }), 'Done.'];
    const result = await mailbox().agent(steps).run('Go.');
    expect(['todo-1', 'todo-2'].map((id) => itemOf(result, id).evidence)).toMatchObject([
      [{ text: expect.stringContaining('#1 look') }],
      [{ text: expect.stringContaining('#2 send') }],
    ]);
  });

  test('cannot finish with an item active, and a bad update changes no item', async () => {
    const updates = ['todo-1', 'todo-9'].map((id) => ({ id, status: 'done' }));
    const steps = [todo('Send.'), mark('todo-1', 'active'), send(), call('checklist_update', { updates }), 'Done.'];
    const { result, results } = await resultsOf(mailbox().agent(steps).run('Go.'));
    expect(results.at(-1).text).toContain('No item was changed, because of "todo-9"');
    expect(itemOf(result, 'todo-1').status).toBe('fail');
  });

  test('is shown what it can cite when it guesses', async () => {
    const steps = [todo('Send.'), send('bo'), send(), done('todo-1', 'call_99'), 'Done.'];
    const { results } = await resultsOf(mailbox().agent(steps).run('Go.'));
    expect(results.at(-1).text).toContain('as in "calls": ["#2"]:\n#2 send {"to":"a@example.com"}: ok');
    expect(results.at(-1).text).not.toContain('#1');
  });

  test('can keep its list while planning', async () => {
    const steps = [todo('Look.'), look(), done('todo-1', 'look'), 'Done.'];
    const result = await mailbox()
      .agent(
        steps,
        checking(() => true),
      )
      .run('Go.', { autonomy: 'plan' });
    expect(result.status).toBe('completed');
  });
});

describe('with no items and no judge', () => {
  test('an answer is completed, but not verified', async () => {
    const result = await mailbox().agent(['Hello.'], { items: [] }).run('Hello.');
    expect(result).toMatchObject({ status: 'completed', verified: false });
    expect(result.verdict).toBeUndefined();
  });

  test("the model's own items hold it back, but cannot verify it", async () => {
    const steps = [todo('Send.'), 'Done.', look(), done('todo-1', 'look'), 'Done.'];
    const result = await mailbox().agent(steps, { items: [], maxAttempts: 2 }).run('Go.');
    expect(result).toMatchObject({ status: 'completed', verified: false, steps: 5 });
  });
});

describe('bad options', () => {
  const item = { id: 'a', description: 'A.' };
  test.each([
    [[item], /options such as \{ items, judge \}/],
    [{ item: [item] }, /not "item"/],
    [{ items: item }, /a list/],
    [{ items: ['npm test'] }, /an id and a description/],
    [{ items: [null] }, /an id and a description/],
    [{ items: [{ id: 1, description: 'A.' }] }, /an id and a description/],
    [{ items: [item, item] }, /another id than "a"/],
    [{ items: [{ ...item, id: 'todo-1' }] }, /another id/],
    [{ items: [{ ...item, check: 'npm test' }] }, /ws\.command/],
    [{ items: [{ ...item, checks: () => true }] }, /unknown "checks"/],
    [{ items: [{ ...item, timeoutMs: Infinity }] }, /timeoutMs/],
    [{ maxAttempts: 0 }, /maxAttempts/],
    [{ acceptance: true }, /judge/],
    [{ judge: true }, /judge/],
  ])('%j is refused at once', (options, why) => {
    expect(() => checklist(options)).toThrow(why);
  });

  test('a function that gives bad items fails the run before the model is called', async () => {
    const model = scriptedModel([]);
    const run = createAgent({ model, plugins: [checklist({ items: () => undefined })] }).run('Go.');
    await expect(run).rejects.toMatchObject({ code: 'invalid-option' });
    model.assertDone();
  });
});
