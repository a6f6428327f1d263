import { beforeEach, describe, expect, test } from 'vitest';
import { dayOf, weekOf } from '../../../src/platform/calendar.ts';
import { toRow } from '../../../src/engine/session.ts';
import { gameOfKind } from '../../../src/features/games.ts';
import { exportPlayer, forgetPlayer } from '../../../src/features/privacy/requests.ts';
import { begin } from '../../../src/games/play.ts';
import { keepEnding } from '../../../src/store/queries/endings.ts';
import { setMarker } from '../../../src/store/queries/markers.ts';
import { outcomesAgainst, recentResults, recordResult, totalsOf } from '../../../src/store/queries/results.ts';
import { SERVER_DATA_KEPT_MS, markPresent, markRemoved, sweep } from '../../../src/store/queries/retention.ts';
import { deleteSession, insertSession, saveEntry, updateSession } from '../../../src/store/queries/sessions.ts';
import { ALL_TIME, setRemovedFromBoards, standingFor, standingsFrom } from '../../../src/store/queries/standings.ts';
import { TABLE_NAMES } from '../../../src/store/tables.ts';
import { openDaily } from '../engine/runtime.ts';
import { DATABASES, openForTest, resultRow, rowsOf, saySkipped } from './databases.ts';

saySkipped('the store tests on PostgreSQL');

const NOW = resultRow().ended_at;
const WEEK = 7 * 86_400_000;
const BOARD = { guild_id: 'g', board: 'guess', period: ALL_TIME };
const SESSION = { key: 'channel', id: '1', revision: 1, guild_id: 'g', kind: 'guess', data: '{}' };
const ENTRY = { session_id: '1', pseudonym: 'm', round: 1, used: 1, last_at: NOW, last_move: '2' };

function openGame(kind, id, owner, state = {}) {
  const game = gameOfKind(kind);
  const { position } = begin(game, game.options.parse({}), 'the-seed', NOW, 'en');
  const times = { wakeAt: NOW, heldSince: NOW, savedAt: NOW };
  const place = { key: kind, channelId: kind, guildId: 'g', names: {}, placement: 'channel' };
  return toRow({
    ...position,
    ...times,
    ...place,
    state: { ...position.state, ...state },
    game,
    id,
    owner,
    revision: 1,
    options: '',
    lastMove: id,
  });
}

for (const { name, fresh, skip } of DATABASES) {
  describe.skipIf(skip)(name, () => {
    let url, store;
    beforeEach(async () => {
      url = await fresh();
      store = await openForTest(url);
    });

    const write = (change, ...args) => store.write((db) => change(db, ...args));
    const read = (look, ...args) => store.read((db) => look(db, ...args));
    const record = (changes, measures = {}) => write(recordResult, resultRow(changes), { measures });
    const board = async (period = ALL_TIME) =>
      (await read(standingsFrom, { ...BOARD, period }, 0, 10)).map(
        ({ rank, player, score }) => `${rank} ${player} ${score}`,
      );
    const everything = async () => JSON.stringify(await Promise.all(TABLE_NAMES.map((table) => rowsOf(store, table))));

    test('a game is changed only from its latest revision', async () => {
      expect(await write(insertSession, SESSION)).toBe(true);
      expect(await write(insertSession, { ...SESSION, id: '2' })).toBe(false);
      expect(await write(updateSession, { ...SESSION, revision: 3 })).toBe(false);
      expect(await write(updateSession, { ...SESSION, revision: 2, id: '2' })).toBe(false);
      expect(await write(updateSession, { ...SESSION, revision: 2, data: '🎯' })).toBe(true);
      await write(saveEntry, ENTRY);
      expect(await write(deleteSession, SESSION)).toBe(false);
      expect(await rowsOf(store, 'sessions')).toEqual([{ ...SESSION, revision: 2, data: '🎯' }]);
      expect(await rowsOf(store, 'entries')).toEqual([ENTRY]);
      expect(await write(deleteSession, { ...SESSION, revision: 2 })).toBe(true);
      expect(await rowsOf(store, 'entries')).toEqual([]);
    });

    test('of two connections that race for each revision, one wins', async () => {
      const other = await openForTest(url);
      await write(insertSession, SESSION);
      for (let revision = 2; revision < 12; revision++) {
        const saves = [store, other].map((one) => one.write((db) => updateSession(db, { ...SESSION, revision })));
        expect((await Promise.all(saves)).sort()).toEqual([false, true]);
      }
    });

    test('a write that fails leaves nothing, and the next one works', async () => {
      const failing = store.write(async (db) => {
        await insertSession(db, SESSION);
        await recordResult(db, resultRow({ score: null }));
      });
      await expect(failing).rejects.toThrow(/null/i);
      expect(await write(insertSession, SESSION)).toBe(true);
    });

    test('a result that is recorded twice counts once', async () => {
      await Promise.all([1, 2, 3].map(() => record({ game_id: '1' })));
      expect(await read(recentResults, { player_id: 'ada' }, 10)).toEqual([resultRow({ game_id: '1' })]);
      expect(await read(totalsOf, { player_id: 'ada' })).toEqual([
        { name: 'games.guess', count: 1, sum: 1, min: 1, max: 1 },
      ]);
      expect(await read(standingFor, BOARD, 'ada')).toEqual({
        rank: 1,
        player: 'ada',
        games: 1,
        missing: 4,
        points: 50,
        score: 10,
        tiebreak: 0,
      });
    });

    test('totals add up by server and over all, as numbers', async () => {
      await record({}, { tries: [4, 9], none: [] });
      await record({ outcome: 'quit' }, { tries: [2] });
      await record({ guild_id: 'other' }, { tries: [2 ** 40] });
      await record({ player_id: 'bob' }, { tries: [1] });
      expect(await read(totalsOf, { player_id: 'ada', guild_id: 'g' })).toEqual([
        { name: 'games.guess', count: 2, sum: 1, min: 0, max: 1 },
        { name: 'tries', count: 3, sum: 15, min: 2, max: 9 },
      ]);
      expect(await read(totalsOf, { player_id: 'ada' })).toContainEqual({
        name: 'tries',
        count: 4,
        sum: 15 + 2 ** 40,
        min: 2,
        max: 2 ** 40,
      });
    });

    test('standings go by the average, with missing games as zero, and a tie shares its rank', async () => {
      for (const points of [50, 50, 50, 50, 50, 51]) await record({ player_id: 'steady', points });
      await record({ player_id: 'late', points: 100, ended_at: NOW + 1 });
      await record({ player_id: 'lucky', points: 100 });
      await record({ player_id: 'unranked', points: null });
      await record({ player_id: 'elsewhere', guild_id: 'other' });
      expect(await board()).toEqual(['1 steady 50.16', '2 lucky 20', '2 late 20']);
      expect(await read(standingFor, BOARD, 'late')).toEqual((await read(standingsFrom, BOARD, 2, 1))[0]);
    });

    test('a quit lowers an average without being one of the five games, and is left out if it would raise it', async () => {
      await record({ points: 80 });
      for (const points of [90, 50]) await record({ outcome: 'quit', points });
      expect(await board()).toEqual(['1 ada 13']);
      for (let game = 0; game < 4; game++) await record({ points: 80 });
      expect(await read(standingFor, BOARD, 'ada')).toMatchObject({ games: 6, missing: 0, score: 75 });
      expect(
        await read((db) =>
          db.selectFrom('score_bands').select('players').where('period', '=', 0).where('players', '!=', 0).execute(),
        ),
      ).toEqual([{ players: 1 }]);
    });

    test('a banned player is left out, goes on scoring, and can be put back', async () => {
      const ban = { guild_id: 'g', player_id: 'ada' };
      await record({});
      await record({ player_id: 'bob', points: 5 });
      await write(setRemovedFromBoards, ban, true);
      await record({ ended_at: NOW + WEEK });
      expect([await board(), await board(weekOf(dayOf(NOW + WEEK)))]).toEqual([['1 bob 1'], []]);
      expect(await read(standingFor, BOARD, 'ada')).toBeUndefined();
      await write(setRemovedFromBoards, ban, false);
      expect([await board(), await board(weekOf(dayOf(NOW + WEEK)))]).toEqual([['1 ada 20', '2 bob 1'], ['1 ada 10']]);
    });

    describe('a player with a past and open games', () => {
      const [ADA, BOB] = ['111111111111111111', '222222222222222222'];
      beforeEach(async () => {
        for (const player_id of [ADA, BOB]) await record({ player_id });
        await write(setRemovedFromBoards, { guild_id: 'g', player_id: ADA }, true);
        await openDaily(store, ADA, NOW);
        await write(insertSession, openGame('guess', '1', ADA));
        await write(
          insertSession,
          openGame('memory-party', '2', ADA, { players: { [ADA]: { score: 1 }, [BOB]: { score: 2 } } }),
        );
        await write(insertSession, openGame('event', '3', BOB));
        await write(saveEntry, { ...ENTRY, session_id: '3', pseudonym: store.pseudonym('3', ADA) });
      });

      test('can export all of it, without secrets or other people', async () => {
        const exported = await exportPlayer(store, ADA, NOW);
        const counts = {
          results: 1,
          totals: 1,
          standings: 2,
          removed_from_leaderboards: 1,
          dailies: 1,
          open_games: 2,
          guess_counters: 1,
        };
        for (const [part, count] of Object.entries(counts)) expect(exported[part], part).toHaveLength(count);
        expect(JSON.stringify(exported)).not.toMatch(new RegExp(`${BOB}|the-seed|"secret"|"target"|"rng"`));
      });

      test('can be deleted without a trace, without harm to others, and without a second daily', async () => {
        expect((await forgetPlayer({ store }, ADA, NOW)).keys.sort()).toEqual(['guess', 'memory-party']);
        expect(await everything()).not.toContain(ADA);
        expect(await exportPlayer(store, BOB, NOW)).toMatchObject({ results: [{}], open_games: [{}, {}] });
        expect((await openDaily(store, ADA, NOW)).card?.buttons).toBeUndefined();
        expect((await openDaily(store, ADA, NOW + 86_400_000)).card.buttons).toContainEqual(
          expect.objectContaining({ label: 'Answer' }),
        );
      });
    });

    test('a sweep takes the servers that left 30 days ago, older weeks than the last and spent markers, and nothing else', async () => {
      const longAgo = NOW - SERVER_DATA_KEPT_MS;
      const removed = { gone: longAgo, recent: longAgo + 1, back: longAgo, foreign: longAgo };
      for (const [guild_id, time] of Object.entries(removed)) {
        await record({ guild_id });
        await write(markRemoved, guild_id, time);
      }
      await write(markRemoved, 'gone', NOW);
      await write(markPresent, ['back']);
      await write(insertSession, { ...SESSION, guild_id: 'gone' });
      await write(saveEntry, ENTRY);
      // More than one batch.
      await store.write(async (db) => {
        for (let player = 0; player < 250; player++)
          await setRemovedFromBoards(db, { guild_id: 'gone', player_id: String(player) }, true);
      });
      await record({ ended_at: NOW - WEEK });
      await record({ ended_at: NOW - 3 * WEEK });
      for (const expires_at of [NOW, NOW + 1]) await write(setMarker, { pseudonym: String(expires_at), expires_at });

      await sweep(store, NOW, (guildId) => guildId !== 'foreign');
      expect(await everything()).not.toContain('"gone"');
      expect(await rowsOf(store, 'entries')).toEqual([]);
      expect((await rowsOf(store, 'results')).map(({ guild_id }) => guild_id).sort()).toEqual([
        'back',
        'foreign',
        'g',
        'g',
        'recent',
      ]);
      expect([await board(), await board(weekOf(dayOf(NOW)) - 1), await board(weekOf(dayOf(NOW)) - 3)]).toEqual([
        ['1 ada 20'],
        ['1 ada 10'],
        [],
      ]);
      expect(await rowsOf(store, 'markers')).toMatchObject([{ expires_at: NOW + 1 }]);
    });

    test('a sweep takes old endings, and leaves a game that a guest has begun in a server that left', async () => {
      await write(markRemoved, 'gone', NOW - SERVER_DATA_KEPT_MS);
      await write(insertSession, { ...SESSION, guild_id: 'gone', data: '{"isUserInstall":true}' });
      for (const expires_at of [NOW, NOW + 1])
        await write(keepEnding, { game_id: String(expires_at), expires_at, data: '{}' });
      await sweep(store, NOW, () => true);
      expect(await rowsOf(store, 'sessions')).toHaveLength(1);
      expect(await rowsOf(store, 'endings')).toMatchObject([{ expires_at: NOW + 1 }]);
    });

    test("a pair's score counts only their games of that kind against each other", async () => {
      const games = [
        ['duel', 'won', 'ben'],
        ['duel', 'won', 'ben'],
        ['duel', 'lost', 'cleo'],
        ['memory-party', 'lost', 'ben'],
      ];
      for (const [game, [kind, outcome, other]] of games.entries()) {
        for (const player_id of ['one', other]) await record({ game_id: String(game), player_id, kind, outcome });
      }
      expect(await store.read((db) => outcomesAgainst(db, 'duel', 'one', 'ben'))).toEqual([
        { outcome: 'won', count: 2 },
      ]);
    });
  });
}
