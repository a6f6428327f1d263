import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { dayOf, weekOf } from '../../../src/platform/calendar.ts';
import { deletePlayer } from '../../../src/features/privacy/queries.ts';
import { recordResult } from '../../../src/store/queries/results.ts';
import { ALL_TIME, setRemovedFromBoards, standingFor, standingsFrom } from '../../../src/store/queries/standings.ts';
import { DATABASES, openForTest, resultRow } from './databases.ts';

describe.for(DATABASES)('ranks on $name', ({ fresh, skip }) => {
  test.skipIf(skip).for([{ better: 'higher' }, { better: 'lower', worst: 100 }])(
    "a player's own rank is their place on the board, shared among equals, after any mix of changes at once ($better is better)",
    async ({ worst }) => {
      const store = await openForTest(await fresh());
      const random = seedrandom('ranks');
      const roll = (bound) => Math.floor(random() * bound);

      const changes = Array.from({ length: 600 }, () => {
        const [player, kind, points] = [roll(40), roll(30), [0, 100, roll(101)][roll(3)]];
        const player_id = `p${player}`;
        if (kind === 0) return (db) => deletePlayer(db, store, player_id);
        if (kind < 4) return (db) => setRemovedFromBoards(db, { guild_id: 'g', player_id }, kind === 1);
        return (db) => recordResult(db, resultRow({ player_id, points: player < 10 ? 50 : points }), { worst });
      });
      while (changes.length > 0) await Promise.all(changes.splice(0, 3).map((change) => store.write(change)));

      for (const period of [ALL_TIME, weekOf(dayOf(resultRow().ended_at))]) {
        const board = { guild_id: 'g', board: 'guess', period };
        const places = await store.read((db) => standingsFrom(db, board, 0, 100));
        expect(places.length).toBeGreaterThan(20);
        const scores = places.map(({ score }) => score);
        expect(scores).toEqual(scores.toSorted((a, b) => (worst ? a - b : b - a)));
        expect(new Set(scores).size).toBeLessThan(scores.length);
        for (const [skip, place] of places.entries()) {
          expect(place.rank).toBe(scores.indexOf(place.score) + 1);
          expect(await store.read((db) => standingFor(db, board, place.player))).toEqual(place);
          expect(await store.read((db) => standingsFrom(db, board, skip, 3))).toEqual(places.slice(skip, skip + 3));
        }
      }
    },
  );
});
