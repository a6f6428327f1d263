// /memory mode:party. Everyone sees the same numbers and answers in secret, and each right answer scores a point.
import * as z from 'zod';
import { readNumber } from '../../i18n/typed/number.ts';
import { ephemeralCard, type Card } from '../../view/card.ts';
import { quoted } from '../../view/localize.ts';
import { bulleted, joined, t, type Line } from '../../view/text.ts';
import { numberIn, guessText } from '../answers.ts';
import { endingLine, endingOf, resumeLine, seededLines } from '../endings.ts';
import {
  ANSWER_BUTTON,
  IGNORED,
  peekButton,
  type Game,
  type GameContext,
  type Move,
  type Ongoing,
  type Over,
  type Rejection,
  type Result,
  type Reviewed,
  type Step,
} from '../game.ts';
import {
  ANSWERS,
  answerTo,
  storedDeal,
  dealLines,
  memoryOptions,
  dealQuestion,
  newDeal,
  isUsual,
  numbersLine,
  questionLines,
  type MemoryOptions,
} from './deal.ts';
import {
  rejectIfMistimed,
  canAskAgain,
  cycle,
  dealAgain,
  BEFORE_FIRST_DEAL,
  MEMORY_LOOK,
  pause,
  PAUSE_MS,
  questionId,
  roundLine,
  show,
  startAsking,
} from './flash.ts';
import { ownLines, ownResult, partyPlayer, resultOf, standings, winnerLines, type Players } from './standings.ts';

/** The longest that a round stays open for answers. */
const ANSWER_MS = 15_000;
/** Once everyone from the round before has answered, a newcomer has this long. */
const LAST_CALL_MS = 2000;
/** How long the standings are shown between two rounds. */
const STANDINGS_MS = 4000;
/** This many rounds in a row without an answer end the game. They take about the minute that a solo game waits. */
const SILENT_ROUNDS = 3;
/** A bound on the size of the state, which holds all players because every round ranks them all. */
const MAX_PLAYERS = 250;
const ANSWERED_SHOWN = 15;

const MY_RESULT = peekButton(t('button.myResult'));

const notedLine = (answer: number): Line => t('memoryParty.noted', { answer: guessText(answer) });

const state = cycle.extend({
  rounds: z.int(),
  seconds: z.int(),
  played: z.int(),
  silentRounds: z.int(),
  /** When the round closes, or the pause after it. */
  closesAt: z.number(),
  players: z.record(z.string(), partyPlayer),
  secret: storedDeal,
});
type State = z.infer<typeof state>;

const answersIn = (game: State): number[] => Object.values(game.players).flatMap(({ answer }) => answer ?? []);
const topScore = (game: State): number => Math.max(0, ...Object.values(game.players).map(({ score }) => score));

function answeredLines({ players }: State): Line[] {
  const answered = Object.keys(players).filter((id) => players[id]?.answer !== undefined);
  if (answered.length === 0) return [];
  const names = joined(
    answered.slice(0, ANSWERED_SHOWN).map((named) => ({ named })),
    ', ',
  );
  return [[t('memoryParty.answered', { count: answered.length, names }), answered.length > ANSWERED_SHOWN ? ' …' : '']];
}

const questionCard = (game: State, lines: Line[]): Card => ({
  lines,
  prompt: [
    roundLine(game.played + 1, game.rounds),
    ...questionLines(game.secret),
    { small: t('memoryParty.how') },
    ...answeredLines(game),
  ],
  buttons: [ANSWER_BUTTON, ...(game.played > 0 ? [MY_RESULT] : [])],
});

function deal(before: Omit<State, 'secret'>, context: GameContext): Ongoing<State> {
  const game = { ...before, secret: newDeal(context) };
  const opening = game.deals === 0 ? [{ small: t('memoryParty.join') }, ...seededLines(context)] : [];
  const lines = [roundLine(game.played + 1, game.rounds), ...opening, ...dealLines(game.secret)];
  return show(
    game,
    { lines, delivery: { flash: { ms: game.seconds * 1000, then: questionCard(game, opening) } } },
    context,
  );
}

function end({ players, ...game }: State, lines: Line[], outcomeFor: (score: number) => Result['outcome']): Over {
  const table = standings(players, true);
  const isRanked = isUsual(game) && Object.values(players).filter(({ hasAnswered }) => hasAnswered).length > 1;
  const results = Object.entries(players).map(([player, own]) => ({
    player,
    score: own.score,
    outcome: outcomeFor(own.score),
    countsAsWin: isRanked && outcomeFor(own.score) === 'won',
    detail: resultOf(players, own),
  }));
  const winners = winnerLines(results.flatMap(({ player, outcome }) => (outcome === 'won' ? player : [])));
  const cards = [{ lines: [...winners, ...lines, ...(table.length > 0 ? table : [t('memoryParty.nobody')])] }];
  return { over: true, reviewable: results.length > 0, cards, results };
}

function scoreRound(before: State): { game: State; verdict: Line[] } {
  const correct = answerTo(before.secret);
  const answers = answersIn(before);
  const scored = Object.entries(before.players).map(
    ([id, { score, answer, hasAnswered }]): [string, Players[string]] => [
      id,
      answer === undefined
        ? { score, hasAnswered }
        : { score: score + Number(answer === correct), hasAnswered, last: { answer, correct } },
    ],
  );
  const silentRounds = answers.length === 0 ? before.silentRounds + 1 : 0;
  const right = answers.filter((answer) => answer === correct).length;
  return {
    game: { ...before, players: Object.fromEntries(scored), played: before.played + 1, silentRounds },
    verdict: [
      t('memoryParty.verdict', { correct, right, answers: answers.length }),
      { small: numbersLine(before.secret) },
    ],
  };
}

function closeRound(before: State, context: GameContext): Step<State> {
  const { game, verdict } = scoreRound(before);
  const top = topScore(game);
  if (game.played === game.rounds) return end(game, verdict, (score) => (score > 0 && score === top ? 'won' : 'lost'));
  if (game.silentRounds === SILENT_ROUNDS) return end(game, [...verdict, endingLine('idle')], () => 'quit');
  const card = { lines: [...verdict, ...standings(game.players)], buttons: [MY_RESULT] };
  return pause({ ...game, closesAt: context.now + STANDINGS_MS }, card, context, STANDINGS_MS);
}

/** Ends the game early. The open round is scored first if it has answers, since those were acknowledged. */
function stop(before: State, ending: Line): Over {
  if (answersIn(before).length === 0) return end(before, [ending], () => 'interrupted');
  const { game, verdict } = scoreRound(before);
  return end(game, [ending, ...verdict], () => 'interrupted');
}

/**
 * Whether all who answered in the last round, or were just too late for it, have answered in this one. That is never so
 * in the first round or after an empty one, when there is no telling who will play.
 */
function hasEveryoneAnswered(players: Players): boolean {
  const expected = Object.values(players).filter(({ last, wasLate }) => last ?? wasLate);
  return expected.length > 0 && expected.every(({ answer }) => answer !== undefined);
}

function peek(game: State, player: string): Line[] {
  const own = game.players[player];
  if (!own) return [t('memoryParty.notIn')];
  const noted = own.answer === undefined ? [] : [notedLine(own.answer)];
  return [...noted, ...ownLines(own.score, resultOf(game.players, own))];
}

function review({ score, detail }: Reviewed): Card | undefined {
  const own = ownResult.safeParse(detail).data;
  return own && { lines: ownLines(score, own) };
}

/** Rejects a typed answer, which everyone can read. Chat that is not a number is ignored. */
function rejectPublicAnswer({ via, text }: Move, context: GameContext): Rejection {
  const rejected = t('memoryParty.inTheOpen');
  if (via !== 'chat') return { rejected };
  return typeof readNumber(text, context) === 'number' ? { rejected, isUnasked: true } : IGNORED;
}

function play(game: State, move: Move, context: GameContext): Step<State> | Rejection {
  if (move.via !== 'interaction') return rejectPublicAnswer(move, context);
  const answer = numberIn(move, context, ANSWERS);
  if (typeof answer !== 'number') return answer;
  const player = game.players[move.player];
  const isFull = !player && Object.keys(game.players).length >= MAX_PLAYERS;
  // The next round waits for a player who was just too late. Otherwise quick players would close every round before a
  // slow one could join.
  if (game.phase === 'pause' && !isFull && !player?.last) {
    const players = { ...game.players, [move.player]: { score: 0, ...player, wasLate: true } };
    return { state: { ...game, players }, wakeAt: game.closesAt, cards: [ephemeralCard(t('memoryParty.late'))] };
  }
  const rejection = rejectIfMistimed(game, move);
  if (rejection) return rejection;
  // A second answer is detected by the player's entry, because that outlasts a deletion of their data.
  if (move.entrant?.entry?.round === game.deals) return { rejected: t('memoryParty.onlyFirst') };
  if (isFull) return { rejected: t('memoryParty.full', { most: MAX_PLAYERS }) };
  const players = { ...game.players, [move.player]: { score: 0, ...player, answer, hasAnswered: true } };
  const entry = { round: game.deals, used: 1, lastAt: move.sentAt };
  const closesAt = Math.min(game.closesAt, hasEveryoneAnswered(players) ? context.now + LAST_CALL_MS : Infinity);
  const next = { ...game, players, closesAt };
  // A press gets no receipt, since receipts would push the card, and its next numbers, off the screen. A command needs
  // an ephemeral one, since a public reply would show the answer that was given with the command.
  const receipt = move.isPress ? [] : [ephemeralCard(notedLine(answer))];
  return { state: next, entry, wakeAt: closesAt, cards: [...receipt, questionCard(next, [])] };
}

export const memoryParty: Game<MemoryOptions, State> = {
  kind: 'memory-party',
  name: t('memoryParty.name'),
  ...MEMORY_LOOK,
  listing: { command: 'memory', mode: 'party', modeName: t('mode.party'), about: t('memoryParty.about') },
  audience: 'crowd',
  secretAnswers: true,
  opensWithFlash: true,
  options: memoryOptions,
  state,
  // The id stays the same during the pause, so that a modal that was open as its round closed still reaches the game.
  question: (game) => ({ ...dealQuestion(game), id: questionId({ ...game, phase: 'asking' }) }),
  rules: (language) => bulleted(t('memory.rules'), t('memoryParty.rules', { answer: quoted(ANSWER_BUTTON, language) })),
  peek,
  review,
  autoplay: (game) =>
    game.phase === 'asking' && answersIn(game).length === 0 ? String(answerTo(game.secret)) : undefined,
  start: (options, context) =>
    deal({ ...BEFORE_FIRST_DEAL, ...options, played: 0, silentRounds: 0, closesAt: 0, players: {} }, context),

  step(game, input, context) {
    const closesAt = context.now + ANSWER_MS;
    switch (input.kind) {
      case 'move':
        return play(game, input, context);
      case 'shown':
        return startAsking({ ...game, closesAt }, input, closesAt);
      case 'resume':
        // An answer that was acknowledged has to count, so such a round is never dealt again.
        return canAskAgain(game, input) || answersIn(game).length > 0
          ? { state: { ...game, closesAt }, wakeAt: closesAt, cards: [questionCard(game, [resumeLine(input)])] }
          : dealAgain({ ...game, closesAt: context.now + PAUSE_MS }, input, standings(game.players), context);
      case 'wake':
        return game.phase === 'asking' ? closeRound(game, context) : deal(game, context);
      case 'stop':
        return stop(game, endingLine(endingOf(input)));
      default:
        return IGNORED;
    }
  },
};
