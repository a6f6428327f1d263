import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { watchTurnedAway } from '../../../src/discord/rest/turned-away.ts';
import { createMonitor } from '../../../src/platform/monitor.ts';

const BLOCKING_PAGE = { failed: 'banned', error: new Error('Status 403') };

const post = (channel) => ({ method: 'POST', route: `/channels/${channel}/messages` });
const edit = (channel) => ({ method: 'PATCH', route: `/channels/${channel}/messages/1` });
const reply = (id) => ({ method: 'POST', route: `/interactions/${id}/token/callback` });
const editReply = (id) => ({ method: 'PATCH', route: `/webhooks/1/token${id}/messages/@original` });

/** Sends each of `requests` that is not held back into a filter that lets the probe through. */
async function filtered(requests) {
  const turnedAway = watchTurnedAway(async () => ({}), Date, createMonitor('silent'));
  let refusals = 0;
  for (const request of requests) {
    if (turnedAway.holds(request)) continue;
    refusals++;
    turnedAway.refused(request, BLOCKING_PAGE);
    await settle();
  }
  return { turnedAway, refusals, isHeld: (request) => turnedAway.holds(request) !== undefined };
}

test.each([
  ["one channel's posts", post],
  ["one channel's edits", edit],
  ["one interaction's reply", reply],
  ["the edits of one interaction's reply", editReply],
])('a filter on %s holds back nothing else', async (_what, request) => {
  const { refusals, isHeld } = await filtered(Array(200).fill(request(1)));
  const others = [post, edit, reply, editReply].flatMap((make) => (make === request ? [make(2)] : [make(1), make(2)]));
  expect([refusals, isHeld(request(1)), others.filter(isHeld)]).toEqual([50, true, []]);
});

test('a request that has got through since its refusal is not held back', async () => {
  const { turnedAway, isHeld } = await filtered([post(2), ...Array(60).fill(post(1))]);
  expect(isHeld(post(2))).toBe(true);
  turnedAway.passed(post(2));
  expect(isHeld(post(2))).toBe(false);
});

test('a filter on every reply holds back new replies too, before they earn a ban, but no post', async () => {
  const { refusals, isHeld } = await filtered(Array.from({ length: 500 }, (_, id) => reply(id)));
  expect([refusals, isHeld(reply(501)), isHeld(post(1))]).toEqual([100, true, false]);
});
