import { describe, expect, test } from 'vitest';
import { gameOfKind } from '../../../src/features/games.ts';
import { GIVE_UP_AFTER_MS } from '../../../src/engine/policy.ts';
import { INITIAL_STATUS, dueAt, nextStatus } from '../../../src/engine/match/status.ts';

// Each game was saved at 1000 with a deadline of 5000. Every event comes at 1300, so a fresh wait ends at 5300.
const known = (kind, placement = 'channel') => ({
  game: gameOfKind(kind),
  placement,
  savedAt: 1000,
  wakeAt: 5000,
});
const GAMES = {
  casual: known('memory'),
  byToken: known('memory', 'private'),
  event: known('event'),
  daily: known('daily', 'ownPrivateCard'),
};

const then = { lines: [], buttons: [], delivery: {} };
const CARDS = {
  question: { card: then },
  second: { card: then },
  opening: { card: then, from: { revision: 1 } },
  verdict: { card: { lines: [], delivery: {} } },
  flash: { card: { lines: [], delivery: { flash: { ms: 3000, then } } } },
  relaxed: { card: { lines: [], delivery: { flash: { then } } } },
};

/** An event is written as "sent question". Each card's message has the card's name for an id. */
function eventOf(words) {
  const [kind, id, flag] = words.split(' ');
  if (kind === 'deleted') return { kind, messageIds: [id] };
  return { kind, messageId: id, at: 1300, outgoing: { id, ...CARDS[id] }, channelGone: flag === 'gone' };
}

function after(session, story) {
  let transition = { status: INITIAL_STATUS };
  for (const words of story.split(', '))
    transition = nextStatus(Object.freeze(transition.status), eventOf(words), session, 1300);
  const { status, input } = transition;
  return { status, summary: [status.question, dueAt(status, session), input && (input.why ?? input.kind)] };
}

const ASKED = 'posted question, sent question';
const HIDING = 'posted flash, sent flash, hiding flash';
const NO_ROUTE = 'posted question, failed question';
const NEVER = undefined;
const NOW = 0;

// The events, then where the question is, when the game is due, and what the game is told at once.
const TABLES = {
  casual: [
    ['posted question', 'sending', NEVER],
    [ASKED, 'shown', 5300],
    ['posted question, stalled question', 'stalled', NEVER],
    ['posted question, stalled question, posted second', 'stalled', NEVER],
    ['posted question, stalled question, sent question', 'shown', 5300],
    ['posted verdict, posted question, sent verdict', 'sending', NEVER],
    ['posted question, posted second, withdrawn question, sent second', 'shown', 5300],
    ['posted question, failed question', 'shown', NOW, 'unreachable'],

    ['posted flash, sent flash', 'sending', NEVER],
    [HIDING, 'hiding', NEVER],
    [`${HIDING}, hidden flash`, 'shown', 5300, 'shown'],
    [`${HIDING}, lost flash`, 'shown', NOW, 'lost'],
    [`${HIDING}, failed flash`, 'shown', NOW, 'unreachable'],
    [`${HIDING}, posted verdict`, 'hiding', NEVER],
    [`${HIDING}, posted verdict, withdrawn flash`, 'sending', NEVER],
    ['posted relaxed, sent relaxed', 'shown', 5300],
    ['posted relaxed, sent relaxed, hiding relaxed', 'hiding', 5300],
    ['posted relaxed, sent relaxed, hiding relaxed, hidden relaxed', 'shown', 5300, 'shown'],

    [`${ASKED}, deleted question`, 'shown', NOW, 'lost'],
    [`${ASKED}, deleted chat`, 'shown', 5300],
    [`${ASKED}, posted verdict, sent verdict, deleted verdict`, 'shown', NOW, 'lost'],
    [`${ASKED}, posted verdict, sent verdict, deleted question`, 'shown', 5300],
    ['posted question, deleted question', 'sending', NEVER],
    ['posted question, deleted question, sent question', 'shown', NOW, 'lost'],
    [`${ASKED}, posted second, deleted question, sent second`, 'shown', 5300],
    [`${HIDING}, deleted flash, hidden flash`, 'shown', NOW, 'shown'],
    [`${ASKED}${', deleted question'.repeat(5)}`, 'shown', NOW, 'lost'],
    [`${ASKED}${', deleted question'.repeat(6)}`, 'shown', NOW, 'unreachable'],
    [`${ASKED}${', deleted question'.repeat(5)}, moved, deleted question`, 'shown', NOW, 'lost'],
    [`${ASKED}, posted second, failed second, deleted question`, 'shown', NOW],
    ['interrupted', 'shown', 5300],
  ],
  byToken: [
    [ASKED, 'shown', 5300],
    [NO_ROUTE, 'noRoute', 1300 + GIVE_UP_AFTER_MS],
    [`${HIDING}, failed flash`, 'noRoute', 1300 + GIVE_UP_AFTER_MS],
    [`${NO_ROUTE}, posted second`, 'stalled', NEVER],
    [`${NO_ROUTE}, posted second, sent second`, 'shown', 5300],
  ],
  event: [
    ['posted question', 'sending', 5000],
    [ASKED, 'shown', 5000],
    ['interrupted', 'shown', 5000],
    [`${ASKED}, deleted question`, 'shown', 5000],
    ['posted question, failed question', 'shown', 5000],
    ['posted question, failed question gone', 'shown', NOW, 'unreachable'],
    ['posted opening, failed opening', 'shown', NOW, 'unreachable'],
  ],
  daily: [
    [ASKED, 'shown', NEVER],
    [NO_ROUTE, 'noRoute', NEVER],
  ],
};

describe.each(Object.keys(TABLES))('%s', (name) => {
  test.for(TABLES[name])('%s', ([story, question, due, input]) => {
    expect(after(GAMES[name], story).summary).toEqual([question, due, input]);
  });
});

test('added time stays with a step that keeps the deadline, and goes with one that sets another', () => {
  const { status } = after(GAMES.casual, 'interrupted');
  expect(dueAt(status, { ...GAMES.casual, savedAt: 1200 })).toBe(5300);
  expect(dueAt(status, { ...GAMES.casual, wakeAt: 9000 })).toBe(9000);
});

test.for([
  [{ kind: 'sent' }, 'pinged'],
  [{ kind: 'sent', isEdit: true }, 'unpinged'],
  [{ kind: 'failed' }, 'unpinged'],
  [{ kind: 'lost' }, 'unpinged'],
  [{ kind: 'stalled' }, undefined],
])('a duel is told of a card with a ping that is %j as %s', ([delivery, input]) => {
  const outgoing = { id: 'nudge', card: { lines: [], delivery: { pings: ['ada'] } } };
  expect(nextStatus(INITIAL_STATUS, { ...delivery, outgoing }, known('duel'), 1300).input?.kind).toBe(input);
});
