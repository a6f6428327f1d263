// /guess mode:party. Anyone in the channel may guess, and the first right guess wins.
import * as z from 'zod';
import { ephemeralCard } from '../../view/card.ts';
import { DIVIDER, t, type Line, type Span } from '../../view/text.ts';
import { numberIn, guessText } from '../answers.ts';
import { endingLine, IDLE_MS, seededLines, type Ending } from '../endings.ts';
import { FOUND, isAhead, leader, asLeader } from '../first.ts';
import {
  ANSWER_BUTTON,
  IGNORED,
  type Game,
  type GameContext,
  type Move,
  type Ongoing,
  type Over,
  type Rejection,
  type Step,
} from '../game.ts';
import { contains, middleOf, narrowed, pickFrom, range, type Range } from '../range.ts';
import { takingTurns } from '../turns.ts';
import { possibleLines } from './possible.ts';
import {
  ARROW_KEY,
  askLine,
  chosenLine,
  GUESS_LOOK,
  guessOptions,
  guessQuestion,
  isUsual,
  missed,
  missesLines,
  missLines,
  outOfRange,
  side,
} from './rules.ts';

/** The least time between two guesses of one player. */
const COOLDOWN_MS = 2000;
const MISSES_KEPT = 8;
/** A win counts for the leaderboard once this many players have guessed, so `players` need hold no more. */
const PLAYERS_FOR_A_WIN = 2;

/** The leader, with how many guesses they made and how they gave the right one. */
const winner = leader.extend({ guesses: z.int(), hasTyped: z.boolean(), isPress: z.boolean().optional() });

const state = z.object({
  range,
  /** The numbers that are still possible. */
  open: range,
  tries: z.int(),
  misses: z.array(missed),
  players: z.record(z.string(), z.literal(true)),
  secret: z.object({ target: z.int(), leader: winner.optional() }),
});
type State = z.infer<typeof state>;

function ask(game: State, lines: Line[], context: GameContext, summary?: Span[]): Ongoing<State> {
  const prompt = [
    ...possibleLines(game.range, [game.open]),
    ...missesLines(game.misses, game.tries),
    DIVIDER,
    askLine(game.range),
  ];
  return {
    state: game,
    wakeAt: context.now + IDLE_MS,
    cards: [{ lines, prompt, buttons: [ANSWER_BUTTON], delivery: { summary } }],
  };
}

const giveUp = (game: State, ending: Ending): Over => ({
  over: true,
  cards: [{ lines: [endingLine(ending), chosenLine(game.secret.target)] }],
});

/**
 * A mention of the player, or their name if they pressed a button. A press leaves no message in the channel, so the
 * mention could read "unknown user" to the others.
 */
const playerSpan = ({ player, isPress }: Pick<Move, 'player' | 'isPress'>): Span =>
  isPress ? { named: player } : { player };

function win({ tries, range, players, secret }: State, first: z.infer<typeof winner>): Over {
  const { player, guesses, hasTyped } = first;
  const lines = [
    { heading: t('party.wins', { player: playerSpan(first) }) },
    chosenLine(secret.target),
    { small: t('guessParty.tries', { tries, guesses }) },
  ];
  const countsAsWin = isUsual(range) && Object.keys(players).length >= PLAYERS_FOR_A_WIN;
  return {
    over: true,
    cards: [{ lines, delivery: { asNewMessage: hasTyped } }],
    results: [{ player, outcome: 'won', score: tries, countsAsWin, wasEntered: true }],
  };
}

/** Applies a right guess, which leads until its win is settled. `guesses` counts that player's own guesses. */
function hit(game: State, move: Move, guesses: number, context: GameContext): Ongoing<State> {
  const before = game.secret.leader;
  const first = {
    ...asLeader(move, before, context),
    guesses,
    hasTyped: move.via !== 'interaction',
    isPress: move.isPress,
  };
  // If this hit displaces another, that one came after the game was won, so the two count as one try.
  const next = { ...game, tries: game.tries + Number(!before), secret: { ...game.secret, leader: first } };
  return { state: next, wakeAt: first.winsAt, cards: first.hasTyped ? [] : [{ lines: [FOUND] }] };
}

function miss(before: State, move: Move, guess: number, context: GameContext): Ongoing<State> {
  const tooLow = guess < before.secret.target;
  const misses = [...before.misses, { guess, tooLow }].slice(-MISSES_KEPT);
  const game = { ...before, misses, tries: before.tries + 1, open: narrowed(before.open, guess, tooLow) };
  const { leader } = game.secret;
  if (leader) {
    const cards = move.via === 'interaction' ? [ephemeralCard(...missLines(game.range, guess, tooLow))] : [];
    return { state: game, wakeAt: leader.winsAt, cards };
  }

  const verdict = t('guessParty.verdict', { player: playerSpan(move), guess: guessText(guess), side: side(tooLow) });
  return ask(game, [verdict, ...(contains(game.range, guess) ? [] : [outOfRange(game.range)])], context, [verdict]);
}

const withPlayer = (game: State, player: string): State =>
  Object.keys(game.players).length < PLAYERS_FOR_A_WIN
    ? { ...game, players: { ...game.players, [player]: true } }
    : game;

function play(game: State, move: Move, context: GameContext): Step<State> | Rejection {
  const guess = numberIn(move, context, game.range);
  if (typeof guess !== 'number') return guess;
  if (!isAhead(move, game.secret.leader)) return move.via === 'chat' ? IGNORED : { rejected: t('guessParty.tooLate') };
  const before = move.entrant?.entry;
  if (before && move.sentAt - before.lastAt < COOLDOWN_MS) return { rejected: t('guessParty.tooSoon') };

  const entry = { round: 1, used: (before?.used ?? 0) + 1, lastAt: move.sentAt };
  const next = withPlayer(game, move.player);
  return {
    ...(guess === game.secret.target ? hit(next, move, entry.used, context) : miss(next, move, guess, context)),
    entry,
    ...(entry.used === 1 && { entered: move.player }),
  };
}

const takeTurn = takingTurns({ play, ask, giveUp });

/** Whether someone has found the number, and the game only waits to see whether an earlier guess did too. */
export const isSettling = (game: State): boolean => game.secret.leader !== undefined;

export const guessParty: Game<Range, State> = {
  kind: 'guess-party',
  name: t('guessParty.name'),
  ...GUESS_LOOK,
  listing: { command: 'guess', mode: 'party', modeName: t('mode.party'), about: t('guessParty.about') },
  audience: 'crowd',
  options: guessOptions,
  state,
  // The question's id never changes, so one player's guess does not make the button stale for the others.
  question: (game) => guessQuestion(0, game.open, game.misses.at(-1)),
  rules: () => [t('guessParty.rules'), DIVIDER, ARROW_KEY, t('rules.bar')],
  autoplay: (game) => (game.secret.leader ? undefined : String(middleOf(game.open))),

  start(played, context) {
    const secret = { target: pickFrom(played, context) };
    const game = { range: played, open: played, tries: 0, misses: [], players: {}, secret };
    return ask(game, [t('guessParty.opening'), ...seededLines(context)], context);
  },

  step(game, input, context) {
    const { leader } = game.secret;
    if (!leader || input.kind === 'move') return takeTurn(game, input, context);
    if (input.kind === 'wake' || input.kind === 'stop') return win(game, leader);
    return input.kind === 'resume' ? { state: game, wakeAt: leader.winsAt, cards: [] } : IGNORED;
  },
};
