import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, expect, test, vi } from 'vitest';
import { dayOf } from '../../../src/platform/calendar.ts';
import { dailyOf, dailyPlayerOf } from '../../../src/features/daily/queries.ts';
import { dailyId } from '../../../src/features/daily/storage.ts';
import { readDaily } from '../../../src/features/daily/saved-game.ts';
import { todayFor } from '../../../src/features/daily/today.ts';
import { forgetPlayer } from '../../../src/features/privacy/requests.ts';
import { openStore } from '../../../src/store/store.ts';
import { textOf } from '../../../src/view/localize.ts';
import { tempFolder } from '../../harness/process.ts';
import { nextId, openDaily, openRuntime, someReply } from './runtime.ts';

const folder = tempFolder();
const store = await openStore(join(folder, 'hunch.db'));
afterAll(() => store.close());
afterAll(() => void vi.useRealTimers());

function open(player, time) {
  vi.setSystemTime(time);
  return openDaily(store, player, Date.now());
}

/** Each call is a process of its own. Returns what the player is told. */
async function guessRight(player, askedAt, answeredAt = askedAt) {
  await open(player, askedAt);
  const { target } = readDaily(await store.read((db) => dailyOf(db, player, dayOf(Date.now())))).state.secret;
  vi.setSystemTime(answeredAt);
  const { engine, said } = openRuntime(store);
  const key = dailyId(dayOf(Date.parse(askedAt)), player);
  const move = { kind: 'move', player, text: String(target), via: 'interaction', sentAt: Date.now(), id: nextId() };
  const outcome = await engine.move(key, move, { reply: someReply(), ref: { sessionId: key, question: 0 } });
  return outcome === 'done' ? said() : textOf((await engine.explain(key, outcome))[0]);
}

test('a streak grows across midnight UTC, and two missed days end it', async () => {
  expect(await guessRight('1', '2030-01-01T23:59:59Z')).toContain('Streak: 1 day');
  expect(await guessRight('1', '2030-01-02T00:00:00Z')).toContain('Streak: 2 days');
  expect(await guessRight('1', '2030-01-05T12:00:00Z')).toContain('Streak: 1 day');
  expect(await store.read((db) => dailyPlayerOf(db, '1'))).toMatchObject({ best_streak: 2 });
});

test("yesterday's daily can be finished for an hour, and no longer", async () => {
  expect(await guessRight('2', '2030-01-01T23:59:00Z', '2030-01-02T00:59:59Z')).toContain("Today's daily is waiting");
  expect(await guessRight('2', '2030-01-02T23:59:00Z', '2030-01-03T01:00:00Z')).toContain('That daily is over');
});

test('the same answer sent twice at once wins once', async () => {
  const replies = await Promise.all([1, 2].map(() => guessRight('3', '2030-01-01T12:00:00Z')));
  expect(replies.filter((reply) => reply.includes('Solved in 1 try'))).toHaveLength(1);
});

test('a deletion bars the rest of that day only', async () => {
  await open('4', '2030-01-01T12:00:00Z');
  await forgetPlayer({ store }, '4', Date.parse('2030-01-01T13:00:00Z'));
  expect(await todayFor(store, '4', '', Date.parse('2030-01-01T23:59:59Z'))).toMatchObject({ isSpent: true });
  expect((await open('4', '2030-01-01T23:59:59Z')).card).toBeUndefined();
  expect(await guessRight('4', '2030-01-02T00:00:00Z')).toContain('Streak: 1 day');
});

test("a deleted player's id is gone from SQLite's files while they are still open", async () => {
  const player = '123456789012345678';
  const onDisk = () => readdirSync(folder).some((file) => readFileSync(join(folder, file)).includes(player));
  await guessRight(player, '2030-01-01T12:00:00Z');
  expect(onDisk()).toBe(true);
  await forgetPlayer({ store }, player, Date.parse('2030-01-01T13:00:00Z'));
  expect(onDisk()).toBe(false);
});

test('a daily that was won cannot be started again, and is filed under its day and no server', async () => {
  await guessRight('5', '2030-01-01T12:00:00Z');
  expect((await open('5', '2030-01-01T13:00:00Z')).card).toBeUndefined();
  const results = await store.read((db) => db.selectFrom('results').selectAll().where('player_id', '=', '5').execute());
  expect(results).toMatchObject([{ game_id: `daily.${dayOf(Date.now())}`, guild_id: '', kind: 'daily', score: 1 }]);
});

test('a daily that cannot be read gives way to a new one, and the streak stays', async () => {
  await guessRight('7', '2030-01-01T12:00:00Z');
  await open('7', '2030-01-02T12:00:00Z');
  await store.write((db) => db.updateTable('daily_games').set({ data: '{' }).where('player_id', '=', '7').execute());
  expect(await guessRight('7', '2030-01-02T12:00:00Z')).toContain('Streak: 2 days');
});

test('an open daily is shown again by a database that takes no writes', async () => {
  await open('8', '2030-01-01T12:00:00Z');
  await store.read((db) => sql`pragma query_only = on`.execute(db));
  const { card } = await open('8', '2030-01-01T13:00:00Z');
  await store.read((db) => sql`pragma query_only = off`.execute(db));
  expect(card.lines).toContain('🔄 Here is where the game stands.');
});
