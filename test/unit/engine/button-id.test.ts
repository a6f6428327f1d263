import { expect, test } from 'vitest';
import { decodeButtonId, encodeButtonId, fitsButtonId, lastArgument } from '../../../src/discord/render/button-id.ts';
import { actionFor, questionRefIn } from '../../../src/engine/buttons.ts';

const REF = { sessionId: '1284000000000000000', question: 3 };

// A running event, or a duel in a group DM, has only the card that an earlier version sent.
test("a button's id is its name, its game, its question and its text, joined by colons", () =>
  expect(encodeButtonId(actionFor('say', REF, 'yes'))).toBe('say:1284000000000000000:3:yes'));

test.for(['yes', '', '12:30', ':'])('the text "%s" comes back as it went in', (text) => {
  const { name, args } = decodeButtonId(encodeButtonId(actionFor('say', REF, text)));
  expect([name, questionRefIn(args), lastArgument(args, 2)]).toEqual(['say', REF, text]);
});

test('an id has room for 100 characters', () =>
  expect([97, 98].map((length) => fitsButtonId(['ab', 'c'.repeat(length)]))).toEqual([true, false]));
