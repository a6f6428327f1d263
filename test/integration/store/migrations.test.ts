import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { serverStreakOn } from '../../../src/features/daily/server-streak.ts';
import { channelRulesOf } from '../../../src/features/setup/queries.ts';
import { dayOf, sundayOf, weekOf } from '../../../src/platform/calendar.ts';
import { createNames } from '../../../src/engine/names.ts';
import { creditWin } from '../../../src/features/daily/credit.ts';
import { systemClock } from '../../../src/platform/clock.ts';
import { createMonitor } from '../../../src/platform/monitor.ts';
import { MIGRATIONS } from '../../../src/store/migrations/migrations.ts';
import { recordResult, totalsOf } from '../../../src/store/queries/results.ts';
import { markPresent, markRemoved } from '../../../src/store/queries/retention.ts';
import { rewriteJson } from '../../../src/store/migrations/rewrite.ts';
import { insertSession } from '../../../src/store/queries/sessions.ts';
import { ALL_TIME, standingFor } from '../../../src/store/queries/standings.ts';
import { openStore } from '../../../src/store/store.ts';
import { DATABASES, freshPostgres, freshSqlite, hasPostgres, openForTest, resultRow, rowsOf } from './databases.ts';
import { saySkipped } from './databases.ts';

saySkipped('the migration tests on PostgreSQL');

const VIEW = { lines: ['A line'], prompt: ['A question'], buttons: [{ label: 'Go', action: ['ask', '1', '1'] }] };
const RESULT = resultRow();
// Run twice, it would show in the score.
const NEXT = [...MIGRATIONS, ['update results set score = score + 1']];

async function withOneResult(url) {
  const store = await openStore(url);
  await store.write((db) => recordResult(db, RESULT));
  await store.close();
  return url;
}

/** Saves these deliveries in format 3, and returns them as the current format has them. */
async function upgradedDeliveries(url, records) {
  const rows = records.map((record, id) => ({ id: String(id), guild_id: 'g', data: JSON.stringify(record) }));
  const old = await openForTest(url, MIGRATIONS.slice(0, 3));
  await old.write((db) => db.insertInto('deliveries').values(rows).execute());
  const upgraded = await rowsOf(await openForTest(url), 'deliveries');
  return upgraded.toSorted((a, b) => a.id - b.id).map(({ data }) => JSON.parse(data));
}

/** Opens the database from processes that all begin at the same moment, and returns each one's pseudonym for a player. */
async function openTogether(url, migrations) {
  const script = `
    import { openStore } from ${JSON.stringify(new URL('../../../src/store/store.ts', import.meta.url))};
    import { MIGRATIONS } from ${JSON.stringify(new URL('../../../src/store/migrations/migrations.ts', import.meta.url))};
    console.error('loaded');
    for await (const _ of process.stdin);
    const store = await openStore(${JSON.stringify(url)}, [...MIGRATIONS, ...${JSON.stringify(migrations.slice(MIGRATIONS.length))}]);
    console.log(store.pseudonym('scope', 'ada'));
    await store.close();`;
  const runs = [1, 2, 3].map(() =>
    promisify(execFile)(process.execPath, ['--import=tsx', '--input-type=module', '-e', script]),
  );
  await Promise.all(runs.map(({ child }) => new Promise((resolve) => child.stderr.once('data', resolve))));
  for (const { child } of runs) child.stdin.end();
  return (await Promise.all(runs)).map(({ stdout }) => stdout.trim());
}

for (const { name, fresh, skip } of DATABASES) {
  describe.skipIf(skip)(name, () => {
    test('processes that start together on an empty database agree on its secret', async () => {
      const url = await fresh();
      const pseudonyms = await openTogether(url, MIGRATIONS);
      expect(new Set(pseudonyms)).toEqual(new Set([(await openForTest(url)).pseudonym('scope', 'ada')]));
    });

    test('processes that start together run a migration once', async () => {
      const url = await withOneResult(await fresh());
      await openTogether(url, NEXT);
      expect(await rowsOf(await openForTest(url, NEXT), 'results')).toEqual([{ ...RESULT, score: RESULT.score + 1 }]);
    });

    test('a migration that fails changes nothing', async () => {
      const url = await withOneResult(await fresh());
      await expect(openStore(url, [...NEXT, ['not a statement']])).rejects.toThrow('cannot be used');
      expect(await rowsOf(await openForTest(url), 'results')).toEqual([RESULT]);
    });

    test("a migration can rewrite a game's JSON, and leaves other games and damaged ones as they are", async () => {
      const url = await fresh();
      const row = (key, kind, data) => ({ key, id: key, revision: 1, guild_id: 'g', kind, data });
      // More than one page of them.
      const guesses = Array.from({ length: 1100 }, (_, place) => row(`${place}`, 'guess', `{"state":{"n":${place}}}`));
      const others = [row('other', 'memory', '{"state":{"n":1}}'), row('damaged', 'guess', '{"state":')];
      const old = await openForTest(url);
      await old.write((db) =>
        db
          .insertInto('sessions')
          .values([...guesses, ...others])
          .execute(),
      );

      const rename = (json, { kind }) => (kind === 'guess' ? { ...json, state: { tries: json.state.n } } : undefined);
      const rows = await rowsOf(await openForTest(url, [...MIGRATIONS, [rewriteJson('sessions', rename)]]), 'sessions');
      const byKey = (list) => Object.fromEntries(list.map(({ key, data }) => [key, data]));
      expect(byKey(rows)).toEqual(
        byKey([...guesses.map((one) => ({ ...one, data: one.data.replace('"n"', '"tries"') })), ...others]),
      );
    });

    test('format 2 gives players what format 1 filed under servers without the bot', async () => {
      const url = await fresh();
      const old = await openForTest(url, MIGRATIONS.slice(0, 1));
      await old.write(async (db) => {
        await markPresent(db, ['member']);
        await markRemoved(db, 'left', 1);
        for (const [place, guild_id] of ['member', 'left', '', 'stranger', 'stranger', 'other'].entries()) {
          await recordResult(db, resultRow({ guild_id, points: null }), { measures: { tries: [(place * 2) % 7] } });
          const board = { guild_id, board: 'guess', period: place };
          const standing = { ...board, player_id: 'ada', games: 1, points: 50, sort_key: -1000, since: 0, listed: 1 };
          if (guild_id !== '') {
            await db.insertInto('standings').values(standing).execute();
            await db
              .insertInto('score_bands')
              .values({ ...board, band: -1000, players: 1 })
              .execute();
          }
          await insertSession(db, {
            key: `${place}`,
            id: `${place}`,
            revision: 1,
            guild_id,
            kind: 'guess',
            data: '{"n":1}',
          });
        }
      });
      const everywhere = async (store) => new Set(await store.read((db) => totalsOf(db, { player_id: 'ada' })));
      const before = await everywhere(old);

      const store = await openForTest(url);
      const serversIn = async (table) =>
        [...new Set((await rowsOf(store, table)).map(({ guild_id }) => guild_id))].sort();
      expect(await everywhere(store)).toEqual(before);
      expect(await rowsOf(store, 'results')).toHaveLength(6);
      expect(await rowsOf(store, 'totals')).toContainEqual({
        player_id: 'ada',
        guild_id: '',
        name: 'tries',
        count: 4,
        sum: 14,
        min: 1,
        max: 6,
      });
      for (const table of ['results', 'totals']) expect(await serversIn(table)).toEqual(['', 'left', 'member']);
      for (const table of ['standings', 'score_bands']) expect(await serversIn(table)).toEqual(['left', 'member']);
      const guests = (await rowsOf(store, 'sessions')).filter(({ data }) => JSON.parse(data).isUserInstall);
      expect(guests.map(({ key, data }) => [key, JSON.parse(data).n]).sort()).toEqual([
        ['3', 1],
        ['4', 1],
        ['5', 1],
      ]);
    });

    test('format 2 gives a repeating event from format 1 the tally of its rounds so far', async () => {
      const url = await fresh();
      await (
        await openForTest(url, MIGRATIONS.slice(0, 1))
      ).write(async (db) => {
        await markPresent(db, ['g']);
        await insertSession(db, { key: 'c', id: '12', revision: 9, guild_id: 'g', kind: 'event', data: '{}' });
        const wins = { 12.3: 'ada', 12.5: 'bob', 12.8: 'ada', 123.4: 'bob', 1.2: 'bob' };
        for (const [game_id, player_id] of Object.entries(wins))
          await recordResult(db, resultRow({ game_id, player_id, kind: 'event', points: null }));
      });
      expect(new Set(await rowsOf(await openForTest(url), 'event_tallies'))).toEqual(
        new Set([
          { session_id: '12', player_id: 'ada', wins: 2 },
          { session_id: '12', player_id: 'bob', wins: 1 },
        ]),
      );
    });

    test('format 4 notes who has answered in a memory party that is running', async () => {
      const url = await fresh();
      const players = {
        answering: { score: 0, wasLate: true, answer: 5 },
        scored: { score: 1, wasLate: true },
        resting: { score: 0 },
        onlyLate: { score: 0, wasLate: true },
      };
      const row = { key: 'k', id: '1', revision: 1, guild_id: 'g', kind: 'memory-party' };
      const old = await openForTest(url, MIGRATIONS.slice(0, 3));
      await old.write((db) =>
        db
          .insertInto('sessions')
          .values({ ...row, data: JSON.stringify({ state: { played: 2, players } }) })
          .execute(),
      );
      const [{ data }] = await rowsOf(await openForTest(url), 'sessions');
      const { state } = JSON.parse(data);
      expect(state).toMatchObject({ played: 2, players });
      expect(Object.values(state.players).map(({ hasAnswered }) => hasAnswered)).toEqual([true, true, true, false]);
    });

    test.for([
      [{ isPrivate: false }, 'channel'],
      [{ isPrivate: true }, 'private'],
      [{ isPrivate: false, holds: 'channel', reach: 'tokens' }, 'userInstall'],
      [{ isPrivate: true, holds: 'place', reach: 'tokens' }, 'private'],
      [{ isPrivate: false, holds: 'card', reach: 'channel' }, 'ownCard'],
      [{ isPrivate: false, holds: 'card', reach: 'tokens' }, 'ownCardByToken'],
      [{ isPrivate: true, holds: 'card', reach: 'tokens' }, 'ownPrivateCard'],
    ])('format 4 reads an unsent card with %j as %s', async ([where, placement]) => {
      const [{ card, ...rest }] = await upgradedDeliveries(await fresh(), [
        { ...where, card: { ...VIEW, aside: true, flash: { ms: 3000, then: { lines: ['?'], isSealed: true } } } },
      ]);
      expect(rest).toEqual({ placement, writer: '', giveUpAfterMs: 600_000 });
      const then = { language: 'en', lines: ['?'], delivery: { neverEdit: true } };
      expect(card).toEqual({ language: 'en', ...VIEW, delivery: { ephemeral: true, flash: { ms: 3000, then } } });
    });

    test("format 4 gives an event's unsent card from format 1 a day, and any other ten minutes", async () => {
      const durable = (action) => ({ card: { lines: [], durable: true, buttons: [{ label: 'Go', action }] } });
      const rows = [durable(['ask', '1', '1']), durable(['start', 'here']), { ...durable(['ask']), patienceMs: 5 }];
      const upgraded = await upgradedDeliveries(await fresh(), rows);
      expect(upgraded.map(({ giveUpAfterMs }) => giveUpAfterMs)).toEqual([86_400_000, 600_000, 5]);
    });

    test.for([
      [{ higherLower: false }, { min: 501, max: 1000 }],
      [{ higherLower: true }, { min: 1, max: 1000 }],
    ])('format 4 works out what hints have ruled out in an event with %j', async ([settings, hinted]) => {
      const url = await fresh();
      const state = { settings, round: 1, range: { min: 1, max: 1000 }, open: { min: 501, max: 1000 } };
      const row = { key: 'k', id: '1', revision: 1, guild_id: 'g', kind: 'event', data: JSON.stringify({ state }) };
      const old = await openForTest(url, MIGRATIONS.slice(0, 3));
      await old.write((db) => insertSession(db, row));
      const [{ data }] = await rowsOf(await openForTest(url), 'sessions');
      expect(JSON.parse(data).state).toMatchObject({ hinted, isChosen: null });
    });

    test("format 5 keeps the daily's totals, and a week goes on with its best five days", async () => {
      const url = await fresh();
      const [now, guild_id] = [RESULT.ended_at, 'g'];
      // Each has so many dailies, with so many points in all.
      const players = { seven: [7, 140], two: [2, 41], five: [5, 100] };
      const old = await openForTest(url, MIGRATIONS.slice(0, 4));
      for (const period of [ALL_TIME, weekOf(dayOf(now))])
        for (const [player_id, [games, points]] of Object.entries(players)) {
          const [board, sort_key] = [{ guild_id, board: 'daily', period }, -100 * points];
          const standing = { ...board, player_id, games, points, sort_key, since: 0, listed: 1 };
          await old.write(async (db) => {
            await db.insertInto('standings').values(standing).execute();
            await db
              .insertInto('score_bands')
              .values({ ...board, band: sort_key, players: 1 })
              .execute();
          });
        }

      const store = await openForTest(url);
      const rowsOn = (period) =>
        Promise.all(
          Object.keys(players).map(async (player) => {
            const row = await store.read((db) => standingFor(db, { guild_id, board: 'daily', period }, player));
            return `#${row.rank} ${row.score} in ${row.games} games and ${row.tiebreak} tries`;
          }),
        );
      expect(await rowsOn(ALL_TIME)).toEqual([
        '#1 140 in 7 games and 70 tries',
        '#3 41 in 2 games and 19 tries',
        '#2 100 in 5 games and 50 tries',
      ]);
      expect(await rowsOn(weekOf(dayOf(now)))).toEqual([
        '#1 100 in 5 games and 50 tries',
        '#3 41 in 2 games and 19 tries',
        '#1 100 in 5 games and 50 tries',
      ]);

      const needs = { store, names: createNames(store, createMonitor('silent'), systemClock) };
      for (const player_id of ['two', 'five'])
        await store.write((db) =>
          creditWin(db, needs, { day: dayOf(now), guild_id, player_id, played_at: now }, { tries: 9, cost: 0 }),
        );
      expect(await rowsOn(weekOf(dayOf(now)))).toEqual([
        '#2 100 in 5 games and 50 tries',
        '#3 62.15 in 3 games and 28 tries',
        '#1 101.15 in 5 games and 49 tries',
      ]);
    });

    test('format 6 keeps settings and streaks, and owes only the recaps and titles that are still to come', async () => {
      const url = await fresh();
      const day = dayOf(RESULT.ended_at);
      const old = await openForTest(url, MIGRATIONS.slice(0, 5));
      const rows = {
        server_languages: [
          { guild_id: '1', language: 'de' },
          { guild_id: '3', language: 'ru' },
        ],
        recap_channels: ['1', '2'].map((guild_id) => ({
          guild_id,
          channel_id: 'c',
          recapped_day: day - 1,
          language: 'fr',
        })),
        game_channels: ['a', 'b'].map((channel_id) => ({ guild_id: '1', channel_id })),
        server_streaks: [{ guild_id: '1', streak: 400, last_day: day }],
        server_dailies: [
          [day - 1, 'ada', 1],
          [day, 'ada', 1],
          [day, 'bob', 0],
        ].map(([day, player_id, solved]) => ({ day, guild_id: '1', player_id, tries: 3, solved, played_at: 0 })),
        dailies: [{ player_id: 'ada', revision: 9, day, streak: 4, best_streak: 8, last_won_day: day, data: '{}' }],
        standings: [
          {
            guild_id: '1',
            board: 'daily',
            period: weekOf(day),
            player_id: 'ada',
            games: 1,
            points: 1,
            sort_key: -1,
            since: 0,
            listed: 1,
          },
        ],
      };
      for (const [table, values] of Object.entries(rows))
        await old.write((db) => db.insertInto(table).values(values).execute());

      const store = await openForTest(url);
      expect((await rowsOf(store, 'server_settings')).sort((a, b) => a.guild_id - b.guild_id)).toMatchObject([
        { language: 'de', recap_channel: 'c', recap_language: 'fr', zone: null },
        { language: null, recap_channel: 'c' },
        { language: 'ru', recap_channel: null },
      ]);
      expect(Object.fromEntries(await store.read((db) => channelRulesOf(db, '1')))).toEqual({
        1: false,
        a: true,
        b: true,
      });
      expect(await store.read((db) => serverStreakOn(db, '1', day))).toBe(400);
      expect(await rowsOf(store, 'daily_players')).toMatchObject([{ streak: 4, best_streak: 8, last_won_day: day }]);
      expect(await rowsOf(store, 'server_dailies')).toMatchObject([{ player_id: 'ada' }, { player_id: 'ada' }]);
      const owed = (await rowsOf(store, 'jobs')).filter(({ is_done }) => !is_done);
      expect(owed.map(({ kind, key }) => `${kind} ${key}`).sort()).toEqual(
        [...new Set([`champion ${weekOf(day)}`, `recap ${day}`, `recap ${sundayOf(weekOf(day))}`])].sort(),
      );
    });

    test('an older version refuses a migrated database', async () => {
      const url = await fresh();
      await openForTest(url, NEXT);
      await expect(openStore(url)).rejects.toThrow(/from a newer version.*left untouched/);
    });
  });
}

test('a SQLite file is backed up before a migration, and only then', async () => {
  const url = await freshSqlite();
  // Still open, so its last write is in the write-ahead log and not yet in the file.
  const old = await openForTest(url);
  await old.write((db) => recordResult(db, RESULT));
  const { backup } = await openForTest(url, NEXT);
  expect([old.backup, backup, (await openForTest(url, NEXT)).backup]).toEqual([
    undefined,
    `${url}.v${MIGRATIONS.length}.bak`,
    undefined,
  ]);
  expect(await rowsOf(await openForTest(backup), 'results')).toEqual([RESULT]);
});

test.each(['begin immediate', 'pragma locking_mode = exclusive; begin exclusive'])(
  'a start waits out "%s" without blocking the thread that has to hear SIGTERM',
  async (locking) => {
    const url = await withOneResult(await freshSqlite());
    const lock = new Database(url).exec(locking);
    // A blocked thread would never get to let go of the lock.
    const [store] = await Promise.all([openForTest(url), sleep(2000).then(() => lock.close())]);
    expect(await rowsOf(store, 'results')).toEqual([RESULT]);
  },
);

test.skipIf(!hasPostgres)('the password of a PostgreSQL address is in neither its name nor its errors', async () => {
  const url = new URL(await freshPostgres());
  url.password ||= 'hush-hush';
  expect((await openForTest(url.href)).name).toBe(`${url.protocol}//${url.host}${url.pathname}`);
  const error = await openStore(`${url.href.replace(url.pathname, '/missing')}`).catch((failure) => failure);
  expect(error.message).toContain('/missing cannot be used');
  expect(error.message).not.toContain(`:${url.password}@`);
});
