import Database from 'better-sqlite3';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { dailyPlugin as daily } from '../../../src/features/daily/plugin.ts';
import { dayOf } from '../../../src/platform/calendar.ts';
import { dailyId } from '../../../src/features/daily/storage.ts';
import { eventPlugin as event } from '../../../src/features/event/plugin.ts';
import { guess } from '../../../src/games/guess/solo.ts';
import { addDelivery } from '../../../src/store/queries/deliveries.ts';
import { DATABASES, freshSqlite, openForTest, rowsOf } from '../store/databases.ts';
import { nextId, openDaily, openRuntime, someReply } from './runtime.ts';

const [MINUTE, DAY] = [60_000, 86_400_000];
let store, runtime;

async function open(url) {
  store = await openForTest(url);
  runtime = openRuntime(store);
}

beforeEach(async ({ onTestFinished }) => {
  await open(await freshSqlite());
  onTestFinished(async () => {
    vi.restoreAllMocks();
    await runtime.engine.close(async () => {});
  });
});

async function start(game, { id = nextId(), placement = 'channel', options = {} } = {}) {
  const where = { id, interactionId: id, guildId: '7', channelId: '8', owner: 'ada', language: 'en', placement };
  const launch = { game, options: game.options.parse(options), seed: '99' };
  return { id, outcome: await runtime.engine.start({ ...where, ...launch, reply: someReply() }) };
}

const moveOf = (text, player = 'ada') => ({
  kind: 'move',
  id: nextId(),
  player,
  text,
  sentAt: Date.now(),
  via: 'chat',
});
const type = (text, player = 'ada') => runtime.engine.move('8', moveOf(text, player), {});

/** Makes the game throw at the inputs that `isFatal`. */
function breakAt(game, isFatal) {
  const { step } = game;
  vi.spyOn(game, 'step').mockImplementation((state, input, context) => {
    if (isFatal(input)) throw new TypeError('a slip');
    return step(state, input, context);
  });
}

const WITH_STACK = { frames: expect.stringContaining('    at ') };

describe('a game that throws', () => {
  test('at every input still ends, says so, and frees its channel', async () => {
    await start(guess);
    breakAt(guess, () => true);
    await type('100');
    expect(runtime.posted.at(-1).card).toMatchObject({
      lines: [expect.stringContaining('something went wrong on my side')],
      buttons: [{ label: 'Play again' }],
    });
    expect([runtime.engine.channelGame('8'), await rowsOf(store, 'sessions')]).toEqual([undefined, []]);
  });

  test('at its deadline ends without blame', async () => {
    const opening = guess.start;
    vi.spyOn(guess, 'start').mockImplementation((options, context) => ({ ...opening(options, context), wakeAt: 0 }));
    breakAt(guess, ({ kind }) => kind === 'wake');
    await start(guess);
    await expect.poll(runtime.said).toMatch(/something went wrong on my side[^]*I had chosen 188/);
    expect(await rowsOf(store, 'results')).toMatchObject([{ outcome: 'interrupted', points: null }]);
  });

  test("at an event's restart ends it, and does not pass for the host's doing", async () => {
    await start(event, { options: { number: 77 } });
    breakAt(event, ({ kind }) => kind === 'resume');
    await runtime.engine.resume(() => true);
    await expect.poll(runtime.said).toMatch(/something went wrong on my side[^]*The number was 77/);
  });

  test("in its feature's extra lines loses only those", async () => {
    await start(event, { options: { number: 77 } });
    vi.spyOn(event.hooks, 'decorate').mockRejectedValue(new TypeError('a slip'));
    await type('77', 'bob');
    await expect.poll(runtime.said).toContain('<@bob> wins');
    expect(runtime.errors[0]).toMatchObject(WITH_STACK);
  });

  test('at its start leaves nothing behind', async () => {
    vi.spyOn(guess, 'start').mockImplementation(() => undefined.part);
    expect((await start(guess)).outcome).toBe('broken');
    expect([runtime.engine.channelGame('8'), runtime.errors]).toMatchObject([undefined, [WITH_STACK]]);
  });

  test('at one guess does not cost an event its prize, also while it catches up', async () => {
    await start(event, { options: { number: 77 } });
    breakAt(event, ({ text }) => text === '13');
    expect(await type('13', 'bob')).toBe('gameThrew');
    runtime.missed = [moveOf('13', 'bob'), moveOf('77', 'cy')];
    await runtime.engine.resume(() => true);
    await expect.poll(runtime.said).toContain('<@cy> wins');
  });

  test('at one guess does not cost a player their daily, or give its number away', async () => {
    await openDaily(store, 'ada', Date.now());
    breakAt(daily, ({ text }) => text === '13');
    const key = dailyId(dayOf(Date.now()), 'ada');
    const answer = (text) =>
      runtime.engine.move(key, moveOf(text), { reply: someReply(), ref: { sessionId: key, question: 0 } });
    expect([await answer('13'), runtime.said()]).toEqual(['gameThrew', '']);
    expect(await answer('0')).toBe('done');
  });
});

describe.for(DATABASES)('a move that fails on $name', ({ fresh, skip }) => {
  beforeEach(async (context) => {
    context.skip(skip);
    await open(await fresh());
  });
  const errorsBy = async (source) =>
    (await runtime.monitor.registry.getSingleMetric('hunch_errors_total').get()).values.find(
      ({ labels }) => labels.source === source,
    ).value;

  test("is the database's fault if a query failed", async () => {
    await start(guess);
    await store.write((db) => db.schema.dropTable('results').execute());
    expect(await type('188')).toBe('notSaved');
    expect([await errorsBy('database'), await errorsBy('internal')]).toEqual([1, 0]);
  });

  test("is Hunch's own, with a stack, if its code threw in the transaction", async () => {
    await start(guess);
    vi.spyOn(guess, 'step').mockReturnValue({ state: { notJson: 1n }, wakeAt: 0, cards: [] });
    expect(await type('100')).toBe('broken');
    expect([await errorsBy('database'), await errorsBy('internal')]).toEqual([0, 1]);
    expect(runtime.errors).toMatchObject([WITH_STACK]);
  });
});

/** Lets time pass. An extension by nothing is how the engine learns that the clock has moved. */
function pass(ms) {
  runtime.aheadMs += ms;
  runtime.engine.extendDeadlines(() => true, 0);
}

describe('a player who stays silent', () => {
  test.for([
    ['a routine reconnect', 800, 'quit'],
    ['a minute out of reach', MINUTE, 'interrupted'],
    ['a lost session', undefined, 'interrupted'],
  ])('after %s (%s ms) is recorded as %s', async ([, lostMs, outcome]) => {
    const opening = guess.start;
    vi.spyOn(guess, 'start').mockImplementation((options, context) => ({
      ...opening(options, context),
      wakeAt: context.now + 200,
    }));
    await start(guess);
    runtime.engine.extendDeadlines(() => true, lostMs);
    await expect.poll(() => rowsOf(store, 'results')).toMatchObject([{ outcome }]);
  });
});

test('an event that may not read a gap waits for as long as it runs, and a day at least', async () => {
  await start(event, { options: { number: 77, durationMs: 5 * DAY, hintEveryMs: 60 * MINUTE } });
  const reads = (runtime.read = vi.fn(() => ({ failed: 'noHistoryAccess' })));
  await runtime.engine.resume(() => true);
  for (const ms of [0, 2 * DAY]) {
    const before = reads.mock.calls.length;
    pass(ms);
    await expect.poll(() => reads.mock.calls.length).toBeGreaterThan(before + 1);
    expect(runtime.engine.channelGame('8')).toBeDefined();
  }
  pass(4 * DAY);
  await expect.poll(() => runtime.engine.channelGame('8')).toBeUndefined();
  expect(runtime.said()).not.toContain('nobody found the number');
});

test('an event that the old process of a deploy began in place of a loaded game is caught up with', async () => {
  await start(guess);
  const next = openRuntime(store);
  await next.engine.load(() => true);
  await start(event, { options: { number: 77 } });
  const missed = moveOf('77', 'cy');
  // It is too old for a last look.
  next.read = ({ since }) => ({ moves: since === undefined ? [missed] : [] });
  await next.engine.resume(() => true);
  await next.engine.move('8', moveOf('77', 'bob'), {});
  await expect.poll(next.said).toContain('<@cy> wins');
  await next.engine.close(async () => {});
});

test('a card that is sent while the database is locked is ticked off afterwards', async () => {
  const url = await freshSqlite();
  await open(url);
  runtime.delivers = false;
  await start(event);
  const lock = new Database(url).exec('begin immediate');
  runtime.deliver(runtime.posted[0]);
  await expect.poll(() => runtime.errors).toHaveLength(1);
  lock.close();
  await expect.poll(() => rowsOf(store, 'deliveries')).toEqual([]);
});

test('an announcement whose commit worked, though its answer was lost, is posted once', async () => {
  const { write } = store;
  vi.spyOn(store, 'write').mockImplementationOnce(async (work) => {
    await write(work);
    throw new Error('Connection terminated unexpectedly');
  });
  const card = { lines: ['Yesterday'], delivery: { ephemeral: true, durable: true } };
  const unclaimed = [
    { id: 'recap', sessionId: '', channelId: '8', placement: 'channel', after: '1', card, giveUpAfterMs: DAY },
  ];
  await runtime.engine.announce('7', 'recap', async () => unclaimed.pop());
  const other = openRuntime(store);
  await other.engine.announce('7', 'recap', async () => undefined);
  expect([runtime.said(), other.said()]).toEqual(['Yesterday', '']);
});

describe('after a restart', () => {
  async function restart() {
    await runtime.engine.close(async () => {});
    runtime = openRuntime(store);
    await runtime.engine.load(() => true);
    return runtime.posted;
  }

  test('a standing channel that nobody guesses in is read back to the last restart only', async () => {
    await start(event, { options: { forever: true, repeat: true } });
    const asked = [];
    for (const month of [1, 2, 3]) {
      await restart();
      runtime.aheadMs = month * 30 * DAY;
      runtime.read = ({ since }) => (asked.push(since && Math.round((runtime.now() - since) / DAY)), { moves: [] });
      await runtime.engine.resume(() => true);
      await expect.poll(() => runtime.engine.channelGame('8').revision).toBe(month + 1);
    }
    expect(asked).toEqual([undefined, 30, 30]);
  });

  test("unsent cards keep their order and their member's turn, and an event's their day", async () => {
    runtime.delivers = false;
    await start(guess);
    await start(event, { options: { max: 1e9, cooldownMs: 0 } });
    const session = runtime.engine.channelGame('8');
    // Enough steps to take the numbers in the cards' ids past one digit of base 36.
    for (let turn = 0; turn < 40; turn++)
      await (turn % 10 === 0 ? runtime.engine.send(session, { kind: 'command', name: 'hint' }) : type('1', 'bob'));
    await runtime.engine.send(session, { kind: 'stop', why: 'moderator' });
    const unsent = runtime.posted.filter(({ card }) => card.delivery?.durable);

    const resent = await restart();
    expect(resent.map(({ id }) => id)).toEqual(unsent.map(({ id }) => id));
    expect(resent.map(({ by }) => by)).toEqual(Array(7).fill('ada'));
    expect(resent.map(({ giveUpAfterMs }) => giveUpAfterMs)).toEqual([10 * MINUTE, ...Array(6).fill(DAY)]);
  });

  test('numbers go first', async () => {
    const address = {
      sessionId: '1',
      channelId: '8',
      placement: 'channel',
      after: '1',
      giveUpAfterMs: DAY,
      writer: 'other',
    };
    const cards = {
      'b.10.0': { durable: true },
      'b.z.1': { durable: true },
      'b.z.0': { durable: true },
      'a.2.0': { durable: true },
      'c.1.0': { flash: { ms: 3000, then: { lines: [] } } },
    };
    const rows = Object.entries(cards).map(([id, delivery]) => ({
      id,
      guild_id: '7',
      message_id: null,
      data: JSON.stringify({ ...address, card: { lines: [], delivery } }),
    }));
    for (const row of rows) await store.write((db) => addDelivery(db, row));
    expect((await restart()).map(({ id }) => id)).toEqual(['c.1.0', 'a.2.0', 'b.z.0', 'b.z.1', 'b.10.0']);
  });

  test.for([
    ['channel', 'the channel'],
    ['userInstall', 'the channel'],
    ['private', 'its player'],
    ['ownCard', 'its id'],
    ['ownCardByToken', 'its id'],
    ['ownPrivateCard', 'its id'],
  ])('a game with the placement %s is still found by %s', async ([placement, key]) => {
    const { id } = await start(guess, { placement });
    await restart();
    const ref = { sessionId: id, question: 0 };
    const session = runtime.engine.gameById('8', 'ada', ref.sessionId);
    expect(session.placement).toBe(placement);
    expect(runtime.engine.channelGame('8') === session).toBe(key === 'the channel');
    expect(runtime.engine.privateGame('8', 'ada') === session).toBe(key === 'its player');
    expect(await runtime.engine.move(session.key, moveOf('188'), { reply: someReply(), ref })).toBe('done');
    expect(runtime.posted.at(-1).placement).toBe(placement);
  });
});
