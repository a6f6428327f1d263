import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { recordResult } from '../../../src/store/queries/results.ts';
import { startProxy } from '../../harness/postgres-proxy.ts';
import { freshPostgres, hasPostgres, onPostgres, openForTest, resultRow, rowsOf, saySkipped } from './databases.ts';

saySkipped('the tests of the kept PostgreSQL connection');

const backendOf = (store) =>
  store.read(async (db) => (await sql`select pg_backend_pid() as pid`.execute(db)).rows[0].pid);

const save = (store) => store.write((db) => recordResult(db, resultRow()));

describe.runIf(hasPostgres)("a quiet bot's connection to PostgreSQL", () => {
  test('is still open after an hour', async () => {
    const store = await openForTest(await freshPostgres());
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const before = await backendOf(store);
    vi.advanceTimersByTime(3_600_000);
    expect(await backendOf(store)).toBe(before);
  });

  test('costs no move when the server has closed it', async () => {
    const url = await freshPostgres();
    const store = await openForTest(url);
    await onPostgres(url, `select pg_terminate_backend(${await backendOf(store)}, 5000)`);
    await save(store);
    expect(await rowsOf(store, 'results')).toHaveLength(1);
  });

  test.for([
    ['drops its packets', () => {}],
    ['resets it at its next use', (network) => network.set('refusing')],
  ])('costs no move when a NAT %s', async ([, afterFirstPacket]) => {
    const network = await startProxy(await freshPostgres());
    const store = await openForTest(network.url);
    network.set('silent');
    const saved = save(store);
    await sleep(200);
    afterFirstPacket(network);
    network.set('up');
    await saved;
    expect(await rowsOf(store, 'results')).toHaveLength(1);
  });
});
