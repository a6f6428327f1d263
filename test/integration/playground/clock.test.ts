import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SnowflakeUtil } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { createPlaygroundClock } from '../../../src/playground/clock.ts';
import { openTime } from '../../../src/playground/time.ts';
import { tempFolder } from '../../harness/process.ts';
import { answer, connect, openScene, webhookOf } from '../sandbox/scene.ts';

const HOUR = 3_600_000;
const idle = () => false;

test('a skip fires each timer at its time, also a new one, and none that is cancelled or later', async () => {
  const clock = createPlaygroundClock(0);
  const fired = [];
  const note = (name) => () => fired.push([name, Math.round(clock.aheadMs() / HOUR)]);
  const later = clock.after(30 * HOUR, note('later'));
  const cancelled = clock.after(4 * HOUR, note('cancelled'));
  clock.after(3 * HOUR, note('third'));
  void clock.sleep(HOUR).then(() => {
    note('first')();
    clock.after(HOUR, note('second'));
    cancelled.cancel();
  });
  await clock.skip(24 * HOUR, idle);
  later.cancel();
  expect(fired).toEqual([
    ['first', 1],
    ['second', 2],
    ['third', 3],
  ]);
  expect(clock.aheadMs()).toBe(24 * HOUR);
});

test('a timer that a skip has brought near fires by itself, and an aborted sleep ends', async () => {
  const clock = createPlaygroundClock(0);
  const abort = new AbortController();
  const sleeps = [clock.sleep(HOUR + 200), clock.sleep(9 * HOUR, abort.signal)];
  await clock.skip(HOUR, idle);
  abort.abort();
  await expect(Promise.all(sleeps)).resolves.toHaveLength(2);
});

test('a skip holds still for work in progress, whose timeout therefore does not fire', async () => {
  const clock = createPlaygroundClock(0);
  const events = [];
  let isBusy = false;
  clock.after(HOUR, async () => {
    const timeout = clock.after(HOUR, () => events.push('timed out'));
    isBusy = true;
    await sleep(100);
    isBusy = false;
    timeout.cancel();
    events.push('done');
  });
  await clock.skip(3 * HOUR, () => isBusy);
  expect(events).toEqual(['done']);
});

test('in a skip, a quick poll fires about once a minute', async () => {
  const clock = createPlaygroundClock(0);
  let polls = 0;
  const poll = clock.every(10_000, () => polls++);
  await clock.skip(HOUR, idle);
  poll.cancel();
  expect(polls).toBe(60);
});

test("the sandbox's ids, edits and tokens go by a time that is ahead", async () => {
  let aheadMs = 0;
  const { sandbox, channel, ada, rest, messages } = await openScene({ aheadMs: () => aheadMs });
  const command = sandbox.command(ada, channel, 'ping');
  await answer(rest, command, 4, { content: 'Pong' });
  const earliest = Date.now() + (aheadMs = HOUR);
  const { id } = (await rest.post(messages, { body: { content: 'Hi' } })) as { id: string };
  await rest.patch(`${messages}/${id}`, { body: { content: 'Hello' } });
  expect(SnowflakeUtil.timestampFrom(id)).toBeGreaterThanOrEqual(earliest);
  expect(sandbox.messages(channel).at(-1).editedAt).toBeGreaterThanOrEqual(earliest);
  const followUp = rest.post(webhookOf(sandbox, command), { auth: false, body: { content: 'Late' } });
  await expect(followUp).rejects.toMatchObject({ code: 50027 });
});

test('rate limits are lifted only for the work that asks for it', async () => {
  const { sandbox, messages } = await openScene({ rateLimits: { channel: { limit: 1, windowMs: 60_000 } } });
  const headers = { authorization: `Bot ${sandbox.token}`, 'content-type': 'application/json' };
  const statuses = [];
  async function postTwice() {
    for (const content of ['One', 'Two']) {
      const request = { method: 'POST', headers, body: JSON.stringify({ content }) };
      statuses.push((await fetch(`${sandbox.apiUrl}/v10${messages}`, request)).status);
    }
  }
  await sandbox.withoutRateLimits(postTwice);
  await postTwice();
  expect(statuses).toEqual([200, 200, 200, 429]);
});

test('the time needs the bot to move, is saved beside the database, and goes with it', async () => {
  const folder = tempFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [database, saved] = [join(folder, 'playground.db'), join(folder, 'playground.db.clock.json')];
  const { sandbox } = await openScene();
  const time = await openTime(database);
  writeFileSync(database, '');
  await expect(time.skip(sandbox, HOUR)).rejects.toThrow('once the bot is online');
  await connect(sandbox);
  await time.skip(sandbox, HOUR);
  expect((await openTime(database)).clock.aheadMs()).toBe(HOUR);

  writeFileSync(saved, '{"aheadMs":-1}');
  await expect(openTime(database)).rejects.toThrow('cannot be read');
  rmSync(database);
  expect([(await openTime(database)).clock.aheadMs(), existsSync(saved)]).toEqual([0, false]);
});
