import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { passRoleTo } from '../../../src/features/champion/grants.ts';
import { creditWin } from '../../../src/features/daily/credit.ts';
import { countRatedDuel } from '../../../src/features/duel/rating/queries.ts';
import { addRound, addToTally } from '../../../src/features/event/queries.ts';
import { saveSchedule } from '../../../src/features/event/schedule/schedules.ts';
import { saveChannelRules } from '../../../src/features/setup/queries.ts';
import { copyData } from '../../../src/store/copy.ts';
import { addDelivery } from '../../../src/store/queries/deliveries.ts';
import { keepEnding } from '../../../src/store/queries/endings.ts';
import { setMarker } from '../../../src/store/queries/markers.ts';
import { recordResult } from '../../../src/store/queries/results.ts';
import { markPresent } from '../../../src/store/queries/retention.ts';
import { insertSession, saveEntry } from '../../../src/store/queries/sessions.ts';
import { changeSettings } from '../../../src/store/queries/settings.ts';
import { setRemovedFromBoards } from '../../../src/store/queries/standings.ts';
import { countWin } from '../../../src/store/queries/win-counts.ts';
import { TABLE_NAMES } from '../../../src/store/tables.ts';
import { runHunch } from '../../harness/process.ts';
import { openDaily } from '../../integration/engine/runtime.ts';
import {
  DATABASES,
  freshSqlite,
  openForTest,
  resultRow,
  rowsOf,
  saySkipped,
  scheduleRow,
} from '../../integration/store/databases.ts';

saySkipped('the copies to and from PostgreSQL');

/** Something in every table, and more than two pages in one. */
async function filled(url) {
  const store = await openForTest(url);
  await openDaily(store, 'ada', Date.now());
  await store.write(async (db) => {
    await insertSession(db, {
      key: 'k',
      id: '1',
      revision: 1,
      guild_id: '',
      kind: 'guess',
      data: `"🎯 it's \\"so\\""`,
    });
    await saveEntry(db, {
      session_id: '1',
      pseudonym: 'm',
      round: 1,
      used: 1,
      last_at: Date.now(),
      last_move: '1234567890123456789',
    });
    await addDelivery(db, { id: 'd', guild_id: 'g', message_id: null, data: '{}' });
    await recordResult(db, resultRow());
    await setRemovedFromBoards(db, { guild_id: 'g', player_id: 'bob' }, true);
    await setMarker(db, { pseudonym: 'm', expires_at: Date.now() });
    await keepEnding(db, { game_id: 'g', expires_at: Date.now(), data: '{}' });
    const played = { day: 1, guild_id: 'g', player_id: 'ada', played_at: Date.now() };
    await creditWin(db, { store, names: { cachedIn: () => () => 'Ada' } }, played, { tries: 5, cost: 0.5 });
    await countRatedDuel(db, 'ada');
    await db.insertInto('picks').values({ number: 7, count: 1 }).execute();
    await saveChannelRules(db, 'g', new Map([['c', true]]));
    await changeSettings(db, 'g', { language: 'de', zone: 'Asia/Kolkata', recap_channel: 'c' });
    await passRoleTo(db, { guild_id: 'g', role_id: 'r' }, ['ada'], Date.now());
    await saveSchedule(db, scheduleRow());
    await addRound(db, { channel_id: 'c', ended_at: Date.now(), session_id: '1', guild_id: 'g', outcome: 'unwon' });
    await addToTally(db, '1', 'ada');
    await countWin(db, { player_id: 'ada', guild_id: 'g', day: 1 });
    await db.insertInto('unconfirmed_edits').values({ message_id: '1', expires_at: 1, data: '{}' }).execute();
    await markPresent(
      db,
      Array.from({ length: 2100 }, (_, id) => `${'aB-'[id % 3]}${id}`),
    );
  });
  return store;
}

const contentsOf = (store) =>
  Promise.all(TABLE_NAMES.map(async (table) => (await rowsOf(store, table)).map((row) => JSON.stringify(row)).sort()));

for (const target of DATABASES) {
  describe.skipIf(target.skip)(`hunch copy-data to ${target.name}`, () => {
    for (const source of DATABASES) {
      test.skipIf(source.skip)(`copies everything from a ${source.name} database that is in use`, async () => {
        const [from, to] = [await source.fresh(), await target.fresh()];
        const contents = await contentsOf(await filled(from));
        expect(contents).not.toContainEqual([]);
        const copy = runHunch(['copy-data', to], { env: { DATABASE_URL: from } });
        expect(await copy.exited, copy.output()).toBe(0);
        expect(copy.output()).toContain(`Copied ${contents.flat().length} rows`);
        expect(await contentsOf(await openForTest(to))).toEqual(contents);
      });
    }

    test('refuses a target that is not empty, and leaves it as it was', async () => {
      const [from, to] = [await freshSqlite(), await target.fresh()];
      await filled(from);
      const occupied = await filled(to);
      const before = await contentsOf(occupied);
      const copy = runHunch(['copy-data', to], { env: { DATABASE_URL: from } });
      expect(await copy.exited).toBe(1);
      expect(copy.output()).toContain('is not empty');
      expect(await contentsOf(occupied)).toEqual(before);
    });
  });
}

test('a source that does not exist is not taken for an empty one', async () => {
  const [from, to] = [await freshSqlite(), await freshSqlite()];
  await expect(copyData(from, to)).rejects.toThrow('There is no Hunch data');
  expect([from, to].filter(existsSync)).toEqual([]);
});
