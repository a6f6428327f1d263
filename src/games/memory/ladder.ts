import * as z from 'zod';
import { say, type Card, type Line, type Phrase } from '../../view/card.ts';
import { endingLine, endingOf, outcomeOf, resumeLine, seededLines } from '../endings.ts';
import { ANSWER_BUTTON, IGNORED } from '../game.ts';
import type { Game, Move, Ongoing, Over, Refusal, Result, Step, World } from '../game.ts';
import { digitsIn } from '../answers.ts';
import { badTiming, canAskAgain, cycle, dealAgain, MEMORY_IDLE_MS, NOT_DEALT, pause, questionId } from './flash.ts';
import { mark, secondsOption, show, startAsking, USUAL_SECONDS } from './flash.ts';

const FIRST_LENGTH = 3;
const TOP_LENGTH = 50;
const MS_A_LEVEL = 400;
/** A word joiner: it cannot be seen or typed, but it comes along when the number is copied. */
const WATERMARK = '\u2060';

const ASK = say('ladder.ask');

const scoreOf = (digits: number): Phrase => say('ladder.score', { digits });

const options = z.object({ seconds: secondsOption });

const state = cycle.extend({ seconds: z.int(), longest: z.int(), secret: z.object({ digits: z.string() }) });
type State = z.infer<typeof state>;

const climbedLines = ({ longest }: Pick<State, 'longest'>): Line[] =>
  longest > 0 ? [{ small: mark(true).repeat(longest - FIRST_LENGTH + 1) }] : [];

const questionCard = (game: Pick<State, 'longest'>, lines: Line[]): Card => ({
  lines,
  prompt: [...climbedLines(game), { bold: ASK }],
  buttons: [ANSWER_BUTTON],
});

function deal(game: Omit<State, 'secret'>, world: World): Ongoing<State> {
  const length = Math.max(game.longest + 1, FIRST_LENGTH);
  const digits = Array.from({ length }, (_, place) => (place === 0 ? 1 + world.roll(9) : world.roll(10)));
  const opening = game.deals === 0 ? [{ small: say('ladder.rules') }, ...seededLines(world)] : [];
  const card = {
    lines: [...opening, ...climbedLines(game), say('ladder.number'), { large: digits.join(WATERMARK) }],
    flash: { ms: game.seconds * 1000 + (length - FIRST_LENGTH) * MS_A_LEVEL, then: questionCard(game, opening) },
  };
  return show({ ...game, secret: { digits: digits.join('') } }, card, world);
}

/** Quitting before the first question leaves nothing to score. */
function end({ longest, seconds, phase }: State, outcome: Result['outcome'], lines: Line[], world: World): Over {
  const isScored = outcome === 'quit' ? longest > 0 || phase === 'asking' : outcome !== 'interrupted';
  const isRanked = isScored && seconds === USUAL_SECONDS && !world.seeded;
  return {
    over: true,
    cards: [{ lines: [...lines, ['🏁 ', { bold: scoreOf(longest) }], ...seededLines(world)] }],
    results: [
      { outcome, score: longest, ...(isRanked && { points: longest, measures: { 'ladder.digits': [longest] } }) },
    ],
  };
}

function play(game: State, move: Move, world: World): Step<State> | Refusal {
  // Even while the number is up: any second chance would let the player read the digits off their own message.
  if (game.phase !== 'pause' && new RegExp(`\\d${WATERMARK}\\d`).test(move.text))
    return end(game, 'finished', [say('ladder.pasted')], world);
  const answer = digitsIn(move, world);
  if ('refused' in answer) return answer;
  const refusal = badTiming(game, move);
  if (refusal) return refusal;

  const { digits } = game.secret;
  if (answer.digits !== digits) {
    const given = say('memory.youAnswered', { answer: answer.digits });
    return end(game, 'finished', [say('memory.wrong', { answer: digits }), given], world);
  }
  const next = { ...game, longest: digits.length };
  const verdict = say('ladder.right', { digits: digits.length });
  return next.longest === TOP_LENGTH
    ? end(next, 'won', [verdict, say('ladder.top')], world)
    : pause(next, [verdict], world);
}

export const memoryLadder: Game<z.infer<typeof options>, State> = {
  kind: 'memory-ladder',
  name: say('ladder.name'),
  listing: { command: 'memory', mode: 'ladder', modeName: say('mode.ladder'), about: say('ladder.about') },
  audience: 'solo',
  opensWithFlash: true,
  options,
  state,
  question: (game) => ({ id: questionId(game), label: ASK }),
  autoplay: (game) => (game.phase === 'asking' ? game.secret.digits : undefined),
  board: { name: 'ladder', about: say('ladder.board') },
  best: { measure: 'ladder.digits', of: 'max', words: (digits) => say('ladder.best', { digits }) },
  start: ({ seconds }, world) => deal({ ...NOT_DEALT, seconds, longest: 0 }, world),

  step(game, input, world) {
    const idleAt = world.now + MEMORY_IDLE_MS;
    switch (input.kind) {
      case 'move':
        return play(game, input, world);
      case 'shown':
        return startAsking(game, input, idleAt);
      case 'resume':
        return canAskAgain(game, input)
          ? { state: game, wakeAt: idleAt, cards: [questionCard(game, [resumeLine(input)])] }
          : dealAgain(game, input, game.longest > 0 ? [scoreOf(game.longest)] : [], world);
      case 'wake':
      case 'stop': {
        if (input.kind === 'wake' && game.phase !== 'asking') return deal(game, world);
        const ending = endingOf(input);
        return end(game, outcomeOf(ending), [endingLine(ending)], world);
      }
      default:
        return IGNORED;
    }
  },
};
