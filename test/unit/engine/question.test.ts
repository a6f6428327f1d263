import { describe, expect, test } from 'vitest';
import { gameOfKind } from '../../../src/features/games.ts';
import { GIVE_UP_AFTER_MS } from '../../../src/engine/policy.ts';
import { AT_REST, dueAt, hear } from '../../../src/engine/question.ts';

// Each game was saved at 1000 with a deadline of 5000. All news comes at 1300, so a fresh wait ends at 5300.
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
  numbers: { card: { lines: [], delivery: { flash: { ms: 3000, then } } } },
  relaxed: { card: { lines: [], delivery: { flash: { then } } } },
};

/** News is written as "sent question". Each card's message has the card's name for an id. */
function newsOf(words) {
  const [kind, id, flag] = words.split(' ');
  if (kind === 'deleted') return { kind, messageIds: [id] };
  return { kind, messageId: id, at: 1300, outgoing: { id, ...CARDS[id] }, channelGone: flag === 'gone' };
}

function after(session, story) {
  let heard = { progress: AT_REST };
  for (const words of story.split(', ')) heard = hear(Object.freeze(heard.progress), newsOf(words), session, 1300);
  const { progress, input } = heard;
  return { progress, summary: [progress.question, dueAt(progress, session), input && (input.why ?? input.kind)] };
}

const ASKED = 'posted question, sent question';
const HIDING = 'posted numbers, sent numbers, hiding numbers';
const CUT_OFF = 'posted question, failed question';
const NEVER = undefined;
const NOW = 0;

// The news, then where the question is, when the game is due, and what the game is told at once.
const TABLES = {
  casual: [
    ['posted question', 'sending', NEVER],
    [ASKED, 'up', 5300],
    ['posted question, stalled question', 'stalled', NEVER],
    ['posted question, stalled question, posted second', 'stalled', NEVER],
    ['posted question, stalled question, sent question', 'up', 5300],
    ['posted verdict, posted question, sent verdict', 'sending', NEVER],
    ['posted question, posted second, withdrawn question, sent second', 'up', 5300],
    ['posted question, failed question', 'up', NOW, 'unreachable'],

    ['posted numbers, sent numbers', 'sending', NEVER],
    [HIDING, 'hiding', NEVER],
    [`${HIDING}, hidden numbers`, 'up', 5300, 'shown'],
    [`${HIDING}, lost numbers`, 'up', NOW, 'lost'],
    [`${HIDING}, failed numbers`, 'up', NOW, 'unreachable'],
    [`${HIDING}, posted verdict`, 'hiding', NEVER],
    [`${HIDING}, posted verdict, withdrawn numbers`, 'sending', NEVER],
    ['posted relaxed, sent relaxed', 'up', 5300],
    ['posted relaxed, sent relaxed, hiding relaxed', 'hiding', 5300],
    ['posted relaxed, sent relaxed, hiding relaxed, hidden relaxed', 'up', 5300, 'shown'],

    [`${ASKED}, deleted question`, 'up', NOW, 'lost'],
    [`${ASKED}, deleted chat`, 'up', 5300],
    [`${ASKED}, posted verdict, sent verdict, deleted verdict`, 'up', NOW, 'lost'],
    [`${ASKED}, posted verdict, sent verdict, deleted question`, 'up', 5300],
    ['posted question, deleted question', 'sending', NEVER],
    ['posted question, deleted question, sent question', 'up', NOW, 'lost'],
    [`${ASKED}, posted second, deleted question, sent second`, 'up', 5300],
    [`${HIDING}, deleted numbers, hidden numbers`, 'up', NOW, 'shown'],
    [`${ASKED}${', deleted question'.repeat(5)}`, 'up', NOW, 'lost'],
    [`${ASKED}${', deleted question'.repeat(6)}`, 'up', NOW, 'unreachable'],
    [`${ASKED}${', deleted question'.repeat(5)}, moved, deleted question`, 'up', NOW, 'lost'],
    [`${ASKED}, posted second, failed second, deleted question`, 'up', NOW],
    ['delayed', 'up', 5300],
  ],
  byToken: [
    [ASKED, 'up', 5300],
    [CUT_OFF, 'cutOff', 1300 + GIVE_UP_AFTER_MS],
    [`${HIDING}, failed numbers`, 'cutOff', 1300 + GIVE_UP_AFTER_MS],
    [`${CUT_OFF}, posted second`, 'stalled', NEVER],
    [`${CUT_OFF}, posted second, sent second`, 'up', 5300],
  ],
  event: [
    ['posted question', 'sending', 5000],
    [ASKED, 'up', 5000],
    ['delayed', 'up', 5000],
    [`${ASKED}, deleted question`, 'up', 5000],
    ['posted question, failed question', 'up', 5000],
    ['posted question, failed question gone', 'up', NOW, 'unreachable'],
    ['posted opening, failed opening', 'up', NOW, 'unreachable'],
  ],
  daily: [
    [ASKED, 'up', NEVER],
    [CUT_OFF, 'cutOff', NEVER],
  ],
};

describe.each(Object.keys(TABLES))('%s', (name) => {
  test.for(TABLES[name])('%s', ([story, question, due, input]) => {
    expect(after(GAMES[name], story).summary).toEqual([question, due, input]);
  });
});

test('added time stays with a step that keeps the deadline, and goes with one that sets another', () => {
  const { progress } = after(GAMES.casual, 'delayed');
  expect(dueAt(progress, { ...GAMES.casual, savedAt: 1200 })).toBe(5300);
  expect(dueAt(progress, { ...GAMES.casual, wakeAt: 9000 })).toBe(9000);
});

test.for([
  [{ kind: 'sent' }, 'pinged'],
  [{ kind: 'sent', isEdit: true }, 'unpinged'],
  [{ kind: 'failed' }, 'unpinged'],
  [{ kind: 'lost' }, 'unpinged'],
  [{ kind: 'stalled' }, undefined],
])('a duel hears of a card with a ping that is %j as %s', ([delivery, input]) => {
  const outgoing = { id: 'nudge', card: { lines: [], delivery: { pings: ['ada'] } } };
  expect(hear(AT_REST, { ...delivery, outgoing }, known('duel'), 1300).input?.kind).toBe(input);
});
