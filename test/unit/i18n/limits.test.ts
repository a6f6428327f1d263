// The longest cards that there can be. The contract suite has the ordinary ones of every game, in every language too.
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../../../commands/index.ts';
import { invitation, userInstallLink } from '../../../src/discord/interactions/permissions.ts';
import { render, withMostThatFit } from '../../../src/discord/render/render.ts';
import { installLine } from '../../../src/engine/cards/standard-parts.ts';
import { duel } from '../../../src/features/duel/game/duel.ts';
import { LARGEST_MAX } from '../../../src/features/duel/game/state.ts';
import { statusCard } from '../../../src/features/event/game/cards.ts';
import { event } from '../../../src/features/event/game/event.ts';
import { GAMES } from '../../../src/features/games.ts';
import { menuCard, modesCard } from '../../../src/features/help/menu.ts';
import { MOVES_REVIEWED } from '../../../src/features/play/review.ts';
import { guessLiar } from '../../../src/games/guess/liar.ts';
import { guess } from '../../../src/games/guess/solo.ts';
import { memoryParty } from '../../../src/games/memory/party.ts';
import { ENGLISH, LANGUAGES } from '../../../src/i18n/languages.ts';
import { messageSchema } from '../../../src/sandbox/routes/message-schema.ts';
import { localize, textOf } from '../../../src/view/localize.ts';
import { withNames } from '../../../src/view/players.ts';
import { t } from '../../../src/view/text.ts';
import { modalOf, PLAYERS, startMatch, upTo } from '../games/match.ts';
import { valuesOf } from './messages.ts';

const LONG_NUMBERS = { min: -1_000_000_000, max: -1 };
const ID = '1'.repeat(19);
const idOf = (serial) => String(BigInt(ID) + BigInt(serial));

describe.each(LANGUAGES)('in $code', ({ code }) => {
  function expectToFit(card) {
    const body = render(localize(card, code));
    const { error } = messageSchema.safeParse(body);
    if (error) expect.fail(`${body.content.length} characters: ${error.message}`);
  }

  function expectModalToFit(question) {
    const { label, detail = '' } = modalOf(question, code);
    expect(label.length, label).toBeLessThanOrEqual(45);
    expect(detail.length, detail).toBeLessThanOrEqual(100);
  }

  test('every sentence can be said, and every label fits', () => {
    const longestName = GAMES.map(({ name }) => textOf(name, code)).sort((a, b) => b.length - a.length)[0];
    for (const [key, message] of Object.entries(ENGLISH.sentences)) {
      for (const count of [0, 1, 2, 5]) {
        const values = Object.fromEntries(valuesOf(message).map((name) => [name, count]));
        const line = t(key, /^(button|thread)\./.test(key) ? { ...values, game: longestName } : values);
        expectToFit({ lines: [line], buttons: key.startsWith('button.') ? [{ label: line, action: ['a'] }] : [] });
      }
    }
  });

  test('the answer modal fits with the longest numbers', () => {
    for (const game of [guess, guessLiar]) {
      const match = startMatch(game, { ...LONG_NUMBERS, seed: '3' });
      for (const miss of upTo(45)) {
        match.say(miss % 9 === 0 ? '9'.repeat(30) : -1_000_000_000 + ((miss * 377_777_777) % 999_999_999));
        expectModalToFit(game.question(match.state()));
        expectToFit(match.step.cards[0]);
      }
    }
    const challenge = startMatch(duel, { max: LARGEST_MAX });
    expectModalToFit(duel.question(challenge.state(), PLAYERS[0]));
  });

  test('a review keeps its verdict, and as many guesses as fit', () => {
    const guesses = upTo(40).map((serial) => -1_000_000_000 + serial);
    const result = {
      player: ID,
      outcome: 'won',
      score: 40,
      detail: { ...LONG_NUMBERS, target: guesses.at(-1), guesses },
    };
    const card = withMostThatFit(MOVES_REVIEWED, code, (most) => guess.review(result, most));
    expectToFit(card);
    expect(render(card).content).toMatch(/^15\. /m);
    expect(render(card).content).toContain(textOf(t('review.key'), code));
  });

  test.each([50, 250])('the last card of a party of %i fits, with ten places', (count) => {
    const match = startMatch(memoryParty, { rounds: 20 });
    match.hide();
    const players = Object.fromEntries(
      upTo(count).map((serial) => [idOf(serial), { score: 10 + (serial % 10), answer: 0 }]),
    );
    match.position = { ...match.position, state: { ...match.state(), players } };
    match.send({ kind: 'stop', why: 'broken' });
    const [card] = match.step.cards;
    expectToFit(withNames({ ...card, lines: [...card.lines, installLine(userInstallLink(ID))] }, () => '*'.repeat(32)));
  });

  test('an event fits with every rule, the longest prize and a full tally', () => {
    const options = { ...LONG_NUMBERS, prize: '*'.repeat(200), role: ID, hintEveryMs: 61_000, cooldownMs: 86_399_000 };
    const match = startMatch(event, { ...options, repeat: true, closest: true, higherLower: true, mayReact: true });
    const tally = (count) => [
      upTo(count).flatMap((serial) => [t('tally.winner', { player: { named: idOf(serial) }, wins: 125 }), ' · ']),
      t('tally.soFar', { winners: t('tally.others', { wins: 12_345 }) }),
    ];
    expectToFit(match.step.cards[0]);
    expectToFit(statusCard(match.state(), tally(11)));
    match.position = { ...match.position, state: { ...match.state(), round: 1234 } };
    match.say(-5, { player: ID, roles: [ID] });
    match.wait();
    match.now = match.state().endsAt;
    match.send({ kind: 'wake' });
    expect(match.isOver()).toBe(true);
    const [card] = match.step.cards;
    expectToFit({ lines: [...card.lines, ...tally(26), t('event.hostPing', { player: { player: ID } })] });
  });

  test('the menu fits', () => {
    const around = { hasMessageContent: true, mayPlayHere: true, invitation: invitation({ applicationId: ID }) };
    for (const card of [menuCard(around), menuCard({ ...around, isUserInstall: true }), modesCard(around)])
      expectToFit(card);
  });
});

test('every description of a command is translated, and no name is', () => {
  const partsOf = (part) => [part, ...(part.options ?? []).flatMap(partsOf)];
  const locales = LANGUAGES.filter((language) => language !== ENGLISH).flatMap((language) => language.locales);
  for (const part of COMMANDS.flatMap(({ definition }) => partsOf(definition.toJSON()))) {
    expect(Object.keys(part.description_localizations), part.name).toEqual(locales);
    for (const locale of ['es-419', 'es-ES', 'pt-BR', 'fr', 'de', 'ru'])
      expect(part.description_localizations[locale], `${part.name} in ${locale}`).not.toBe(part.description);
    expect(part.name_localizations, part.name).toBeUndefined();
  }
});
