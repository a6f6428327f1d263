import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { openStore } from '../../../src/store/store.ts';
import { tempFolder } from '../../harness/process.ts';

const SERVER = process.env.TEST_POSTGRES_URL;

export const hasPostgres = Boolean(SERVER);

export function saySkipped(what) {
  if (!hasPostgres) process.stderr.write(`Skipped ${what}: set TEST_POSTGRES_URL to run them.\n`);
}

export async function onPostgres(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

// Each of these returns the address of a database that is empty, and goes when the test ends.

export async function freshPostgres(onFinished = onTestFinished) {
  const name = `hunch_${randomUUID().replaceAll('-', '')}`;
  await onPostgres(SERVER, `create database ${name}`);
  onFinished(async () => void (await onPostgres(SERVER, `drop database ${name} with (force)`)));
  return Object.assign(new URL(SERVER), { pathname: name }).href;
}

export async function freshSqlite() {
  const folder = tempFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'nested', 'hunch.db');
}

export const DATABASES = [
  { name: 'SQLite', fresh: freshSqlite, skip: false },
  { name: 'PostgreSQL', fresh: freshPostgres, skip: !hasPostgres },
];

export async function openForTest(url, migrations = undefined) {
  const store = await openStore(url, migrations);
  onTestFinished(() => store.close());
  return store;
}

export const rowsOf = (store, table) => store.read((db) => db.selectFrom(table).selectAll().execute());

export const resultRow = (changes = {}) => ({
  game_id: randomUUID(),
  player_id: 'ada',
  guild_id: 'g',
  kind: 'guess',
  outcome: 'won',
  score: 5,
  percent: null,
  points: 50,
  ended_at: Date.UTC(2030, 0, 9),
  detail: null,
  ...changes,
});

/** An event that starts every day at midnight UTC. */
export const scheduleRow = (changes = {}) => ({
  ...{ id: '1', guild_id: 'g', channel_id: 'c', host_id: 'ada', weekday: null, minute: 0, is_once: 0 },
  ...{ day: 1, starts_at: 86_400_000, last_day: 0, data: '{}', ...changes },
});
