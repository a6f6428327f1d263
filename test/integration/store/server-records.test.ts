import { beforeEach, describe, expect, test } from 'vitest';
import { createNames } from '../../../src/engine/names.ts';
import { creditDaily } from '../../../src/features/daily/credit.ts';
import { dayOf } from '../../../src/features/daily/game/days.ts';
import { playersOfDay, serverStreakOn } from '../../../src/features/daily/server-queries.ts';
import { addRound, addToTally } from '../../../src/features/event/queries.ts';
import {
  addGameChannel,
  claimRecap,
  recapsDue,
  setRecapChannel,
  setServerLanguage,
} from '../../../src/features/setup/queries.ts';
import { systemClock } from '../../../src/platform/clock.ts';
import { createMonitor } from '../../../src/platform/monitor.ts';
import { saveRemoval } from '../../../src/store/queries/board-removals.ts';
import { recordResult } from '../../../src/store/queries/results.ts';
import {
  EVENT_ROUNDS_KEPT_DAYS,
  markRemoved,
  SERVER_DATA_KEPT_MS,
  sweep,
} from '../../../src/store/queries/retention.ts';
import { insertSession } from '../../../src/store/queries/sessions.ts';
import { ALL_TIME, DAILY_BOARD, standingFor, standingsFrom } from '../../../src/store/queries/standings.ts';
import { TABLE_NAMES } from '../../../src/store/tables.ts';
import { DATABASES, openForTest, resultRow, rowsOf } from './databases.ts';

const DAY_MS = 86_400_000;
const NOW = resultRow().ended_at;
const TODAY = dayOf(NOW);
const ROUND = { channel_id: 'c', session_id: '1', guild_id: 'g', round: 1, outcome: 'found', player_id: 'ada' };

for (const { name, fresh, skip } of DATABASES) {
  describe.skipIf(skip)(name, () => {
    let url, store, names;
    beforeEach(async () => {
      url = await fresh();
      store = await openForTest(url);
      names = createNames(store, createMonitor('silent'), systemClock);
    });

    const write = (change, ...args) => store.write((db) => change(db, ...args));
    const read = (look, ...args) => store.read((db) => look(db, ...args));
    const played = (player_id, tries, changes = {}) =>
      write(
        creditDaily,
        { store, names },
        { day: TODAY, guild_id: 'g', player_id, tries, solved: 1, played_at: NOW, ...changes },
      );

    test('a name is stored for a player of that server alone, and follows their changes', async () => {
      await write(recordResult, resultRow());
      names.see('g', 'ada', "O'Ada 🎯", true);
      names.see('other', 'ada', 'Elsewhere', true);
      names.see('g', 'onlooker', 'Olly', true);
      await names.flush();
      expect(await rowsOf(store, 'player_names')).toEqual([{ player_id: 'ada', guild_id: 'g', name: "O'Ada 🎯" }]);
      names.see('g', 'ada', 'Countess', true);
      await names.flush();
      expect(await rowsOf(store, 'player_names')).toMatchObject([{ name: 'Countess' }]);
    });

    test('the daily board adds up each solved day once, and equal totals share a rank', async () => {
      await played('ada', 3, { solved: 0 });
      for (const tries of [20, 5]) await played('ada', tries);
      await played('ada', 20, { day: TODAY + 1 });
      await played('bob', 10);
      await played('cy', 500);
      await played('dee', 2, { solved: 0 });
      const board = { guild_id: 'g', board: DAILY_BOARD, period: ALL_TIME };
      const rows = await read(standingsFrom, board, 0, 10);
      expect(rows.map(({ rank, player, points }) => `${rank} ${player} ${points}`)).toEqual([
        '1 ada 20',
        '1 bob 20',
        '3 cy 1',
      ]);
      expect(await read(standingFor, board, 'cy')).toEqual(rows[2]);
      expect(await read(playersOfDay, 'g', TODAY, 1)).toMatchObject({ best: [{ player_id: 'bob' }], count: 4 });
    });

    test("a server's streak is told as it stood on a day, and a day without a win breaks it", async () => {
      for (const day of [TODAY, TODAY + 1, TODAY + 2]) await played('ada', 5, { day });
      expect(await read(serverStreakOn, 'g', TODAY + 1)).toBe(2);
      await played('ada', 5, { day: TODAY + 3, solved: 0 });
      await played('ada', 5, { day: TODAY + 4 });
      expect([await read(serverStreakOn, 'g', TODAY + 3), await read(serverStreakOn, 'g', TODAY + 4)]).toEqual([0, 1]);
    });

    test("a player who is off the boards does not keep the server's streak alive", async () => {
      await write(saveRemoval, { guild_id: 'g', player_id: 'ada' }, true);
      await played('ada', 5);
      expect(await read(serverStreakOn, 'g', TODAY)).toBe(0);
    });

    test('of two connections that race for a recap, one gets it', async () => {
      const other = await openForTest(url);
      await write(setRecapChannel, { guild_id: 'g', channel_id: 'c', recapped_day: TODAY - 1 });
      for (let day = TODAY; day < TODAY + 10; day++) {
        expect(await read(recapsDue, day)).toEqual([]);
        await played('ada', 5, { day });
        const [due] = await read(recapsDue, day);
        const claims = [store, other].map((one) => one.write((db) => claimRecap(db, due, day)));
        expect((await Promise.all(claims)).sort()).toEqual([false, true]);
      }
    });

    test("a sweep keeps yesterday's players and the record's days, and nothing of a server that left", async () => {
      const oldest = NOW - EVENT_ROUNDS_KEPT_DAYS * DAY_MS;
      for (const day of [TODAY - 2, TODAY - 1]) await played('ada', 5, { day });
      for (const ended_at of [oldest - 1, oldest]) await write(addRound, { ...ROUND, ended_at, prize: null });

      names.see('gone', 'ada', 'Ada', false);
      await played('ada', 5, { guild_id: 'gone' });
      await write(addRound, { ...ROUND, guild_id: 'gone', ended_at: NOW, prize: null });
      await write(addGameChannel, { guild_id: 'gone', channel_id: 'c' });
      await write(setRecapChannel, { guild_id: 'gone', channel_id: 'c', recapped_day: 0 });
      await write(setServerLanguage, 'gone', 'de');
      await write(insertSession, { key: 'c', id: 'gone', revision: 1, guild_id: 'gone', kind: 'event', data: '{}' });
      await write(addToTally, 'gone', 'ada');
      await write(markRemoved, 'gone', NOW - SERVER_DATA_KEPT_MS);

      await sweep(store, NOW, () => true);
      expect(await rowsOf(store, 'server_dailies')).toMatchObject([{ day: TODAY - 1 }]);
      expect(await rowsOf(store, 'event_rounds')).toMatchObject([{ ended_at: oldest }]);
      expect(JSON.stringify(await Promise.all(TABLE_NAMES.map((table) => rowsOf(store, table))))).not.toContain('gone');
    });
  });
}
