// Where the threads and the shop's data live.
import type { Store } from '@bridle/core';
import { openShop, type Shop } from './shop.ts';

export interface Databases {
  store: Store;
  shop: Shop;
}

/** Bridle wants a file of its own, so the shop has one beside it. */
export async function openSqlite(path: string): Promise<Databases> {
  const [{ sqliteStore }, { DatabaseSync }] = await Promise.all([import('@bridle/sqlite'), import('node:sqlite')]);
  const store = sqliteStore(path);
  const db = new DatabaseSync(`${path}.shop`, { timeout: 5_000 });
  const shop = await openShop(async (text, ...values) => db.prepare(text.replace(/\$\d/g, '?')).all(...values));
  return { store, shop };
}

export async function openPostgres(url: string): Promise<Databases> {
  const [{ postgresStore }, { Pool }] = await Promise.all([import('@bridle/postgres'), import('pg')]);
  const pool = new Pool({ connectionString: url, allowExitOnIdle: true });
  const store = postgresStore(pool);
  return { store, shop: await openShop(async (text, ...values) => (await pool.query(text, values)).rows) };
}
