// `node --conditions=bridle-source test/stores/freeze.ts VERSION` adds fixtures of what this release stores.
// Run it when a schema changes. A fixture that was released is never made again.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createQueue, postgresStore } from '@bridle/postgres';
import { sqliteStore } from '@bridle/sqlite';
import { startPostgres } from '../support/postgres.ts';
import { makeThreads } from './frozen-threads.ts';
import { scratch } from './support.ts';

const [version] = process.argv.slice(2);
if (!version) throw new Error('Give the version of the release.');
const save = (extension, data) =>
  writeFileSync(new URL(`fixtures/${version}.${extension}`, import.meta.url), data, { flag: 'wx' });

const path = join(
  scratch((end) => process.on('exit', end)),
  'threads.db',
);
const file = sqliteStore(path);
await makeThreads(file);
await file.close();
save('sqlite', readFileSync(path));

const server = await startPostgres({ own: true });
try {
  const queue = await createQueue({ agent: await makeThreads(postgresStore(server.url)) });
  await queue.submit('queued', 'task report');
  await queue.close();
  save('sql', await server.dump());
} finally {
  await server.stop();
}
// The crashed threads' runs never end.
process.exit(0);
