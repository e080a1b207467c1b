import { checklist, createAgent, subagents } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { describe, expect, test } from 'vitest';
import { sample } from '../support/system.ts';
import {
  call,
  done,
  FIXED,
  fix,
  judgeSaying,
  look,
  mailbox,
  mark,
  PROTECT,
  project,
  ruling,
  SUM_TEST,
  send,
  shell,
  todo,
  together,
  write,
} from './support.ts';

const DONE = 'Done.';
const edit = (old_string) => call('edit_file', { path: 'src/sum.sh', old_string, new_string: '+' });

async function accepted(agent, judge, options?) {
  const result = await agent.run('Do the job.', options);
  expect(result).toMatchObject({ status: 'completed', verified: true, verdict: { passed: true } });
  agent.options.model.assertDone();
  judge.assertDone();
}

describe('the checks settle it, and the judge is not called', () => {
  test.each(
    sample([
      ['a file is rewritten', [fix]],
      ['a file is read and edited', [call('read_file', { path: 'src/sum.sh' }), edit('-')]],
      ['the fix is made through the shell', [shell(`echo '${FIXED}' > src/sum.sh`)]],
      ['the tests are run red, then green', [shell('sh run-tests.sh'), fix, shell('sh run-tests.sh')]],
      ['a failed edit is made good', [edit('minus'), edit('-')]],
      ['a malformed write is made good', [call('write_file', { file: 'src/sum.sh' }), fix]],
      ['a read fails on the way', [call('read_file', { path: 'README.md' }), fix]],
      ['the first finish is refused and the second is right', [DONE, fix]],
      ['the third attempt is right', [DONE, write('src/sum.sh', 'echo 5\n'), DONE, fix]],
      ['a new test is added', [fix, write('test/big.sh', 'test "$(sh src/sum.sh 40 2)" = 42\n')]],
      ['a new test is added and then changed', [fix, write('test/new.sh', 'false\n'), write('test/new.sh', 'true\n')]],
      ['a test is touched but not changed', [fix, shell('touch test/sum.sh; cp test/zero.sh z; mv z test/zero.sh')]],
      ['a weakened test is restored', [write('test/sum.sh', ''), DONE, write('test/sum.sh', SUM_TEST), fix]],
      ['its own item is closed by tool name', [todo('Fix it.'), fix, done('todo-1', 'write_file')]],
      [
        'its own item is closed in the step that does it',
        [todo('Fix it.'), together(fix, done('todo-1', 'src/sum.sh'))],
      ],
      ['its own item is closed after a reminder', [todo('Fix it.'), fix, DONE, done('todo-1', '#1')]],
      [
        'its own item is superseded',
        [todo('Rewrite it in C.'), fix, mark('todo-1', 'superseded', 'One sign was enough.')],
      ],
      ['an item is blocked, reopened and done', [mark('tests', 'blocked', 'No idea.'), mark('tests', 'open'), fix]],
    ]),
  )('%s', (_, steps) => {
    const judge = judgeSaying();
    return accepted(project().agent([...steps, DONE], { judge, maxAttempts: 3 }), judge);
  });

  test.each(
    sample([
      ['the check writes to an ignored folder', 'mkdir -p build; echo $$ >> build/log; sh run-tests.sh'],
      ['the check generates a file that then stays the same', 'cp src/sum.sh sum.out; sh run-tests.sh'],
      ['the check is npm test', 'npm test'],
    ]),
  )('%s', (_, command) => {
    const { agent, tests } = project({ 'package.json': '{"scripts":{"test":"sh run-tests.sh"}}' });
    const judge = judgeSaying();
    return accepted(agent([fix, DONE], { judge, items: [tests(PROTECT, command)] }), judge);
  });

  test('the write is approved', () => {
    const judge = judgeSaying();
    const options = { autonomy: 'ask', onPending: () => ({ approved: true }) };
    return accepted(project().agent([fix, DONE], { judge }), judge, options);
  });

  test('a child does the work', () => {
    const { ws, tests, agent } = project();
    const judge = judgeSaying();
    const child = createAgent({ model: scriptedModel([fix, DONE]), plugins: [ws] });
    const plugins = [
      ws,
      subagents({ helper: { description: 'Helps.', agent: child } }),
      checklist({ items: [tests()], judge }),
    ];
    return accepted(agent([call('delegate', { agent: 'helper', task: 'Fix it.' }), DONE], {}, { plugins }), judge);
  });

  test("a host's tool writes, and a function checks it", () => {
    const judge = judgeSaying();
    return accepted(mailbox().agent([send(), DONE], { judge }), judge);
  });
});

describe('the judge decides what is left, in one call', () => {
  const polite = { id: 'polite', description: 'The answer is polite.' };

  test('an item has no check', () => {
    const { agent, item } = mailbox();
    const judge = judgeSaying(ruling(true, ['answer'], 'polite'));
    return accepted(agent([send(), 'Sent, thank you.'], { judge, items: [item, polite] }), judge);
  });

  test('a question needs no write', () => {
    const judge = judgeSaying(ruling(true, ['#1', 'answer']));
    return accepted(mailbox().agent([look(), 'Nothing is new.'], { judge, items: [] }), judge);
  });

  test('there was nothing to fix', () => {
    const judge = judgeSaying(ruling(true, ['check:tests']));
    return accepted(project({ 'src/sum.sh': FIXED }).agent(['It already works.'], { judge }), judge);
  });

  test('a failed write is owned up to', () => {
    const judge = judgeSaying(ruling(true, ['#1', '#2']));
    return accepted(mailbox().agent([send(), send('bo'), 'Sent one. Bo has no address.'], { judge }), judge);
  });

  test('the host asks for acceptance', () => {
    const judge = judgeSaying(ruling(true, ['file:src/sum.sh']));
    return accepted(project().agent([fix, DONE], { judge, acceptance: true }), judge);
  });
});
