import { execFile, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chownSync, existsSync, globSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { needs } from './system.ts';

// Debian keeps the server's programs off the PATH.
const bin = [
  ...(process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'initdb')),
  ...globSync('/usr/lib/postgresql/*/bin/initdb').sort((a, b) => b.localeCompare(a, 'en', { numeric: true })),
]
  .filter((path) => existsSync(path))
  .map((path) => dirname(realpathSync(path)))[0];

/** For `describe.runIf`. With `own`, DATABASE_URL does not count. */
export function hasPostgres({ own = false } = {}) {
  return needs('PostgreSQL', Boolean(bin || (!own && process.env.DATABASE_URL)));
}

/**
 * An empty database: `{ url, query(text, values), stop() }`. It is made on the server at DATABASE_URL if that is set,
 * and otherwise on a new server that listens only on a socket in a temporary folder. `own` always starts a server,
 * which also has `restart()` and `dump()`. `settings` are for that server.
 */
export async function startPostgres({ own = false, settings = {} } = {}) {
  if (own || !process.env.DATABASE_URL) return startServer(settings);
  const name = `bridle_test_${randomUUID().replaceAll('-', '')}`;
  const admin = querier(process.env.DATABASE_URL);
  await admin(`CREATE DATABASE ${name}`);
  const url = new URL(process.env.DATABASE_URL);
  url.pathname = name;
  return { url: url.href, query: querier(url.href), stop: () => admin(`DROP DATABASE ${name} WITH (FORCE)`) };
}

async function startServer(settings) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-pg-'));
  // The server refuses to run as root.
  const id = (flag) => Number(spawnSync('id', [flag, 'nobody'], { encoding: 'utf8' }).stdout);
  const user = process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, PGDATA: join(folder, 'data'), PGPORT: '5432' } };
  const run = (program, ...args) => promisify(execFile)(join(bin, program), args, options);
  const flags = Object.entries({ listen_addresses: "''", unix_socket_directories: folder, fsync: 'off', ...settings })
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(' ');
  const start = () => run('pg_ctl', 'start', '--wait', '--log', join(folder, 'log'), '-o', flags);
  const halt = () => run('pg_ctl', 'stop', '--wait', '--mode', 'immediate');

  await run('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
  await start();
  const url = `postgres://postgres@localhost:5432/postgres?host=${encodeURIComponent(folder)}`;
  return {
    url,
    query: querier(url),
    /** Stops the server as a crash would, runs `whileDown`, and starts it again. */
    async restart(whileDown = async () => {}) {
      await halt();
      await whileDown().finally(start);
    },
    /** As SQL that `query` can run: without comments or psql's own commands. */
    async dump() {
      const { stdout } = await run('pg_dump', '--inserts', '--no-owner', '--host', folder, '--username=postgres');
      return stdout.replace(/^(--.*|\\(un)?restrict .*|)\n/gm, '');
    },
    stop: () => halt().finally(() => rmSync(folder, { recursive: true, force: true })),
  };
}

/** One connection for each query, so that a restart leaves nothing stale. */
function querier(url) {
  return async (text, values?) => {
    const client = new pg.Client(url).on('error', () => {});
    await client.connect();
    return (await client.query(text, values).finally(() => client.end())).rows;
  };
}
