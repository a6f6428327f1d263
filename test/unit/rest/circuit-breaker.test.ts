import { describe, expect, test, vi } from 'vitest';
import { createCircuitBreaker } from '../../../src/discord/rest/circuit-breaker.ts';
import { manualClock, recordingMonitor } from './support.ts';

const error = new Error('Refused');
const BANNED = { failed: 'banned', error };
const UNANSWERED = { failed: 'unsure', error };
const limitedFor = (retryMs) => ({ failed: 'limited', retryMs, error });
const OVER = 'Discord is taking requests again: the ban is over';

function open(needs = {}) {
  const [clock, { monitor, logged }] = [manualClock(), recordingMonitor()];
  return { clock, logged, breaker: createCircuitBreaker({ problem: 'Trouble', clock, monitor, ...needs }) };
}

describe('without a probe', () => {
  test('a short wait trips the breaker, which closes again without a line in the log', async () => {
    const { breaker, clock, logged } = open();
    expect([breaker.state(), breaker.hold()]).toEqual(['closed', undefined]);
    breaker.recordRefusal(limitedFor(1000));
    await clock.advance(400);
    expect([breaker.state(), breaker.isInOutage()]).toEqual(['tripped', false]);
    expect(breaker.hold()).toMatchObject({ failed: 'held', retryMs: 650 });
    await clock.advance(600);
    expect([breaker.state(), breaker.hold(), logged]).toEqual(['closed', undefined, []]);
  });

  test('a long wait opens it, and it is half open until nothing has been refused for two seconds', async () => {
    const { breaker, clock, logged } = open();
    const until = new Date(clock.now() + 60_000).toISOString();
    breaker.recordRefusal(limitedFor(60_000));
    await clock.advance(59_999);
    expect([breaker.state(), logged]).toEqual(['open', [`Trouble: holding them back until ${until}`]]);
    await clock.advance(1);
    expect([breaker.state(), breaker.hold(), breaker.isInOutage()]).toEqual(['halfOpen', undefined, true]);
    await clock.advance(2000);
    expect([breaker.state(), breaker.isInOutage(), logged.slice(1)]).toEqual(['closed', false, [OVER]]);
  });

  test('a refusal while half open opens it again, as the same outage', async () => {
    const { breaker, clock, logged } = open();
    breaker.recordRefusal(limitedFor(2000));
    await clock.advance(3900);
    breaker.recordRefusal(limitedFor(500));
    await clock.advance(400);
    expect([breaker.state(), logged.length]).toEqual(['open', 1]);
  });

  test('a later refusal extends the wait', async () => {
    const { breaker, clock } = open();
    breaker.recordRefusal(limitedFor(500));
    await clock.advance(400);
    breaker.recordRefusal(limitedFor(500));
    await clock.advance(499);
    expect(breaker.state()).toBe('tripped');
  });

  test.each([
    ['open', 'nothing', () => {}],
    ['tripped', 'a success', (breaker) => breaker.recordSuccess()],
  ])('the fourth short wait in a row leaves it %s, with %s in between', async (state, _between, between) => {
    const { breaker, clock } = open();
    for (let trip = 1; trip <= 4; trip++) {
      await clock.advance(500);
      between(breaker);
      breaker.recordRefusal(limitedFor(500));
    }
    expect(breaker.state()).toBe(state);
  });
});

describe('with a probe', () => {
  /** The probe fails in these ways, one after the other, and then gets through. */
  function probing(...failures) {
    const [probe, onFalseAlarm] = [vi.fn(async () => failures.shift() ?? {}), vi.fn()];
    return { probe, onFalseAlarm, ...open({ probe, onFalseAlarm }) };
  }

  test.each([
    ['gets through', []],
    ['gets no answer', [UNANSWERED]],
  ])('a refusal is a false alarm if the first probe %s', async (_what, failures) => {
    const { breaker, clock, logged, onFalseAlarm } = probing(...failures);
    breaker.recordRefusal(BANNED);
    expect(breaker.state()).toBe('tripped');
    await clock.advance(0);
    expect([breaker.state(), onFalseAlarm.mock.calls, logged]).toEqual(['closed', [[BANNED]], []]);
  });

  test('a refused probe opens the breaker, and the first that gets through closes it', async () => {
    const { breaker, clock, logged, probe, onFalseAlarm } = probing(BANNED, UNANSWERED, BANNED);
    for (let request = 0; request < 20; request++) breaker.recordRefusal(BANNED);
    await clock.advance(0);
    expect([breaker.state(), probe.mock.calls.length]).toEqual(['open', 1]);
    await clock.advance(700);
    expect([breaker.state(), probe.mock.calls.length, onFalseAlarm.mock.calls]).toEqual(['closed', 4, []]);
    expect(logged).toEqual(['Trouble: holding them back until a probe gets through', OVER]);
  });

  test('no probe is sent during a wait that Discord has named', async () => {
    const { breaker, clock, probe } = probing();
    breaker.recordRefusal({ ...BANNED, retryMs: 3_600_000 });
    await clock.advance(3_599_999);
    expect([breaker.state(), probe.mock.calls.length]).toEqual(['open', 0]);
    await clock.advance(1);
    expect([breaker.state(), probe.mock.calls.length]).toEqual(['closed', 1]);
  });

  test('five unanswered probes in a row end an outage', async () => {
    const { breaker, clock, probe } = probing(BANNED, ...Array(100).fill(UNANSWERED));
    breaker.recordRefusal(BANNED);
    await clock.advance(60_000);
    expect([breaker.state(), probe.mock.calls.length]).toEqual(['closed', 6]);
  });
});
