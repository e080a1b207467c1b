// Real tools in the OS sandbox, each time in a host of its own, as root and as an ordinary user.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { folder, hasSandbox } from '../../packages/workspace/test/support/desk.ts';
import { needs } from '../support/system.ts';

const repository = join(import.meta.dirname, '../..');
const hostScript = join(repository, 'packages/workspace/test/support/host.ts');
const isRoot = process.geteuid() === 0;
const has = (program) => spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;

const NOBODY = ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'];
const nobodyCanRead =
  isRoot &&
  [process.execPath, hostScript].every(
    (path) => spawnSync(NOBODY[0], [...NOBODY.slice(1), 'test', '-r', path]).status === 0,
  );
// Where the checkout is root's alone, a user namespace gives the same files another id, and no capabilities.
const ordinary = nobodyCanRead ? NOBODY : ['unshare', '--user', '--map-user=1000', '--map-group=1000'];
const users = isRoot
  ? [
      ['root', []],
      ['an ordinary user', ordinary],
    ]
  : [['an ordinary user', []]];

/** A user with a home folder of their own. */
function account(prefix) {
  const home = folder({ '.gitconfig': '[user]\n\tname = Test\n\temail = test@example.com\n' });
  const passed = Object.entries(process.env).filter(([name]) => !/^(npm_|XDG_|VITEST|NODE_ENV$)/i.test(name));
  const toolchains = { RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(process.env.HOME, '.rustup') };
  const env = { ...Object.fromEntries(passed), ...toolchains, HOME: home, CARGO_HOME: undefined, GOPATH: undefined };
  // Java does not look at HOME.
  env.MAVEN_OPTS = `-Duser.home=${home}`;
  const run = (argv, cwd) => {
    if (prefix === NOBODY) execFileSync('chown', ['-hR', '65534:65534', home]);
    const [program, ...args] = [...prefix, ...argv];
    return execa(program, args, { cwd, env, extendEnv: false });
  };
  const place = (name) => {
    mkdirSync(join(home, name), { recursive: true });
    return join(home, name);
  };
  return {
    home,
    place,
    outside: (script, cwd) => run(['bash', '-ec', script], cwd),
    /** Runs shell calls in one thread, approving all, and expects each to succeed. */
    async inside(root, inputs, { mayFail, ...options } = {}) {
      const calls = inputs.map((input) => [
        'shell',
        { timeout_seconds: 500, ...(input.command ? input : { command: input }) },
      ]);
      const plan = { options: { root, sandbox: 'required', requests: 'ask', ...options }, calls, approve: true };
      const { stdout } = await run(
        [process.execPath, '--conditions=bridle-source', hostScript, JSON.stringify(plan)],
        root,
      );
      const report = JSON.parse(stdout);
      expect(report.error).toBeUndefined();
      for (const result of mayFail ? [] : report.results) expect(result).toMatch(/^Started bg-|\[exit code 0\]$/);
      return report;
    },
  };
}

/** The hosts that a command needs, learnt from the sandbox's refusals as a model learns them. */
async function hostsFor(command) {
  const { place, inside } = account([]);
  for (let hosts = [], tries = 0; ; tries++) {
    const { results } = await inside(place(`try-${tries}`), [{ command, ...(tries > 0 && { hosts }) }], {
      mayFail: true,
    });
    const named = JSON.parse(/hosts: (\[[^\]]*\])/.exec(results[0])?.[1] ?? '[]');
    hosts = [...new Set([...hosts, ...named])];
    // No registry here has more than two.
    if (named.length === 0 || tries === 1) return hosts;
  }
}

describe.runIf(hasSandbox()).each(users)('as %s', (name, prefix) => {
  test.runIf(needs('chromium'))(
    'a generator fills an empty root, and Chromium reads its Vite server from the next command',
    async () => {
      const { place, inside } = account(prefix);
      const hosts = await hostsFor('npm view vite version');
      const { results, asked } = await inside(place('site'), [
        { command: 'npm create -y vite@latest . -- --template vanilla --no-interactive && npm install', hosts },
        `echo "document.title = 'built-' + 6 * 7" >> src/main.js; id -u`,
        { command: 'npm run dev -- --port 5173', background: true },
        'until curl -s localhost:5173 >/dev/null; do sleep 0.2; done',
        "chromium --headless --no-sandbox --dump-dom http://localhost:5173/ 2>/dev/null | grep '<title'",
      ]);
      expect(results[1].startsWith('0\n')).toBe(name === 'root');
      expect([results[4], asked.length]).toEqual([expect.stringContaining('built-42'), 1]);
    },
  );

  test('git commits from a worktree and from a package of a monorepo', async () => {
    const { home, place, inside, outside } = account(prefix);
    const top = place('main');
    await outside(
      'git init -q; mkdir web; echo 1 | tee a.txt web/a.txt; git add -A; git commit -qm One; git worktree add -q ../tree',
      top,
    );
    for (const root of [join(home, 'tree'), join(top, 'web')]) {
      const { asked } = await inside(root, ['echo 2 > a.txt && git commit -am Two']);
      expect([asked.length, (await outside('git log -1 --format=%s; git status -s', root)).stdout]).toEqual([1, 'Two']);
    }
  });

  // An eighth of them, since `npm test` has just run them all outside. Set ALL_CORE_TESTS=1 for the rest.
  test("Bridle's own core tests pass", async () => {
    const { place, inside } = account(prefix);
    const root = place('bridle');
    for (const path of execFileSync('git', ['ls-files', '-z'], { cwd: repository, encoding: 'utf8' }).split('\0')) {
      if (path && existsSync(join(repository, path))) cpSync(join(repository, path), join(root, path));
    }
    for (const modules of ['node_modules', 'test/node_modules', 'packages/core/node_modules']) {
      mkdirSync(join(root, modules), { recursive: true });
      const entries = readdirSync(join(repository, modules)).filter((entry) => !entry.startsWith('.vite'));
      for (const entry of entries) symlinkSync(join(repository, modules, entry), join(root, modules, entry));
    }
    const share = process.env.ALL_CORE_TESTS ? '' : '--shard 1/8';
    const command = `node node_modules/vitest/vitest.mjs run --project main packages/core --maxWorkers=1 ${share}`;
    const { results } = await inside(root, [command], { allowRead: [repository] });
    expect(results[0]).toMatch(/Tests +\d+ passed/);
  });
});

const POM = `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
<packaging>pom</packaging><dependencyManagement><dependencies><dependency><groupId>org.junit</groupId><artifactId>junit-bom</artifactId>
<version>5.10.2</version><type>pom</type><scope>import</scope></dependency></dependencies></dependencyManagement></project>`;

/** `add` needs the registry. `again` needs only the caches, and `theirs` is the user's cache that `add` fills outside. */
const MANAGERS = [
  {
    name: 'npm',
    add: 'echo {} > package.json && npm install is-odd@3.0.1',
    again: 'rm -rf node_modules && npm ci --no-audit && ls node_modules/is-odd',
    theirs: '.npm/_cacache',
  },
  {
    name: 'pnpm',
    program: 'npm',
    add: 'npm install --prefix tool pnpm@12 && echo {} > package.json && tool/node_modules/.bin/pnpm add is-odd@3.0.1',
    again: 'rm -rf node_modules && tool/node_modules/.bin/pnpm install --offline && ls node_modules/is-odd',
  },
  {
    name: 'pip',
    add: 'pip install --break-system-packages --no-deps cowsay==6.1',
    again: 'cowsay -t moo',
  },
  {
    name: 'uv, which pip installs',
    program: 'pip',
    add: 'pip install --target tool uv && tool/bin/uv init --bare && tool/bin/uv add six',
    again: 'rm -rf .venv && tool/bin/uv sync --offline && .venv/bin/python -c "import six"',
  },
  {
    name: 'go',
    add: 'go mod init a && go get github.com/google/uuid@v1.6.0',
    again: 'go mod download && go mod verify && go list github.com/google/uuid',
    theirs: 'go/pkg/mod',
  },
  {
    name: 'cargo',
    add: 'cargo init --vcs none --name a && cargo add itoa && cargo fetch',
    again: 'cargo fetch --locked && cargo tree',
    theirs: '.cargo/registry',
  },
  {
    name: 'mvn',
    add: `echo '${POM}' > pom.xml && mvn -B validate`,
    again: 'mvn -B validate',
    theirs: '.m2',
  },
];

describe.runIf(hasSandbox())('a package manager', () => {
  for (const { name, program = name, add, again, theirs } of MANAGERS) {
    test.runIf(has(program))(
      `${name} adds a dependency once its hosts are granted, and a later host needs no network`,
      async () => {
        const { home, place, inside } = account([]);
        const root = place('project');
        const hosts = await hostsFor(add);
        expect((await inside(root, [{ command: add, hosts }])).asked).toHaveLength(1);
        expect((await inside(root, [again])).asked).toEqual([]);
        expect(readdirSync(home).sort()).toEqual(['.cache', '.gitconfig', '.local', 'project']);
      },
    );

    test.runIf(theirs && has(program))(
      `${name} uses what the user's cache holds, and leaves that as it was`,
      async () => {
        const { home, place, inside, outside } = account([]);
        const root = place('project');
        await outside(add, root);
        const state = async () => (await outside(`find ${theirs} -printf '%p %T@ %s\\n' | sort`, home)).stdout;
        const before = await state();
        await inside(root, [again]);
        expect(await state()).toBe(before);
        await outside('chmod -R u+w .', home);
      },
    );
  }
});
