import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { COMMANDS } from '../../../commands/index.ts';
import { modeOption } from '../../../src/features/play/game-command.ts';
import { ongoingCard } from '../../../src/engine/cards/standard-parts.ts';
import { IGNORED } from '../../../src/games/game.ts';
import { guess } from '../../../src/games/guess/solo.ts';
import { GAMES } from '../../../src/features/games.ts';
import { LANGUAGES } from '../../../src/i18n/languages.ts';
import { packOptions, startButton, unpackOptions } from '../../../src/engine/buttons.ts';
import { policyOf } from '../../../src/engine/policy.ts';
import { textOf } from '../../../src/view/localize.ts';
import { playToTheEnd } from './autoplay.ts';
import { expectToFit, plainBody } from './fitting.ts';
import { modalOf, PLAYERS, startMatch, upTo } from './match.ts';

const STOP_REASONS = ['player', 'moderator', 'overdue', 'event', 'unreachable', 'broken', 'unseen'];

const text = fc.oneof(
  fc.integer({ min: -5, max: 320 }).map(String),
  fc.constantFrom(
    'yes',
    'no',
    'higher',
    'lower',
    'hide',
    'truth',
    'lie',
    'nudge',
    '12.5',
    '9'.repeat(30),
    '@everyone **7**',
  ),
  fc.string(),
);
const action = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      text,
      player: fc.constantFrom(...PLAYERS),
      via: fc.constantFrom('chat', 'mention', 'interaction'),
    }),
  },
  { weight: 4, arbitrary: fc.record({ isValid: fc.constant(true), player: fc.constantFrom(...PLAYERS) }) },
  { weight: 3, arbitrary: fc.constant('time passes') },
  fc.record({ kind: fc.constant('resume'), why: fc.constantFrom('restart', 'lost'), awayMs: fc.constantFrom(0, 1e7) }),
  fc.constant({ kind: 'command', name: 'hint' }),
);

function deepFreeze(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
}

function act(game, match, next) {
  deepFreeze(match.position);
  match.now += 700;
  if (next === 'time passes') return match.step.cards.at(-1)?.delivery?.flash ? match.hide() : match.wait();
  if (next.isValid)
    return match.say(game.autoplay(match.state(), next.player) ?? '', { player: next.player, via: 'interaction' });
  return next.kind ? match.send(next) : match.say(next.text, next);
}

describe.each(GAMES.map((game) => [game.kind, game]))('%s', (kind, game) => {
  /** Calls `check` at the start and after each action of many random games, and `atEnd` after each game. */
  const forRandomPlay = (check, atEnd = undefined) => {
    // Random actions seldom get to the end of a long game.
    if (check) playToTheEnd(game, '1', check);
    fc.assert(
      fc.property(fc.nat().map(String), fc.array(action, { maxLength: 60, size: 'max' }), (seed, actions) => {
        const match = startMatch(game, { seed });
        const said = [match.opening];
        check?.(match);
        for (const next of actions) {
          if (match.isOver()) break;
          said.push(act(game, match, next));
          check?.(match);
        }
        atEnd?.(match, { seed, actions, said });
      }),
      { seed: 7, numRuns: 40 },
    );
  };

  test('has a kind of its own', () => expect(GAMES.filter((other) => other.kind === kind)).toHaveLength(1));

  test('its valid moves count, and bring it to an end', () => {
    for (const seed of upTo(20)) playToTheEnd(game, String(seed));
  });

  test('its command is listed, and leads to it alone', () => {
    const { command, mode } = game.listing;
    const definition = COMMANDS.map((one) => one.definition.toJSON()).find(({ name }) => name === command);
    expect(definition, `/${command} in commands/index.ts`).toBeDefined();
    const modes = definition.options.find(({ name }) => name === 'mode')?.choices.map(({ value }) => value);
    if (mode) expect(modes).toContain(mode);
    expect(GAMES.filter(({ listing }) => listing.command === command && listing.mode === mode)).toEqual([game]);
  });

  test.runIf(policyOf(game).playAgain)('Play again brings its options back', () => {
    const options = game.options.parse({});
    expect(game.options.parse(unpackOptions(packOptions(options)))).toEqual(options);
    const buttons = [startButton('Play again', 'private', kind, packOptions(options))];
    expect(plainBody({ lines: [], buttons }).components).toHaveLength(1);
  });

  test('it has the board, the best and the review that its results call for', async () => {
    const { results, step } = playToTheEnd(game);
    const [{ points, measures = {}, outcome, score, detail }] = results;
    expect(points !== undefined, 'points, if and only if it has a board').toBe(game.board !== undefined);
    if (game.board) {
      expect(Number.isInteger(points) && points >= 0 && points <= (game.board.worst ?? Infinity)).toBe(true);
      expect(GAMES.filter(({ board }) => board?.name === game.board.name)).toEqual([game]);
    }
    if (game.best) expect(measures).toHaveProperty([game.best.measure]);
    expect(step.reviewable === true, 'reviewable, if and only if it has a review').toBe(game.review !== undefined);
    if (!game.review) return;
    const card = await game.review({
      player: PLAYERS[0],
      outcome,
      score,
      detail: JSON.parse(JSON.stringify(detail ?? null)),
    });
    for (const { code } of LANGUAGES) expectToFit(card, code);
  });

  test('its state comes back whole from JSON, and always has a deadline', () =>
    forRandomPlay((match) => {
      expect(game.state.parse(JSON.parse(JSON.stringify(match.state())))).toEqual(match.state());
      expect(match.isOver() || Number.isFinite(match.step.wakeAt)).toBe(true);
    }));

  test('saved and loaded at every step, it plays the same', () =>
    forRandomPlay(undefined, (_match, { seed, actions, said }) => {
      const twin = startMatch(game, { seed });
      const again = actions.slice(0, said.length - 1).map((next) => {
        twin.position = JSON.parse(JSON.stringify(twin.position));
        return act(game, twin, next);
      });
      expect([twin.opening, ...again]).toEqual(said);
    }));

  test("every card fits Discord's limits in every language, and repeats nothing that was typed", () => {
    const checked = new Set();
    forRandomPlay((match) => {
      const question = game.question(match.state(), PLAYERS[0]);
      const session = { game, state: match.state(), id: '9'.repeat(32), owner: PLAYERS[0], placement: 'channel' };
      const typing = { hasMessageContent: false, mayPost: true };
      const cards = match.step.cards
        .map((card) => (match.isOver() ? card : ongoingCard(card, { ...session, language: 'pt-BR' }, typing)))
        .flatMap((card) => [card, ...(card.delivery?.flash ? [card.delivery.flash.then] : [])]);
      // Cards that differ only in their digits need not all be checked.
      const shape = JSON.stringify([question, cards]).replace(/\d/g, '0');
      if (checked.has(shape)) return;
      checked.add(shape);
      for (const { code } of LANGUAGES) {
        const { label, detail = '' } = modalOf(question, code);
        const fits = [textOf(game.name, code).length <= 45, label.length <= 45, detail.length <= 100];
        expect(fits, `${label} ${detail}`).toEqual([true, true, true]);
        for (const card of cards) {
          const { content, components } = expectToFit(card, code);
          expect(content).not.toMatch(/@everyone|undefined|NaN|\[object|[{}]/);
          expect(components.flatMap((row) => row.components)).toHaveLength(card.buttons?.length ?? 0);
        }
      }
    });
  });

  test('it has rules in every language, with a state and without', () => {
    for (const { code } of LANGUAGES)
      for (const state of [undefined, startMatch(game).state()])
        expect(expectToFit({ lines: game.rules('en', state) }, code).content.length).toBeGreaterThan(40);
  });

  test('its colour is none of those that say how a game has ended', () =>
    expect(['green', 'red', 'grey']).not.toContain(game.colour));

  test('only its last card has a picture', () =>
    forRandomPlay((match) => expect(!match.isOver() && match.step.cards.some(({ picture }) => picture)).toBe(false)));

  test('every question can be answered by button', () =>
    forRandomPlay((match) => {
      if (match.isOver()) return;
      for (const card of match.step.cards.map((shown) => shown.delivery?.flash?.then ?? shown)) {
        expect(card.prompt === undefined || card.buttons.length > 0).toBe(true);
      }
    }));

  test('its cards name no command, since friends of whoever added the bot have none', () =>
    forRandomPlay((match) => {
      for (const card of match.step.cards.flatMap((shown) => [
        shown,
        ...(shown.delivery?.flash ? [shown.delivery?.flash.then] : []),
      ])) {
        if (!policyOf(game).hasPriority) expect(plainBody(card).content).not.toMatch(/(^|\s)\/[a-z]/);
      }
    }));

  test('no digit stays behind when numbers are hidden', () =>
    forRandomPlay((match) => {
      for (const flash of match.step.cards.flatMap((card) => card.delivery?.flash ?? []))
        for (const { code } of LANGUAGES) expect(plainBody(flash.then, code).content).not.toMatch(/\d/);
    }));

  test("players' ids stay where privacy requests look for them", () =>
    forRandomPlay((match) =>
      expect(JSON.stringify({ ...match.state(), players: 0, secret: 0 })).not.toContain('10000000000000000'),
    ));

  test('chat changes nothing and gets no reply', () =>
    forRandomPlay((match) => {
      if (match.isOver()) return;
      const before = match.position;
      expect(match.say('brb 2 mins')).toBe('');
      expect(match.position).toBe(before);
    }));

  test.each(STOP_REASONS)('a stop (%s) ends it at any point, with a last word and one result a player at most', (why) =>
    forRandomPlay(undefined, (match) => {
      if (!match.isOver()) expect(match.send({ kind: 'stop', why })).not.toBe('');
      expect(match.isOver()).toBe(true);
      const players = match.results.map(({ player }) => player);
      expect(new Set(players).size).toBe(players.length);
      if (game.audience === 'solo') expect(players).toEqual([undefined]);
    }),
  );

  test('left alone, it ends', () =>
    forRandomPlay(undefined, (match) => {
      for (let waits = 0; waits < 15 && !match.isOver(); waits++) act(game, match, 'time passes');
      expect(match.isOver()).toBe(true);
    }));

  test('a restart never ends it or scores anything', () =>
    forRandomPlay(undefined, (match) => {
      if (match.isOver()) return;
      match.send({ kind: 'resume', why: 'restart', awayMs: 1e9 });
      expect([match.isOver(), match.step.results]).toEqual([false, undefined]);
    }));

  test('a seeded game is never ranked', () =>
    forRandomPlay(undefined, (match) => {
      if (!match.isOver()) match.send({ kind: 'stop', why: 'player' });
      expect(match.results.filter(({ points }) => points !== undefined)).toEqual([]);
    }));
});

test('only the daily is untimed, since no other game is read from the store for each move', () =>
  expect(GAMES.filter((game) => policyOf(game).deadline === 'none').map(({ kind }) => kind)).toEqual(['daily']));

test("a command's modes fit their option however many there are", () => {
  const listing = {
    command: 'guess',
    mode: 'wordy',
    modeName: 'wordy',
    about: 'a mode with much to say for itself. '.repeat(3),
  };
  GAMES.push({ ...guess, listing });
  onTestFinished(() => void GAMES.pop());
  expect(modeOption(guess).toJSON().choices.at(-1).value).toBe('wordy');
});

describe('the suite fails a game', () => {
  const onMove = (step) => ({
    ...guess,
    step: (state, input, context) => (input.kind === 'move' ? step(state) : guess.step(state, input, context)),
  });

  test.each([
    ['whose valid moves throw', onMove((state) => state.missing.part), 'Cannot read'],
    ['whose valid moves do not count', onMove(() => IGNORED), 'should count'],
    ['that never ends', onMove((state) => ({ state, wakeAt: 1, cards: [] })), 'should end'],
    ['that only ever times out', { ...guess, autoplay: () => undefined }, 'moves that counted'],
  ])('%s', (_what, game, complaint) => expect(() => playToTheEnd(game)).toThrow(complaint));
});
