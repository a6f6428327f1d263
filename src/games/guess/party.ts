import { z } from 'zod';
import type { Card, Span } from '../../card.ts';
import { endingLine, endingOf, IDLE_MS, resumeLine, seededLines } from '../endings.ts';
import { ANSWER_BUTTON, IGNORED } from '../game.ts';
import type { Game, Move, Ongoing, Refusal, Step, World } from '../game.ts';
import { narrowed, openBar, pickFrom, range, type Range } from '../range.ts';
import { numberIn } from '../typed/answers.ts';
import { guessLabel, guessOptions, hitLines, missLines, rating, spoken, WORDS } from './rules.ts';

const COOLDOWN_MS = 2000;

const PARTY_WORDS = {
  opening: '🎯 I have picked a number. Anyone may guess, once every two seconds, and the first right guess wins.',
  tooSoon: '⏳ One guess every two seconds, so that one did not count.',
};

const state = z.object({ range, open: range, tries: z.int(), secret: z.object({ target: z.int() }) });
type State = z.infer<typeof state>;

function ask(game: State, card: Card, world: World): Ongoing<State> {
  const prompt = [openBar(game.range, [game.open]), { bold: WORDS.ask(game.range) }];
  return { state: game, wakeAt: world.now + IDLE_MS, cards: [{ ...card, prompt, buttons: [ANSWER_BUTTON] }] };
}

function play(game: State, move: Move, world: World): Step<State> | Refusal {
  const guess = numberIn(move);
  if (typeof guess !== 'number') return guess;
  const entry = move.entrant?.entry;
  if (entry && move.sentAt - entry.lastAt < COOLDOWN_MS) return { refused: PARTY_WORDS.tooSoon };

  const { player } = move;
  const { target } = game.secret;
  const tries = game.tries + 1;
  if (guess === target) {
    const lines = [['🏆 ', { player }, ' wins!'], ...hitLines(target, tries, rating(tries, game.range))];
    return { over: true, cards: [{ lines }], results: [{ player, outcome: 'won', score: tries }] };
  }

  const tooLow = guess < target;
  const who: Span[] = [{ player }, ` guessed ${spoken(guess)}`];
  const card = {
    lines: [{ small: [...who, '.'] }, ...missLines(game.range, guess, tooLow)],
    brief: [tooLow ? '🔼 ' : '🔽 ', ...who, tooLow ? ': too low' : ': too high'],
  };
  const next = ask({ ...game, tries, open: narrowed(game.open, guess, tooLow) }, card, world);
  return { ...next, entry: { round: 1, used: (entry?.used ?? 0) + 1, lastAt: move.sentAt } };
}

export const guessParty: Game<Range, State> = {
  kind: 'guess-party',
  name: 'Guess party',
  audience: 'party',
  options: guessOptions,
  state,
  // The question never changes, so one player's guess does not spoil the button under another's finger.
  question: (game) => ({ id: 0, label: guessLabel(game.range) }),

  start(played, world) {
    const game = { range: played, open: played, tries: 0, secret: { target: pickFrom(played, world) } };
    return ask(game, { lines: [PARTY_WORDS.opening, ...seededLines(world)] }, world);
  },

  step(game, input, world) {
    switch (input.kind) {
      case 'move':
        return play(game, input, world);
      case 'resume':
        return ask(game, { lines: [resumeLine(input)] }, world);
      case 'wake':
      case 'stop':
        return { over: true, cards: [{ lines: [endingLine(endingOf(input)), WORDS.chosen(game.secret.target)] }] };
      default:
        return IGNORED;
    }
  },
};
