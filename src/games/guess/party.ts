import { z } from 'zod';
import type { Line, Span } from '../../card.ts';
import { endingLine, IDLE_MS, seededLines, type Ending } from '../endings.ts';
import { ANSWER_BUTTON } from '../game.ts';
import type { Game, Move, Ongoing, Over, Refusal, Step, World } from '../game.ts';
import { middleOf, narrowed, openBar, pickFrom, range, type Range } from '../range.ts';
import { takingTurns } from '../turns.ts';
import { numberIn, spoken } from '../typed/answers.ts';
import { guessLabel, guessOptions, hitLines, missLines, rating, WORDS } from './rules.ts';

const COOLDOWN_MS = 2000;

const PARTY_WORDS = {
  opening: '🎯 I have picked a number. Anyone may guess, once every two seconds, and the first right guess wins.',
  tooSoon: '⏳ One guess every two seconds, so that one did not count.',
};

const state = z.object({ range, open: range, tries: z.int(), secret: z.object({ target: z.int() }) });
type State = z.infer<typeof state>;

function ask(game: State, lines: Line[], world: World, brief?: Span[]): Ongoing<State> {
  const prompt = [openBar(game.range, [game.open]), { bold: WORDS.ask(game.range) }];
  return { state: game, wakeAt: world.now + IDLE_MS, cards: [{ lines, brief, prompt, buttons: [ANSWER_BUTTON] }] };
}

const giveUp = (game: State, ending: Ending): Over => ({
  over: true,
  cards: [{ lines: [endingLine(ending), WORDS.chosen(game.secret.target)] }],
});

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
  const lines = [{ small: [...who, '.'] }, ...missLines(game.range, guess, tooLow)];
  const brief = [tooLow ? '🔼 ' : '🔽 ', ...who, tooLow ? ': too low' : ': too high'];
  const next = ask({ ...game, tries, open: narrowed(game.open, guess, tooLow) }, lines, world, brief);
  return { ...next, entry: { round: 1, used: (entry?.used ?? 0) + 1, lastAt: move.sentAt } };
}

export const guessParty: Game<Range, State> = {
  kind: 'guess-party',
  name: 'Guess party',
  listing: { command: 'guess', mode: 'party', about: 'anyone may guess' },
  audience: 'crowd',
  options: guessOptions,
  state,
  step: takingTurns({ play, ask, giveUp }),
  // The question never changes, so one player's guess does not spoil the button under another's finger.
  question: (game) => ({ id: 0, label: guessLabel(game.range) }),
  autoplay: (game) => String(middleOf(game.open)),

  start(played, world) {
    const game = { range: played, open: played, tries: 0, secret: { target: pickFrom(played, world) } };
    return ask(game, [PARTY_WORDS.opening, ...seededLines(world)], world);
  },
};
