// Waits of minutes, on a fake clock: the engine with a real store, and delivery events that the test gives.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { MAX_WAITING, MAX_WAITING_EACH } from '../../../src/engine/match/queue.ts';
import { gameOfKind } from '../../../src/features/games.ts';
import { openStore } from '../../../src/store/store.ts';
import { tempFolder } from '../../harness/process.ts';
import { nextId, openRuntime } from './runtime.ts';

const MINUTE = 60_000;
let folder, store, engine, posted, runtime, deliver, said;

beforeEach(async () => {
  folder = tempFolder();
  store = await openStore(join(folder, 'hunch.db'));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  // A write that waited for a fake timer would outlast the test.
  runtime = openRuntime({ ...store, writeSoon: store.write });
  ({ engine, posted, deliver, said } = runtime);
});

afterEach(async () => {
  vi.useRealTimers();
  await engine.close(async () => {});
  await store.close();
  rmSync(folder, { recursive: true });
});

const nextTurn = () => new Promise(setImmediate);

async function pass(ms) {
  for (let left = ms; left >= 0; left -= 1000) {
    for (let turn = 0; turn < 4; turn++) await nextTurn();
    await vi.advanceTimersByTimeAsync(Math.min(left, 1000));
  }
}

async function start(kind, options = {}) {
  const game = gameOfKind(kind);
  const id = nextId();
  const place = {
    id,
    interactionId: id,
    guildId: '7',
    channelId: '8',
    owner: 'ada',
    language: 'en',
    placement: 'channel',
  };
  await engine.start({ ...place, game, options: game.options.parse(options), seed: '99' });
  await pass(0);
}

function say(text, player = 'ada') {
  const move = { kind: 'move', id: nextId(), player, text, sentAt: Date.now(), via: 'interaction' };
  return engine.move('8', move, {});
}

const outcomes = async () =>
  (await store.read((db) => db.selectFrom('results').selectAll().execute())).map(({ outcome }) => outcome);
const pragma = (text) => store.read((db) => sql.raw(`pragma ${text}`).execute(db));

async function expectEndAfter(ms) {
  await pass(ms - 2000);
  expect(engine.channelGame('8')).toBeDefined();
  await pass(4000);
  expect(engine.channelGame('8')).toBeUndefined();
}

test.each([
  ['guess', 3 * MINUTE],
  ['guess-liar', 3 * MINUTE],
  ['mindreader', 3 * MINUTE],
  ['mindreader-liar', 3 * MINUTE],
  ['memory', MINUTE],
  ['memory-ladder', MINUTE],
  ['memory-relaxed', 3 * MINUTE],
])('%s ends when nobody answers', async (kind, waitMs) => {
  await start(kind);
  await expectEndAfter(waitMs);
  expect(said()).toContain('no answer came in time');
  expect(await outcomes()).toEqual(['quit']);
});

test('an event outlasts any silence, and gives its hints on time', async () => {
  await start('event', { durationMs: 10 * MINUTE, hintEveryMs: 4 * MINUTE });
  await pass(4 * MINUTE - 2000);
  expect(said()).not.toContain('Hint:');
  await pass(2000);
  expect(said()).toContain('Hint:');
  await expectEndAfter(6 * MINUTE);
});

test('steady guessing does not put off a deadline that has passed', async () => {
  await start('event', { number: 77 });
  runtime.isConnected = false;
  say('77');
  await pass(2000);
  runtime.isConnected = true;
  for (let player = 0; player < 6 && engine.channelGame('8'); player++) {
    say('1', `player${player}`);
    await pass(500);
  }
  expect(await outcomes()).toEqual(['won']);
});

test('the wait for an answer begins when the question arrives', async () => {
  runtime.delivers = false;
  await start('guess');
  await pass(5 * MINUTE);
  deliver(posted[0]);
  await expectEndAfter(3 * MINUTE);
});

test('silence does not end a game whose players cannot be heard', async () => {
  await start('guess');
  runtime.isConnected = false;
  await pass(9 * MINUTE);
  runtime.isConnected = true;
  await expectEndAfter(3 * MINUTE);
});

test('an answer that a dead connection held back counts, and no quit is recorded', async () => {
  await start('memory', { rounds: 1 });
  runtime.receivedUntil = Date.now();
  await pass(MINUTE + 9000);
  expect([runtime.pings > 0, await outcomes()]).toEqual([true, []]);
  say('1');
  await pass(0);
  expect(said()).toContain('out of 1 right');
});

test('a deadline is acted on once anything later has been heard', async () => {
  await start('guess');
  runtime.receivedUntil = Date.now() + 3 * MINUTE - 1;
  await pass(3 * MINUTE + 5000);
  expect(await outcomes()).toEqual([]);
  runtime.receivedUntil += 2;
  await pass(3000);
  expect(await outcomes()).toEqual(['quit']);
});

test("a party's round closes and an event's hint comes without that", async () => {
  runtime.receivedUntil = 0;
  await start('memory-party');
  say('1');
  await pass(16_000);
  expect(said()).toContain('of 1 got it right');
  await start('event', { hintEveryMs: MINUTE });
  await pass(MINUTE + 1000);
  expect(said()).toContain('Hint:');
});

test('a player who was kept waiting for minutes, and left, has not quit', async () => {
  await start('guess');
  runtime.isConnected = false;
  await pass(4 * MINUTE);
  runtime.isConnected = true;
  await pass(4 * MINUTE);
  expect([await outcomes(), said()]).toEqual([['interrupted'], expect.stringContaining('I was out of reach')]);
});

test('an event whose last look at the history keeps failing ends after about a minute, since it heard everything', async () => {
  await start('event', { durationMs: MINUTE });
  runtime.read = () => ({ failed: 'unanswered' });
  await pass(MINUTE + 30_000);
  expect(engine.channelGame('8')).toBeDefined();
  await pass(MINUTE);
  expect(said()).toContain('nobody found the number');
});

test('an event that may have missed guesses does not end while it cannot read them', async () => {
  await start('event', { number: 77, durationMs: MINUTE });
  const missed = { kind: 'move', id: nextId(), player: 'bob', text: '77', sentAt: Date.now(), via: 'chat' };
  runtime.read = () => ({ failed: 'unanswered' });
  await engine.resume(() => true);
  await pass(10 * MINUTE);
  expect(await outcomes()).toEqual([]);
  runtime.read = () => ({ moves: [missed] });
  await pass(20_000);
  expect(await outcomes()).toEqual(['won']);
});

test('a game outlasts a database that is down for longer than the game would wait', async () => {
  await start('guess');
  await pragma('query_only = on');
  await pass(4 * MINUTE);
  await pragma('query_only = off');
  await pass(MINUTE);
  say('188');
  await pass(0);
  expect(await outcomes()).toEqual(['won']);
});

test('on a full disk a move does not count, and it can be made again', async () => {
  await start('guess');
  await store.read((db) =>
    sql`create trigger fill before update on sessions begin insert into markers values (hex(randomblob(50000)), 0); end`.execute(
      db,
    ),
  );
  await pragma('max_page_count = 1');
  expect(await say('100')).toBe('notSaved');
  await pragma('max_page_count = 100000');
  say('188');
  await pass(0);
  expect(said()).toContain('You guessed it in 1 try.');
});

test('a party round stays open for answers that could not be saved, also after the first that could', async () => {
  await start('memory-party');
  await pass(14_000);
  await pragma('query_only = on');
  say('1', 'ada');
  await pass(3000);
  await pragma('query_only = off');
  say('1', 'bob');
  await pass(3000);
  say('1', 'ada');
  await pass(15_000);
  expect(said()).toContain('of 2 got it right');
});

test('a game whose card never arrives ends without blame', async () => {
  runtime.delivers = false;
  await start('guess');
  engine.onDelivery(posted[0], { kind: 'failed' });
  await pass(0);
  expect(await outcomes()).toEqual(['interrupted']);
});

test('a game whose every question is deleted ends without blame', async () => {
  await start('guess');
  for (let deleted = 0; deleted < 6; deleted++) {
    engine.onMessagesDeleted('8', [posted.at(-1).id]);
    await pass(0);
  }
  expect(await outcomes()).toEqual(['interrupted']);
});

test("a game's queue takes only so much, from one player and from all", async () => {
  await start('guess-party');
  const refusals = async (moves) => (await Promise.all(moves)).filter((outcome) => outcome === 'flooded').length;
  // The first move is being played, and takes no room.
  const ofOne = Array.from({ length: 1 + MAX_WAITING_EACH + 7 }, () => say('1'));
  const ofAll = Array.from({ length: MAX_WAITING }, (_, player) => say('1', `player${player}`));
  expect([await refusals(ofOne), await refusals(ofAll)]).toEqual([7, MAX_WAITING_EACH]);
});
