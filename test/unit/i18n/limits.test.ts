// The longest cards that there can be. The contract suite has the ordinary ones of every game, in every language too.
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../../../commands/index.ts';
import { invitation, userInstallLink } from '../../../src/discord/interactions/permissions.ts';
import { installLine, withTitle } from '../../../src/engine/cards/standard-parts.ts';
import { duel } from '../../../src/features/duel/game/duel.ts';
import { LARGEST_MAX } from '../../../src/features/duel/game/state.ts';
import { statusCard } from '../../../src/features/event/game/cards.ts';
import { event } from '../../../src/features/event/game/event.ts';
import { GAMES } from '../../../src/features/games.ts';
import { menuCard, modesCard } from '../../../src/features/help/menu.ts';
import { guessLiar } from '../../../src/games/guess/liar.ts';
import { guess } from '../../../src/games/guess/solo.ts';
import { memoryParty } from '../../../src/games/memory/party.ts';
import { ENGLISH, LANGUAGES } from '../../../src/i18n/languages.ts';
import { localize, textOf } from '../../../src/view/localize.ts';
import { drawPicture } from '../../../src/view/pictures/attachment.ts';
import { withNames } from '../../../src/view/players.ts';
import { t } from '../../../src/view/text.ts';
import { expectToFit as expectToFitIn } from '../games/fitting.ts';
import { modalOf, PLAYERS, startMatch, upTo } from '../games/match.ts';
import { valuesOf } from './messages.ts';

const LONG_NUMBERS = { min: -1_000_000_000, max: -1 };
const ID = '1'.repeat(19);
const idOf = (serial) => String(BigInt(ID) + BigInt(serial));

describe.each(LANGUAGES)('in $code', ({ code }) => {
  const expectToFit = (card) => expectToFitIn(card, code);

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

  test('a long review fits, and so does its alt text', async () => {
    const guesses = upTo(40).map((serial) => -1_000_000_000 + serial);
    const result = {
      player: ID,
      outcome: 'won',
      score: 40,
      detail: { ...LONG_NUMBERS, target: guesses.at(-1), guesses },
    };
    const card = localize(guess.review(result), code);
    expectToFit(card);
    const { description } = await drawPicture({ paint: async () => Buffer.alloc(1) }, card, ID);
    expect(description.length).toBeLessThanOrEqual(1024);
    expect(description).toContain('-999999995');
  });

  test.each(
    [50, 250].flatMap((count) => [
      [count, 0],
      [count, 19],
    ]),
  )('a party of %i fits after round %i, with ten places', (count, played) => {
    const match = startMatch(memoryParty, { rounds: 20 });
    match.hide();
    const answer = Number(memoryParty.autoplay(match.state()));
    const players = Object.fromEntries(
      upTo(count).map((serial) => [idOf(serial), { score: serial <= 3 ? 19 : 9 + (serial % 9), answer }]),
    );
    match.position = { ...match.position, state: { ...match.state(), players, played } };
    match.wait();
    const [card] = match.step.cards;
    const lines = [...card.lines, ...(match.isOver() ? [installLine(userInstallLink(ID))] : [])];
    expectToFit(withNames(withTitle({ ...card, lines }, memoryParty), () => '*'.repeat(32)));
  });

  test('an event fits with every rule, the longest prize and a full tally', () => {
    const options = { ...LONG_NUMBERS, prize: '*'.repeat(200), role: ID, hintEveryMs: 61_000, cooldownMs: 86_399_000 };
    const match = startMatch(event, { ...options, repeat: true, closest: true, higherLower: true, mayReact: true });
    const tally = (count) => [
      upTo(count).flatMap((serial) => [t('tally.winner', { player: { named: idOf(serial) }, wins: 125 }), ' · ']),
      t('tally.soFar', { winners: t('tally.others', { wins: 12_345 }) }),
    ];
    expectToFit(match.step.cards[0]);
    expectToFit(withTitle(statusCard(match.state(), tally(11)), event));
    match.position = { ...match.position, state: { ...match.state(), round: 1234 } };
    match.say(-5, { player: ID, roles: [ID] });
    match.wait();
    match.now = match.state().endsAt;
    match.send({ kind: 'wake' });
    expect(match.isOver()).toBe(true);
    const [card] = match.step.cards;
    const lines = [...card.lines, ...tally(26), t('event.hostPing', { player: { player: ID } })];
    expectToFit(withTitle({ lines }, event));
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
