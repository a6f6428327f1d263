import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { answerDaily, dayOf, openDaily, readDaily } from '../../src/sessions/daily.ts';
import { forgetPlayer } from '../../src/sessions/privacy.ts';
import { dailyOf } from '../../src/store/dailies.ts';
import { openStore } from '../../src/store/store.ts';
import { cardText } from '../../src/terminal/screen.ts';
import { tempFolder } from '../harness/process.ts';

const folder = tempFolder();
const store = await openStore(join(folder, 'hunch.db'));
afterAll(() => store.close());

async function guessRight(player, askedAt, answeredAt = askedAt) {
  const now = Date.parse(answeredAt);
  await openDaily(store, player, Date.parse(askedAt));
  const { target } = readDaily(await store.read((db) => dailyOf(db, player))).state.secret;
  const move = { kind: 'move', player, text: String(target), via: 'interaction', sentAt: now, id: '1' };
  return cardText(await answerDaily(store, move, { day: dayOf(Date.parse(askedAt)), tries: 0 }, now));
}

test('a streak grows across midnight UTC, and a missed day ends it', async () => {
  expect(await guessRight('1', '2030-01-01T23:59:59Z')).toContain('Streak: 1 day');
  expect(await guessRight('1', '2030-01-02T00:00:00Z')).toContain('Streak: 2 days');
  expect(await guessRight('1', '2030-01-04T12:00:00Z')).toContain('Streak: 1 day');
  expect(await store.read((db) => dailyOf(db, '1'))).toMatchObject({ best_streak: 2 });
});

test("yesterday's daily cannot be finished today", async () => {
  expect(await guessRight('2', '2030-01-01T23:59:00Z', '2030-01-02T00:01:00Z')).toContain('That daily is over');
});

test('the same answer sent twice at once wins once', async () => {
  const replies = await Promise.all([1, 2].map(() => guessRight('3', '2030-01-01T12:00:00Z')));
  expect(replies.filter((reply) => reply.includes('Congratulations'))).toHaveLength(1);
});

test('a deletion bars the rest of that day only', async () => {
  await openDaily(store, '4', Date.parse('2030-01-01T12:00:00Z'));
  await forgetPlayer(store, '4', Date.parse('2030-01-01T13:00:00Z'));
  expect(cardText(await openDaily(store, '4', Date.parse('2030-01-01T23:59:59Z')))).toContain(
    "You have had today's daily",
  );
  expect(await guessRight('4', '2030-01-02T00:00:00Z')).toContain('Streak: 1 day');
});

test("a deleted player's id is gone from SQLite's files while they are still open", async () => {
  const player = '123456789012345678';
  const onDisk = () => readdirSync(folder).some((file) => readFileSync(join(folder, file)).includes(player));
  await guessRight(player, '2030-01-01T12:00:00Z');
  expect(onDisk()).toBe(true);
  await forgetPlayer(store, player, Date.parse('2030-01-01T13:00:00Z'));
  expect(onDisk()).toBe(false);
});
