import { expect, test } from 'vitest';
import { createDelivery } from '../../../src/discord/outbox/delivery.ts';
import { card, flashCard } from './support.ts';

function run(outgoing, kinds, earlyEnd?) {
  const events = [];
  const delivery = createDelivery(outgoing, {}, (_, { kind }) => events.push(kind));
  delivery.earlyEnd = earlyEnd;
  const states = kinds.map((kind) => {
    delivery.advance({ kind, at: 0 });
    return delivery.state.name;
  });
  return { states: states.join(' '), events: events.join(' ') };
}

const [PLAIN, FLASH, RECOVERED] = [{ card: card('a') }, { card: flashCard() }, { card: card('a'), recovered: {} }];

test.each([
  ['a plain card', PLAIN, 'tried sent', 'sending done', 'sent'],
  ['a reaction', PLAIN, 'sent', 'done', 'sent'],
  ['a refused try', PLAIN, 'tried stalled notSent', 'sending sending queued', 'stalled'],
  ['a repeated try', PLAIN, 'tried maybeSent tried sent', 'sending unconfirmed unconfirmed done', 'sent'],
  ['a search that finds nothing', PLAIN, 'tried maybeSent notSent', 'sending unconfirmed queued', ''],
  ['a deleted message', PLAIN, 'tried maybeSent lost', 'sending unconfirmed done', 'lost'],
  ['a card that is given up', PLAIN, 'tried failed', 'sending done', 'failed'],
  ['a duplicate start', PLAIN, 'tried unacknowledged', 'sending done', 'unacknowledged'],
  ['a dropped card, which stays done', PLAIN, 'withdrawn tried sent', 'done done done', 'withdrawn'],
  ['a flash', FLASH, 'tried sent hiding hidden', 'sending flashing hiding done', 'sent hiding hidden'],
  ['a deleted flash', FLASH, 'tried sent hiding lost', 'sending flashing hiding done', 'sent hiding lost'],
  ['a recovered card that is not showing', RECOVERED, 'stalled notSent', 'recovered queued', 'stalled'],
  ['a recovered card that is showing', RECOVERED, 'withdrawn', 'done', 'withdrawn'],
])('the states and events of %s', (_, outgoing, changes, states, events) => {
  expect(run(outgoing, changes.split(' '))).toEqual({ states, events });
});

test.each(['notSent', 'hidden', 'lost'])('a withdrawn flash that is %s is reported as withdrawn', (kind) => {
  expect(run(FLASH, ['tried', kind], { isWithdrawn: true })).toEqual({ states: 'sending done', events: 'withdrawn' });
});

test('a withdrawn flash that cannot be hidden is reported as failed', () => {
  expect(run(FLASH, ['tried', 'failed'], { isWithdrawn: true }).events).toBe('failed');
});

test('an unconfirmed delivery keeps the time of its first unanswered try', () => {
  const delivery = createDelivery(PLAIN, {}, () => undefined);
  for (const at of [5, 9]) for (const kind of ['tried', 'maybeSent']) delivery.advance({ kind, at });
  expect(delivery.state).toEqual({ name: 'unconfirmed', since: 5 });
});
