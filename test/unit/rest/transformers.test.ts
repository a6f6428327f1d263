import { expect, test, vi } from 'vitest';
import { createCircuitBreaker } from '../../../src/discord/rest/circuit-breaker.ts';
import { detectRejectedToken, limitInFlight, obeyGlobalLimit, stack } from '../../../src/discord/rest/transformers.ts';
import { manualClock, recordingMonitor } from './support.ts';

const REQUEST = { method: 'GET', route: '/applications/@me' };
const UNAUTHORISED = { failed: 'unauthorised', error: new Error('401: Unauthorized') };

test('the first transformer of a stack is the outermost', async () => {
  const wrapping = (name) => async (_request, next) => `${name}(${await next()})`;
  expect(await stack(...['a', 'b', 'c'].map(wrapping))(REQUEST, async () => 'sent')).toBe('a(b(c(sent)))');
});

test('sixty requests are in flight at once, and thirty more every 300 ms while those hang', async () => {
  const clock = manualClock();
  const [limit, inFlight] = [limitInFlight(clock).transformer, []];
  for (let count = 0; count < 200; count++) void limit(REQUEST, () => new Promise((answer) => inFlight.push(answer)));
  await clock.advance(0);
  expect(inFlight).toHaveLength(60);
  inFlight[0]({});
  await clock.advance(299);
  expect(inFlight).toHaveLength(61);
  await clock.advance(301);
  expect(inFlight).toHaveLength(121);
});

test('a queued hide goes first, then first responses, and the oldest wait is known', async () => {
  const clock = manualClock();
  const { transformer, waitedMs } = limitInFlight(clock);
  const [answers, sent] = [[], []];
  for (let count = 0; count < 60; count++) void transformer(REQUEST, () => new Promise((done) => answers.push(done)));
  for (const urgency of [undefined, 'response', 'hide', 'response'])
    void transformer({ ...REQUEST, urgency }, async () => sent.push(urgency));
  await clock.advance(200);
  expect([sent, waitedMs()]).toEqual([[], 200]);
  answers[0]({});
  await clock.advance(0);
  expect([sent, waitedMs()]).toEqual([['hide', 'response', 'response', undefined], 0]);
});

test.each([
  ['global', 'held'],
  ['user', undefined],
  ['shared', undefined],
])('after a 429 with the scope %s, the next request fails as %s', async (scope, failed) => {
  const { monitor } = recordingMonitor();
  const obey = obeyGlobalLimit(createCircuitBreaker({ problem: '', clock: manualClock(), monitor }));
  await obey(REQUEST, async () => ({ failed: 'limited', scope, retryMs: 500, error: new Error() }));
  expect((await obey(REQUEST, async () => ({}))).failed).toBe(failed);
});

test.each([
  [2, 0],
  [100, 1],
])('after a 401 and %i more from the probe, the token is reported %i times', async (refusals, reports) => {
  const [clock, onRejected] = [manualClock(), vi.fn()];
  const detect = detectRejectedToken(async () => (refusals-- > 0 ? UNAUTHORISED : {}), onRejected, clock);
  for (let count = 0; count < 3; count++) await detect(REQUEST, async () => UNAUTHORISED);
  await clock.advance(2000);
  expect(onRejected).toHaveBeenCalledTimes(reports);
});
