import { expect, test } from 'vitest';
import { createBudget } from '../../../src/discord/rest/budget.ts';
import { manualClock } from './support.ts';

function open(share = 1) {
  const clock = manualClock();
  const [budget, sent] = [createBudget(share, clock), []];
  /** Queues `count` requests that each take `tripMs`. Without `by`, each is another member's. */
  function send(count, { priority = 'reply', by = undefined, tripMs = 0 } = {}) {
    for (let index = 0; index < count; index++) {
      void budget.spend({ priority, by: by ?? `member ${index}` }, async () => {
        sent.push({ priority, by, at: clock.monotonic() });
        if (tripMs > 0) await clock.sleep(tripMs);
      });
    }
  }
  return { clock, budget, sent, send };
}

const mostInASecond = (times) =>
  Math.max(...times.map((from) => times.filter((at) => at >= from && at < from + 1000).length));
const timesOf = (sent) => sent.map(({ at }) => at);

test.each([
  [1, 45],
  [0.5, 22],
  [0.01, 1],
])('a process with %f of the shards sends at most %i requests a second, and nearly that many', async (share, limit) => {
  const { clock, sent, send } = open(share);
  send(10 * limit);
  await clock.advance(5000);
  expect(mostInASecond(timesOf(sent))).toBeLessThanOrEqual(limit);
  expect(sent.length).toBeGreaterThanOrEqual(0.9 * 5 * 45 * share);
  expect(sent.length).toBeLessThanOrEqual(Math.ceil(6 * 45 * share));
});

test('the limit also holds if some slow requests reach Discord only at their end', async () => {
  const { clock, sent, send } = open();
  send(45, { tripMs: 900 });
  send(100);
  await clock.advance(6000);
  expect(sent).toHaveLength(145);
  expect(mostInASecond(sent.map(({ at }, index) => (index < 45 ? at + 900 : at)))).toBeLessThanOrEqual(45);
});

test('a member who floods the bot leaves a part of the limit, and the next member does not queue behind them', async () => {
  const { clock, sent, send } = open();
  send(200, { by: 'flooder' });
  await clock.advance(2000);
  expect(mostInASecond(timesOf(sent))).toBeLessThanOrEqual(36);
  send(1, { by: 'ada' });
  await clock.advance(60);
  expect(sent.map(({ by }) => by)).toContain('ada');
});

test('members take turns', async () => {
  const { clock, sent, send } = open();
  send(60);
  for (const by of ['a', 'b', 'c']) send(3, { by });
  await clock.advance(3000);
  expect(sent.flatMap(({ by }) => by ?? []).join('')).toBe('abcabcabc');
});

test('hides go before replies, and replies before low-priority requests', async () => {
  const { clock, sent, send } = open();
  send(60);
  await clock.advance(0);
  const before = sent.length;
  send(2, { priority: 'low' });
  send(2, { priority: 'hide' });
  await clock.advance(3000);
  const order = sent.slice(before).map(({ priority }) => priority);
  expect(order).toEqual(['hide', 'hide', ...Array(60 - before).fill('reply'), 'low', 'low']);
});

test("hides may use 49 of Discord's 50, even if they are one member's", async () => {
  const { clock, sent, send } = open();
  send(100, { priority: 'hide', by: 'ada' });
  await clock.advance(999);
  expect(sent).toHaveLength(49);
});

test('slots that are reserved for later are kept free, however busy the bot is by then', async () => {
  const { clock, budget, sent, send } = open();
  const requests = Array.from({ length: 10 }, (_, by) => budget.request({ priority: 'reply', by: `${by}` }, 3000));
  const grants = await Promise.all(requests.map(({ granted }) => granted));
  send(300);
  await clock.advance(3000);
  for (const { later } of grants) await later.spend(async () => sent.push({ at: clock.monotonic() }));
  await clock.advance(2000);
  expect(mostInASecond(timesOf(sent))).toBeLessThanOrEqual(45);
  expect(sent.length).toBeGreaterThan(150);
});

test('a cancelled request resolves with nothing, and a cancelled slot goes to the next in the queue', async () => {
  const { clock, budget, sent, send } = open(1 / 45);
  const [first, second] = ['a', 'b'].map((by) => budget.request({ priority: 'reply', by }));
  send(1);
  second.cancel();
  expect(await second.granted).toBeUndefined();
  await clock.advance(100);
  expect(sent).toEqual([]);
  (await first.granted).now.cancel();
  await clock.advance(15);
  expect(sent).toHaveLength(1);
});

test('there is a spare slot only while less than a third of the limit is in use', async () => {
  const { clock, budget } = open();
  expect(Array.from({ length: 20 }, () => budget.spare()).filter(Boolean)).toHaveLength(15);
  await clock.advance(1250);
  expect(budget.spare()).toBeDefined();
});
