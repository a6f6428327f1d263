import * as z from 'zod';
import { note, say, type Line, type Span } from '../../view/card.ts';
import { endingLine, IDLE_MS, seededLines, type Ending } from '../endings.ts';
import { isAhead, leader, leading, FOUND } from '../first.ts';
import { ANSWER_BUTTON, IGNORED } from '../game.ts';
import type { Game, Move, Ongoing, Over, Refusal, Step, World } from '../game.ts';
import { middleOf, narrowed, openBar, pickFrom, range, type Range } from '../range.ts';
import { takingTurns } from '../turns.ts';
import { numberIn, spoken } from '../answers.ts';
import {
  arrow,
  askLine,
  chosenLine,
  guessOptions,
  guessQuestion,
  hitLines,
  missed,
  missesLines,
  missLines,
} from './rules.ts';
import { isUsual, rating, side } from './rules.ts';

const COOLDOWN_MS = 2000;
const MISSES_KEPT = 8;
/** A win counts for the board once this many have guessed, so `players` need hold no more. */
const PLAYERS_FOR_A_WIN = 2;

const winner = leader.extend({ guesses: z.int(), hasTyped: z.boolean(), isPress: z.boolean().optional() });

const state = z.object({
  range,
  open: range,
  tries: z.int(),
  misses: z.array(missed).default([]),
  players: z.record(z.string(), z.literal(true)).default({}),
  secret: z.object({ target: z.int(), leader: winner.optional() }),
});
type State = z.infer<typeof state>;

function ask(game: State, lines: Line[], world: World, brief?: Span[]): Ongoing<State> {
  const reminder = game.tries > 0 ? [{ small: say('guessParty.reminder') }] : [];
  const prompt = [
    ...reminder,
    ...missesLines(game.misses, game.tries),
    openBar(game.range, [game.open]),
    askLine(game.range),
  ];
  return { state: game, wakeAt: world.now + IDLE_MS, cards: [{ lines, brief, prompt, buttons: [ANSWER_BUTTON] }] };
}

const giveUp = (game: State, ending: Ending): Over => ({
  over: true,
  cards: [{ lines: [endingLine(ending), chosenLine(game.secret.target)] }],
});

/** A press leaves no message of its own, so the others' Discord may never have met that player. */
const who = ({ player, isPress }: Pick<Move, 'player' | 'isPress'>): Span => (isPress ? { named: player } : { player });

function crown({ tries, range, players, secret }: State, first: z.infer<typeof winner>): Over {
  const { player, guesses, hasTyped } = first;
  const lines = [
    say('guessParty.wins', { player: who(first) }),
    ...hitLines(secret.target, tries, rating(tries, range)),
    { small: say('guessParty.whoseTries', { guesses }) },
  ];
  const countsAsWin = isUsual(range) && Object.keys(players).length >= PLAYERS_FOR_A_WIN;
  return {
    over: true,
    cards: [{ lines, isPostedAnew: hasTyped }],
    results: [{ player, outcome: 'won', score: tries, countsAsWin, wasEntered: true }],
  };
}

function hit(game: State, move: Move, guesses: number, world: World): Ongoing<State> {
  const before = game.secret.leader;
  const first = {
    ...leading(move, before, world),
    guesses,
    hasTyped: move.via !== 'interaction',
    isPress: move.isPress,
  };
  // The hit that this one displaces came after the game was won, so it is no try.
  const next = { ...game, tries: game.tries + Number(!before), secret: { ...game.secret, leader: first } };
  return { state: next, wakeAt: first.winsAt, cards: first.hasTyped ? [] : [{ lines: [FOUND] }] };
}

function miss(before: State, move: Move, guess: number, world: World): Ongoing<State> {
  const tooLow = guess < before.secret.target;
  const misses = [...before.misses, { guess, tooLow }].slice(-MISSES_KEPT);
  const game = { ...before, misses, tries: before.tries + 1, open: narrowed(before.open, guess, tooLow) };
  const verdict = missLines(game.range, guess, tooLow);
  const { leader } = game.secret;
  if (leader)
    return { state: game, wakeAt: leader.winsAt, cards: move.via === 'interaction' ? [note(...verdict)] : [] };

  const [player, number] = [who(move), spoken(guess)];
  const brief = [`${arrow(tooLow)} `, say('guessParty.brief', { player, guess: number, side: side(tooLow) })];
  return ask(game, [{ small: say('guessParty.guessed', { player, guess: number }) }, ...verdict], world, brief);
}

const joined = (game: State, player: string): State =>
  Object.keys(game.players).length < PLAYERS_FOR_A_WIN
    ? { ...game, players: { ...game.players, [player]: true } }
    : game;

function play(game: State, move: Move, world: World): Step<State> | Refusal {
  const guess = numberIn(move, world, game.range);
  if (typeof guess !== 'number') return guess;
  if (!isAhead(move, game.secret.leader)) return move.via === 'chat' ? IGNORED : { refused: say('guessParty.tooLate') };
  const before = move.entrant?.entry;
  if (before && move.sentAt - before.lastAt < COOLDOWN_MS) return { refused: say('guessParty.tooSoon') };

  const entry = { round: 1, used: (before?.used ?? 0) + 1, lastAt: move.sentAt };
  const next = joined(game, move.player);
  return {
    ...(guess === game.secret.target ? hit(next, move, entry.used, world) : miss(next, move, guess, world)),
    entry,
    ...(entry.used === 1 && { entered: move.player }),
  };
}

const takeTurn = takingTurns({ play, ask, giveUp });

export const guessParty: Game<Range, State> = {
  kind: 'guess-party',
  name: say('guessParty.name'),
  listing: { command: 'guess', mode: 'party', modeName: say('mode.party'), about: say('guessParty.about') },
  audience: 'crowd',
  options: guessOptions,
  state,
  // The question never changes, so one player's guess does not spoil the button under another's finger.
  question: (game) => guessQuestion(0, game.open, game.misses.at(-1)),
  isSettling: (game) => game.secret.leader !== undefined,
  autoplay: (game) => (game.secret.leader ? undefined : String(middleOf(game.open))),

  start(played, world) {
    const secret = { target: pickFrom(played, world) };
    const game = { range: played, open: played, tries: 0, misses: [], players: {}, secret };
    return ask(game, [say('guessParty.opening'), ...seededLines(world)], world);
  },

  step(game, input, world) {
    const { leader } = game.secret;
    if (!leader || input.kind === 'move') return takeTurn(game, input, world);
    if (input.kind === 'wake' || input.kind === 'stop') return crown(game, leader);
    return input.kind === 'resume' ? { state: game, wakeAt: leader.winsAt, cards: [] } : IGNORED;
  },
};
