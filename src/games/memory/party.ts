import { z } from 'zod';
import { counted, note, type Card, type Line, type Span } from '../../card.ts';
import { endingLine, endingOf, resumeLine, seededLines } from '../endings.ts';
import { ANSWER_BUTTON, IGNORED } from '../game.ts';
import type { Game, Move, Ongoing, Over, Refusal, Result, Step, World } from '../game.ts';
import { numberIn, spoken } from '../typed/answers.ts';
import { answerTo, board, boardLines, boardOptions, boardQuestion, dealBoard, questionLine } from './board.ts';
import type { BoardOptions } from './board.ts';
import { badTiming, canAskAgain, cycle, dealAgain, NOT_DEALT, pause, roundLine } from './flash.ts';
import { show, startAsking } from './flash.ts';

const ANSWER_MS = 15_000;
const STANDINGS_MS = 4000;
/** Three rounds take about the minute that a solo game waits. */
const SILENT_ROUNDS = 3;
/** Every round ranks everyone, so the players are part of the state, and this bounds it. */
const MOST_PLAYERS = 250;
const PLACES_SHOWN = 10;
const NAMES_A_PLACE = 5;

const WORDS = {
  join: 'A party game: anyone may join, in any round.',
  how: 'Answer in secret within fifteen seconds: press Answer or use /answer.',
  noted: (answer: number): string => `🔒 Got it: ${spoken(answer)}. The verdict comes when the round closes.`,
  onlyFirst: '🔒 Only your first answer counts.',
  inTheOpen: '🔒 Answers are secret in this game: press Answer or use /answer.',
  full: `This game is full: it has ${MOST_PLAYERS} players.`,
  verdict: (answer: number, right: number, answers: number): string =>
    `⏰ The correct answer was ${answer}. ${answers === 0 ? 'Nobody answered.' : `${right} of ${answers} got it right.`}`,
  standings: 'Standings',
  finalStandings: 'Final standings',
  nobody: 'Nobody played.',
};

const state = cycle.extend({
  rounds: z.int(),
  seconds: z.int(),
  played: z.int(),
  silentRounds: z.int(),
  closesAt: z.number(),
  players: z.record(z.string(), z.object({ score: z.int(), answer: z.int().optional() })),
  secret: board,
});
type State = z.infer<typeof state>;

const answersIn = (game: State): number[] => Object.values(game.players).flatMap(({ answer }) => answer ?? []);
const topScore = (game: State): number => Math.max(0, ...Object.values(game.players).map(({ score }) => score));

function standings(game: State, title: string): Line[] {
  const players = Object.entries(game.players);
  if (players.length === 0) return [];
  const scores = [...new Set(players.map(([, { score }]) => score))].sort((a, b) => b - a);
  const places = scores.slice(0, PLACES_SHOWN).map((score): Span[] => {
    const tied = players.filter(([, player]) => player.score === score);
    const place = 1 + players.filter(([, player]) => player.score > score).length;
    const names = tied.slice(0, NAMES_A_PLACE).flatMap(([player]): Span[] => [' ', { player }]);
    const more = tied.length > NAMES_A_PLACE ? ` and ${tied.length - NAMES_A_PLACE} more` : '';
    return [
      { bold: `#${place}` },
      ...names,
      `${more}: ${counted(score, 'point')}${tied.length > 1 ? ' each (tied)' : ''}`,
    ];
  });
  return [{ bold: title }, ...places];
}

const questionCard = (game: State, lines: Line[]): Card => ({
  lines,
  prompt: [roundLine(game.played + 1, game.rounds), questionLine(game.secret), { small: WORDS.how }],
  buttons: [ANSWER_BUTTON],
});

function deal(before: Omit<State, 'secret'>, world: World): Ongoing<State> {
  const game = { ...before, secret: dealBoard(world) };
  const opening = game.deals === 0 ? [{ small: WORDS.join }, ...seededLines(world)] : [];
  const lines = [roundLine(game.played + 1, game.rounds), ...opening, ...boardLines(game.secret)];
  return show(game, { lines, flash: { ms: game.seconds * 1000, then: questionCard(game, opening) } }, world);
}

function end(game: State, lines: Line[], outcomeFor: (score: number) => Result['outcome']): Over {
  const table = standings(game, `🏁 ${WORDS.finalStandings}`);
  const results = Object.entries(game.players).map(([player, { score }]) => ({
    player,
    score,
    outcome: outcomeFor(score),
  }));
  return { over: true, cards: [{ lines: [...lines, ...(table.length > 0 ? table : [WORDS.nobody])] }], results };
}

function closeRound(before: State, world: World): Step<State> {
  const correct = answerTo(before.secret);
  const answers = answersIn(before);
  const scored = Object.entries(before.players).map(
    ([id, { score, answer }]) => [id, { score: score + Number(answer === correct) }] as const,
  );
  const silentRounds = answers.length === 0 ? before.silentRounds + 1 : 0;
  const game = { ...before, players: Object.fromEntries(scored), played: before.played + 1, silentRounds };
  const verdict = WORDS.verdict(correct, answers.filter((answer) => answer === correct).length, answers.length);

  const top = topScore(game);
  if (game.played === game.rounds)
    return end(game, [verdict], (score) => (score > 0 && score === top ? 'won' : 'lost'));
  if (silentRounds === SILENT_ROUNDS) return end(game, [verdict, endingLine('idle')], () => 'quit');
  return pause(game, [verdict, ...standings(game, WORDS.standings)], world, STANDINGS_MS);
}

function play(game: State, move: Move): Step<State> | Refusal {
  if (move.via !== 'interaction') return move.via === 'mention' ? { refused: WORDS.inTheOpen } : IGNORED;
  const answer = numberIn(move);
  if (typeof answer !== 'number') return answer;
  const refusal = badTiming(game, move);
  if (refusal) return refusal;
  const player = game.players[move.player];
  // By the entry, which outlasts a deletion of the player's data.
  if (move.entrant?.entry?.round === game.deals) return { refused: WORDS.onlyFirst };
  if (!player && Object.keys(game.players).length >= MOST_PLAYERS) return { refused: WORDS.full };
  const players = { ...game.players, [move.player]: { score: player?.score ?? 0, answer } };
  const entry = { round: game.deals, used: 1, lastAt: move.sentAt };
  return { state: { ...game, players }, entry, wakeAt: game.closesAt, cards: [note(WORDS.noted(answer))] };
}

export const memoryParty: Game<BoardOptions, State> = {
  kind: 'memory-party',
  name: 'Memory party',
  listing: { command: 'memory', mode: 'party', about: 'everyone plays' },
  audience: 'crowd',
  secretAnswers: true,
  opensWithFlash: true,
  options: boardOptions,
  state,
  question: boardQuestion,
  autoplay: (game) =>
    game.phase === 'asking' && answersIn(game).length === 0 ? String(answerTo(game.secret)) : undefined,
  start: (options, world) =>
    deal({ ...NOT_DEALT, ...options, played: 0, silentRounds: 0, closesAt: 0, players: {} }, world),

  step(game, input, world) {
    const closesAt = world.now + ANSWER_MS;
    switch (input.kind) {
      case 'move':
        return play(game, input);
      case 'shown':
        return startAsking({ ...game, closesAt }, input, closesAt);
      case 'resume':
        // An answer that was acknowledged has to count, so such a round is never dealt again.
        return canAskAgain(game, input) || answersIn(game).length > 0
          ? { state: { ...game, closesAt }, wakeAt: closesAt, cards: [questionCard(game, [resumeLine(input)])] }
          : dealAgain(game, input, standings(game, WORDS.standings), world);
      case 'wake':
        return game.phase === 'asking' ? closeRound(game, world) : deal(game, world);
      case 'stop':
        return end(game, [endingLine(endingOf(input))], () => 'interrupted');
      default:
        return IGNORED;
    }
  },
};
