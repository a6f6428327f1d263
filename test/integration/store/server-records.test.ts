import { beforeEach, describe, expect, test } from 'vitest';
import { createNames } from '../../../src/engine/names.ts';
import { deleteGrant, grantsIn, passRoleTo, takeRolesBack } from '../../../src/features/champion/grants.ts';
import { creditWin } from '../../../src/features/daily/credit.ts';
import { DAY_MS, dayOf, sundayOf, weekOf } from '../../../src/platform/calendar.ts';
import { playersOfDay } from '../../../src/features/daily/server-queries.ts';
import { bridgeDays, serverStreakOn } from '../../../src/features/daily/server-streak.ts';
import { LEVEL_RATINGS } from '../../../src/features/duel/game/strategy/strategy.ts';
import { fixedRating, NEWCOMER, ratingAfter } from '../../../src/features/duel/rating/glicko.ts';
import { ratingsOf } from '../../../src/features/duel/rating/queries.ts';
import { saveRatings } from '../../../src/features/duel/rating/rate.ts';
import { addRound, addToTally } from '../../../src/features/event/queries.ts';
import { advanceSchedule, saveSchedule } from '../../../src/features/event/schedule/schedules.ts';
import { saveChannelRules } from '../../../src/features/setup/queries.ts';
import { systemClock } from '../../../src/platform/clock.ts';
import { createMonitor } from '../../../src/platform/monitor.ts';
import { saveRemoval } from '../../../src/store/queries/board-removals.ts';
import { moveJob, nextJobs, planJobOnce } from '../../../src/store/queries/jobs.ts';
import { recordResult } from '../../../src/store/queries/results.ts';
import {
  EVENT_ROUNDS_KEPT_DAYS,
  markRemoved,
  SERVER_DATA_KEPT_MS,
  sweep,
} from '../../../src/store/queries/retention.ts';
import { insertSession } from '../../../src/store/queries/sessions.ts';
import { changeSettings } from '../../../src/store/queries/settings.ts';
import { ALL_TIME, standingFor, standingsFrom } from '../../../src/store/queries/standings.ts';
import { TABLE_NAMES } from '../../../src/store/tables.ts';
import { DATABASES, openForTest, resultRow, rowsOf, scheduleRow } from './databases.ts';

const NOW = resultRow().ended_at;
const TODAY = dayOf(NOW);
const MONDAY = sundayOf(weekOf(TODAY)) - 6;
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
    /** Without a `cost`, the daily has had no review. */
    function played(player_id, tries, { cost = undefined, ...changes } = {}) {
      const playing = { day: TODAY, guild_id: 'g', player_id, played_at: NOW, ...changes };
      return write(creditWin, { store, names }, playing, { tries, cost });
    }
    async function boardOf(period) {
      const rows = await read(standingsFrom, { guild_id: 'g', board: 'daily', period }, 0, 10);
      return rows.map(({ rank, player, score, tiebreak }) => `#${rank} ${player} ${score} in ${tiebreak}`);
    }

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

    test('the daily board adds up each solved day once, and fewer tries break a tie', async () => {
      for (const tries of [20, 5]) await played('ada', tries);
      await played('ada', 20, { day: TODAY + 1 });
      for (const player of ['bob', 'bea']) await played(player, 10);
      await played('cy', 500);
      expect(await boardOf(ALL_TIME)).toEqual([
        '#1 bea 20 in 10',
        '#1 bob 20 in 10',
        '#3 ada 20 in 40',
        '#4 cy 1 in 500',
      ]);
      const board = { guild_id: 'g', board: 'daily', period: ALL_TIME };
      for (const row of await read(standingsFrom, board, 0, 10))
        expect(await read(standingFor, board, row.player)).toEqual(row);
      expect(await read(playersOfDay, 'g', TODAY, 1)).toMatchObject({ best: [{ tries: 10 }], count: 4 });
    });

    test('a day is ranked by skill and then by tries, and its points leave out the luck', async () => {
      await played('lucky', 2, { cost: 1.234 });
      await played('unlucky', 12, { cost: 0 });
      await played('best', 9, { cost: 0 });
      await played('nearly', 3, { cost: 0.004 });
      await played('awful', 40, { cost: 30 });
      const { best } = await read(playersOfDay, 'g', TODAY, 10);
      expect(best.map(({ player_id }) => player_id)).toEqual(['best', 'unlucky', 'nearly', 'lucky', 'awful']);
      expect(await boardOf(ALL_TIME)).toEqual([
        '#1 nearly 21.15 in 3',
        '#2 best 21.15 in 9',
        '#3 unlucky 21.15 in 12',
        '#4 lucky 19.92 in 2',
        '#5 awful 1 in 40',
      ]);
    });

    test("a week counts a player's best five days, and all time counts every day", async () => {
      for (const [day, cost] of [5, 0, 1, 3, 0, 2, 4].entries())
        await played('ada', 10 + day, { day: MONDAY + day, cost });
      expect(await boardOf(weekOf(dayOf(NOW)))).toEqual([`#1 ada 99.75 in ${11 + 12 + 13 + 14 + 15}`]);
      expect(await boardOf(ALL_TIME)).toEqual(['#1 ada 133.05 in 91']);
    });

    test.for([
      ['two people are rated once', ['ada', 'bob'], undefined, 1],
      ['a player and the bot are rated one after another', ['ada'], 'hard', 4],
    ])('duels that end at the same moment between %s', async ([, players, level, games]) => {
      const results = players.map((player) => ({ player, outcome: player === 'ada' ? 'won' : 'lost' }));
      const state = { phase: 'guessing', max: 50, level, changedAt: 0, endsAt: 0, nudges: 0, players: {}, secret: {} };
      const stores = await Promise.all([1, 2, 3, 4].map(() => openForTest(url)));
      await Promise.all(
        stores.map((one) => one.write((db) => saveRatings(db, { results }, { state, savedAt: NOW }, { store }))),
      );

      let expected = NEWCOMER;
      for (let game = 0; game < games; game++)
        expected = ratingAfter(expected, level ? fixedRating(LEVEL_RATINGS[level]) : NEWCOMER, 1);
      expect((await read(ratingsOf, ['ada'])).get('ada').rating).toBeCloseTo(expected.rating, 2);
    });

    test("a server's streak is told as it stood on a day, and a day without a win breaks it", async () => {
      for (const day of [TODAY, TODAY + 1, TODAY + 2]) await played('ada', 5, { day });
      expect(await read(serverStreakOn, 'g', TODAY + 1)).toBe(2);
      await played('ada', 5, { day: TODAY + 4 });
      expect(await read(serverStreakOn, 'g', TODAY + 4)).toBe(1);
      // A win that comes late closes the gap.
      await played('bob', 5, { day: TODAY + 3 });
      expect(await read(serverStreakOn, 'g', TODAY + 4)).toBe(5);
    });

    test("a day that a change of zone cuts short neither breaks nor lengthens the server's streak", async () => {
      await played('ada', 5);
      // That is 21:00 in Auckland, so only a few hours are left of the day.
      await write(bridgeDays, 'g', { from: 'UTC', to: 'Etc/GMT-13' }, (TODAY + 1) * DAY_MS + 8 * 3_600_000);
      await played('ada', 5, { day: TODAY + 2 });
      expect(await read(serverStreakOn, 'g', TODAY + 2)).toBe(2);
    });

    test("a player who is off the boards does not keep the server's streak alive", async () => {
      await write(saveRemoval, { guild_id: 'g', player_id: 'ada' }, true);
      await played('ada', 5);
      expect(await read(serverStreakOn, 'g', TODAY)).toBe(0);
    });

    test('of two connections that race for a job or for a scheduled start, one gets it', async () => {
      const stores = [store, await openForTest(url)];
      const race = async (work) => (await Promise.all(stores.map((one) => one.write(work)))).filter(Boolean);
      await write(saveSchedule, scheduleRow({ guild_id: '1' }));
      for (let day = 1; day <= 10; day++) {
        const [job] = await read(nextJobs, 'event', { count: 1, ids: [0] }, 5);
        const [schedule] = await rowsOf(store, 'event_schedules');
        expect([job.due_at, schedule.day]).toEqual([day * DAY_MS, day]);
        expect(await race((db) => moveJob(db, job, NOW))).toHaveLength(1);
        expect(await race((db) => advanceSchedule(db, schedule, 'UTC'))).toHaveLength(1);
      }
    });

    test("a process sees only its own shards' jobs, the earliest first, and none that is done", async () => {
      const guildOn = (shard) => String((((1n << 38n) * 3n + BigInt(shard)) << 22n) + 5n);
      for (const [shard, due] of [30, 10, 20].entries())
        await write(planJobOnce, { guild_id: guildOn(shard), kind: 'recap', key: '1' }, due);
      const dueFor = async (ids) => (await read(nextJobs, 'recap', { count: 3, ids }, 5)).map(({ due_at }) => due_at);
      expect([await dueFor([0, 2]), await dueFor([1])]).toEqual([[20, 30], [10]]);

      const [job] = await read(nextJobs, 'recap', { count: 3, ids: [1] }, 1);
      await write(moveJob, job, 'done');
      await write(planJobOnce, { guild_id: guildOn(1), kind: 'recap', key: '1' }, 10);
      expect(await dueFor([1])).toEqual([]);
    });

    test("a sweep keeps the players of a recap that may still come, and the record's days, and nothing of a server that left", async () => {
      const oldest = NOW - EVENT_ROUNDS_KEPT_DAYS * DAY_MS;
      for (const day of [TODAY - 4, TODAY - 2]) await played('ada', 5, { day });
      for (const ended_at of [oldest - 1, oldest]) await write(addRound, { ...ROUND, ended_at, prize: null });

      names.see('gone', 'ada', 'Ada', false);
      await played('ada', 5, { guild_id: 'gone' });
      await write(addRound, { ...ROUND, guild_id: 'gone', ended_at: NOW, prize: null });
      await write(saveChannelRules, 'gone', new Map([['c', true]]));
      await write(changeSettings, 'gone', { language: 'de' });
      await write(passRoleTo, { guild_id: 'gone', role_id: 'r' }, ['ada'], NOW);
      await write(saveSchedule, scheduleRow({ guild_id: 'gone' }));
      await write(insertSession, { key: 'c', id: 'gone', revision: 1, guild_id: 'gone', kind: 'event', data: '{}' });
      await write(addToTally, 'gone', 'ada');
      await write(markRemoved, 'gone', NOW - SERVER_DATA_KEPT_MS);

      await sweep(store, NOW, () => true);
      expect(await rowsOf(store, 'server_dailies')).toMatchObject([{ day: TODAY - 2 }]);
      expect(await rowsOf(store, 'event_rounds')).toMatchObject([{ ended_at: oldest }]);
      expect(JSON.stringify(await Promise.all(TABLE_NAMES.map((table) => rowsOf(store, table))))).not.toContain('gone');
    });

    test('a player who wins again while the role is being taken from them keeps their grant', async () => {
      const role = { guild_id: 'g', role_id: 'r' };
      await write(passRoleTo, role, ['ada', 'ben'], NOW);
      await write(takeRolesBack, { guild_id: 'g' }, NOW);
      const beingTaken = await read(grantsIn, 'g');
      await write(passRoleTo, role, ['ada'], NOW);
      for (const grant of beingTaken) await write(deleteGrant, grant);
      expect(await read(grantsIn, 'g')).toMatchObject([{ player_id: 'ada', is_wanted: 1 }]);
    });
  });
}
