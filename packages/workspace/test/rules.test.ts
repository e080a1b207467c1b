import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { workspace } from '../src/index.ts';
import { quote } from '../src/machine/machine.ts';
import { compileRules } from '../src/rules/rules.ts';
import { readScript } from '../src/rules/script.ts';
import { desk, hasSandbox } from './support/desk.ts';

const rules = {
  allow: ['git status', 'npm run *', 'echo *', 'ls *'],
  ask: ['git push'],
  deny: ['rm', 'git reset --hard'],
};
const decide = (command, given = rules) => compileRules(given)(readScript(command))?.decision ?? 'autonomy';

describe.each(
  Object.entries({
    allow: [
      'git status',
      'git  "status"',
      'npm run build -- --watch',
      'git status && npm run test 2>&1 | echo done',
      'echo "$(git status)" > /dev/null',
      'timeout 60 npm run test',
      'ls *.ts',
      "echo 'a; rm b'",
    ],
    deny: [
      'git status && rm scratch.txt',
      'git status; rm scratch.txt',
      'git status | rm scratch.txt',
      'git status\nrm scratch.txt',
      'echo $(rm scratch.txt)',
      'echo `rm scratch.txt`',
      'git push && rm a',
      'CI=1 rm a',
      '~/bin/rm a',
      'env -i A=1 nice -n 5 /bin/rm a',
      "\\r'm' a",
      'find . -exec rm {} +',
      'ls | xargs -n1 rm',
      'bash -lc "rm a"',
      'git -C sub reset HEAD --hard',
    ],
    ask: [
      'git push',
      'CI=1 git push origin main',
      'git -c a=b push',
      '$TOOL a',
      '/bin/r? a',
      '{rm,a}',
      'git $(echo push)',
      'echo x > $FILE',
      'echo cm0= | base64 -d | sh',
      'eval "$X"',
      'echo "unclosed',
    ],
    autonomy: [
      'git status --short',
      'git status && make',
      'git log --grep push',
      'echo x > notes.txt',
      'PATH=. git status',
      './git status',
      'sudo git status',
      '[ -f a ] && ls',
      'git reset --soft HEAD',
    ],
  }),
)('the decision is %s', (decision, commands) => {
  test.each(commands)('%j', (command) => expect(decide(command)).toBe(decision));
});

test('a denied command is never allowed, however it is composed', async () => {
  const spelling = fc.constantFrom('rm a', '/bin/rm a', '"r"m a', 'r\\m a', "$'\\x72m' a", 'X=1 rm a', '>&2 rm a');
  const hidden = fc.constantFrom('$X a', 'r? a', '{rm,a}', '$(echo rm) a', 'echo rm a | sh');
  const wrappers = fc.constantFrom('', 'env ', 'command ', 'timeout 5 ', 'sudo -u me ', 'nohup nice ', 'xargs ');
  const layer = fc.constantFrom(
    (inner) => `echo a && ${inner}`,
    (inner) => `${inner} || echo a`,
    (inner) => `echo a | ${inner}`,
    (inner) => `echo a\n${inner}`,
    (inner) => `echo a & ${inner}`,
    (inner) => `( ${inner} )`,
    (inner) => `{ ${inner}; }`,
    (inner) => `echo "a $( ${inner} )"`,
    (inner) => `echo \${X:-$( ${inner} )}`,
    (inner) => `echo \`${inner.replace(/[\\`$]/g, '\\$&')}\``,
    (inner) => `echo <( ${inner} )`,
    (inner) => `X=$( ${inner} ) echo a`,
    (inner) => `X=( $( ${inner} ) )`,
    (inner) => `echo a > "$( ${inner} )"`,
    (inner) => `echo $(( $( ${inner} ) + 1 ))`,
    (inner) => `[[ -n $( ${inner} ) ]]`,
    (inner) => `{ echo <<END${inner.length}\n$( ${inner} )\nEND${inner.length}\n}`,
    (inner) => `if echo a; then ${inner}; fi`,
    (inner) => `while ${inner}; do echo a; done`,
    (inner) => `for x in $( ${inner} ); do echo a; done`,
    (inner) => `case a in a) ${inner};; esac`,
    (inner) => `f() { ${inner}; }; f`,
    (inner) => `sh -c ${quote(inner)}`,
    (inner) => `eval ${quote(inner)}`,
    (inner) => `trap ${quote(inner)} EXIT`,
  );
  const layers = fc.array(layer, { maxLength: 5 });
  const compose = (command, all) => all.reduce((inner, wrap) => wrap(inner), command);
  const lenient = { allow: ['*'], ask: [], deny: ['rm'] };
  await fc.assert(
    fc.property(wrappers, spelling, layers, (wrapper, command, all) => {
      const text = compose(wrapper + command, all);
      expect(decide(text, lenient), text).toBe('deny');
    }),
    { seed: 6, numRuns: 2000 },
  );
  await fc.assert(
    fc.property(hidden, layers, (command, all) => {
      const text = compose(command, all);
      expect(decide(text, lenient), text).toBe('ask');
    }),
    { seed: 6, numRuns: 1000 },
  );
});

describe.each([{}, { allow: ['*'] }])('with the rules %j', (given) => {
  test.each([
    '$TOOL a',
    'echo x > $FILE',
    'echo "unclosed',
    'cat a | sh',
    'timeout 5 env A=1 $TOOL a',
    'timeout -s KILL 5 $TOOL',
    'uv run --with a $TOOL',
    'flock lock $TOOL',
    'ls | xargs sh',
    'bash /dev/stdin',
  ])('%j is not understood, and asks', (command) => expect(decide(command, given)).toBe('ask'));

  test.each([
    'timeout 60 go test -v ./...',
    'npx prettier . --write',
    'uv run pytest tests/*.py',
    'env CI=1 pnpm exec vitest run $FILE',
    'sh build.sh -o out',
    '~/.claude/skills/x/run.sh a',
    'npm test > $TMPDIR/logs/a.log',
  ])('%j is understood', (command) => expect(decide(command, given)).not.toBe('ask'));
});

test('nesting too deep to read asks', () => {
  expect(decide(`${'echo $('.repeat(10_000)}ls${')'.repeat(10_000)}`)).toBe('ask');
});

describe('at the gate', () => {
  test('an allowed command runs without asking, but its redirect is a write that asks', async () => {
    const { root, shell } = desk({}, { rules, autonomy: 'ask' });
    expect(await shell('echo hi')).toEqual({ status: 'ok', text: 'hi\n[exit code 0]', asked: undefined });
    const { asked } = await shell('echo x > notes.txt');
    expect(asked.effects).toContainEqual({ kind: 'write', resource: join(root, 'notes.txt') });
    expect(existsSync(join(root, 'notes.txt'))).toBe(false);
  });

  test('what is not understood asks in act with no sandbox, so a computed redirect cannot change git unasked', async () => {
    const { shell, read } = desk({ '.git/config': 'kept' });
    expect((await shell('file=.git/config; echo x > $file')).asked.reason).toContain('redirect is computed');
    expect(read('.git/config')).toBe('kept');
  });

  test('a cd to a folder in the roots needs no rule of its own', async () => {
    const { root, step } = desk({ 'web/app/a': '' }, { rules, autonomy: 'ask' });
    symlinkSync('/', join(root, 'out'));
    const free = ['cd web && echo a', `cd ${root}/web; echo a`, 'cd web && cd .. && echo a', '(cd web && echo a)'];
    const asking = [
      'cd .. && echo a',
      'cd out && echo a',
      'cd $X && echo a',
      'cd && echo a',
      '(cd web); cd ..; echo a',
      'cd web && pwd',
    ];
    const results = await step([...free, ...asking].map((command) => ['shell', { command }]));
    expect(results.map(({ status }) => status)).toEqual([...free.map(() => 'ok'), ...asking.map(() => 'denied')]);
  });

  test.runIf(hasSandbox())(
    'in act under the sandbox, what is not understood runs unless it could hide from a rule',
    async () => {
      const command = 'for i in 1 2; do echo $((i*2)); done; LOG=out.log; SAY=echo; $SAY hi > "$LOG"';
      const free = desk({ '.git/config': 'kept' }, { sandbox: 'required', rules: { allow: ['ls'] } });
      expect(await free.shell(command)).toEqual({ status: 'ok', text: '2\n4\n[exit code 0]', asked: undefined });
      expect((await free.shell('file=.git/config; echo x > $file')).status).toBe('error');
      expect([free.read('out.log'), free.read('.git/config')]).toEqual(['hi\n', 'kept']);
      expect((await desk({}, { sandbox: 'required', rules: { deny: ['rm'] } }).shell(command)).status).toBe('denied');
    },
  );

  test('deny and ask hold in act', async () => {
    const { shell, read } = desk({ 'scratch.txt': 'kept' }, { rules });
    const denied = await shell('git status; rm scratch.txt', { approve: true });
    expect(denied).toMatchObject({ status: 'denied', text: expect.stringContaining('"rm"'), asked: undefined });
    expect(read('scratch.txt')).toBe('kept');
    expect((await shell('CI=1 git push')).asked.reason).toContain('git push');
  });
});

test.each([
  [{ rules: { denny: ['rm'] } }, /denny/],
  [{ rules: { deny: 'rm' } }, /rules.deny/],
  [{ rules: { allow: ['a && b'] } }, /must be one command/],
  [{ rules: { allow: ['git diff:*'] } }, /"git diff \*"/],
  [{ sandbox: true }, /'auto', 'required', 'off'/],
  [{ allowedHosts: ['https://example.com/'] }, /expected a host/],
  [{ requests: 'allow' }, /requests/],
  [{ root: '' }, /root/],
  ['./project', /options/],
])('the options %j are refused with the cause', (options, message) => {
  expect(() => workspace(options)).toThrow(message);
});
