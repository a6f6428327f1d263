import { expect, test } from 'vitest';
import { guardAgainstCloudflare } from '../../../src/discord/rest/cloudflare.ts';
import { manualClock, recordingMonitor } from './support.ts';

const BLOCKING_PAGE = { failed: 'banned', error: new Error('Status 403') };

const post = (channel) => ({ method: 'POST', route: `/channels/${channel}/messages` });
const edit = (channel) => ({ method: 'PATCH', route: `/channels/${channel}/messages/1` });
const reply = (id) => ({ method: 'POST', route: `/interactions/${id}/token/callback` });
const editReply = (id) => ({ method: 'PATCH', route: `/webhooks/1/token${id}/messages/@original` });

/** Tries each of `requests` against something that refuses them all, and answers the probe with `probed`. */
async function refusing(requests, probed = {}) {
  const [clock, { monitor, logged }] = [manualClock(), recordingMonitor()];
  const guard = guardAgainstCloudflare(async () => probed, clock, monitor);
  let refusals = 0;
  for (const request of requests) {
    await guard.transformer(request, async () => (refusals++, BLOCKING_PAGE));
    await clock.advance(0);
  }
  const isHeld = async (request) =>
    (await guard.transformer(request, async () => ({ failed: 'unsure' }))).failed === 'held';
  return { guard, clock, logged, refusals, isHeld };
}

test('a ban holds back every request after the first refusal', async () => {
  const { guard, refusals, isHeld } = await refusing(Array(10).fill(post(1)), BLOCKING_PAGE);
  expect([refusals, await isHeld(reply(2)), guard.isInOutage()]).toEqual([1, true, true]);
});

test('a refused upload is not taken for a ban', async () => {
  const { isHeld } = await refusing([{ ...post(1), files: [{}] }], BLOCKING_PAGE);
  expect(await isHeld(post(1))).toBe(false);
});

test('refusals whose probe gets through are logged once, and hold nothing back', async () => {
  const { guard, logged, isHeld } = await refusing([post(1), edit(1), reply(1)]);
  expect(logged).toEqual(['A request was turned away before Discord']);
  expect([await isHeld(post(1)), guard.isInOutage()]).toEqual([false, false]);
});

test.each([
  ["one channel's posts", post],
  ["one channel's edits", edit],
  ["one interaction's reply", reply],
  ["the edits of one interaction's reply", editReply],
])('a filter on %s holds back nothing else', async (_what, request) => {
  const { refusals, isHeld } = await refusing(Array(200).fill(request(1)));
  const others = [post, edit, reply, editReply].flatMap((make) => (make === request ? [make(2)] : [make(1), make(2)]));
  expect([refusals, await isHeld(request(1))]).toEqual([50, true]);
  expect(await Promise.all(others.map(isHeld))).not.toContain(true);
});

test('a filtered route is tried again once its refusals are ten seconds old', async () => {
  const { clock, isHeld } = await refusing(Array(60).fill(post(1)));
  await clock.advance(9900);
  expect(await isHeld(post(1))).toBe(true);
  await clock.advance(200);
  expect(await isHeld(post(1))).toBe(false);
});

test('a route that has got through since its refusal is not held back', async () => {
  const { guard, clock, isHeld } = await refusing([post(2), post(3)]);
  await guard.transformer(post(2), async () => ({}));
  for (let count = 0; count < 60; count++) await guard.transformer(post(1), async () => BLOCKING_PAGE);
  await clock.advance(0);
  expect([await isHeld(post(2)), await isHeld(post(3))]).toEqual([false, true]);
});

test('a filter on every reply holds back new replies too, before they earn a ban, but no post', async () => {
  const { refusals, isHeld } = await refusing(Array.from({ length: 500 }, (_, id) => reply(id)));
  expect([refusals, await isHeld(reply(501)), await isHeld(post(1))]).toEqual([100, true, false]);
});
