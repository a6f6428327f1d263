import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { deletePlayer } from '../../src/store/players.ts';
import { recordResult } from '../../src/store/results.ts';
import { ALL_TIME, setBanned, standingFor, standingsFrom, weekOf } from '../../src/store/standings.ts';
import { DATABASES, openForTest, resultRow } from './databases.ts';

describe.for(DATABASES)('ranks on $name', ({ fresh, skip }) => {
  test.skipIf(skip).for([{ better: 'higher' }, { better: 'lower', worst: 100 }])(
    "a player's own rank is their place on the board, after any mix of changes at once ($better is better)",
    async ({ worst }) => {
      const store = await openForTest(await fresh());
      const random = seedrandom('ranks');
      const roll = (bound) => Math.floor(random() * bound);

      const changes = Array.from({ length: 600 }, () => {
        const [player_id, kind, points] = [`p${roll(40)}`, roll(30), [0, 100, roll(101)][roll(3)]];
        if (kind === 0) return (db) => deletePlayer(db, player_id);
        if (kind < 4) return (db) => setBanned(db, { guild_id: 'g', player_id }, kind === 1);
        return (db) => recordResult(db, resultRow({ player_id, points }), {}, worst);
      });
      while (changes.length > 0) await Promise.all(changes.splice(0, 3).map((change) => store.write(change)));

      for (const period of [ALL_TIME, weekOf(resultRow().ended_at)]) {
        const board = { guild_id: 'g', board: 'guess', period };
        const places = await store.read((db) => standingsFrom(db, board, 0, 100));
        expect(places.length).toBeGreaterThan(20);
        const scores = places.map(({ score }) => score);
        expect(scores).toEqual(scores.toSorted((a, b) => (worst ? a - b : b - a)));
        for (const place of places)
          expect(await store.read((db) => standingFor(db, board, place.player))).toEqual(place);
      }
    },
  );
});
