// /memory mode:ladder. The player repeats a flashed number, which grows by one digit each level, until they miss.
import * as z from 'zod';
import type { Card } from '../../view/card.ts';
import { bulleted, DIVIDER, t, type Line, type Phrase } from '../../view/text.ts';
import { digitsIn } from '../answers.ts';
import { endingLine, endingOf, outcomeOf, resumeLine, seededLines } from '../endings.ts';
import {
  ANSWER_BUTTON,
  IGNORED,
  type Game,
  type GameContext,
  type Move,
  type Ongoing,
  type Over,
  type Rejection,
  type Result,
  type Step,
} from '../game.ts';
import {
  rejectIfMistimed,
  canAskAgain,
  cycle,
  dealAgain,
  verdictEmoji,
  MEMORY_IDLE_MS,
  MEMORY_LOOK,
  BEFORE_FIRST_DEAL,
  pause,
  questionId,
  secondsOption,
  show,
  startAsking,
  USUAL_SECONDS,
} from './flash.ts';

const FIRST_LENGTH = 3;
const MAX_LENGTH = 50;
const EXTRA_MS_PER_DIGIT = 400;
/** An invisible word joiner, which goes between the digits. Nobody types it, so an answer that has it was pasted. */
const WATERMARK = '\u2060';

const ASK = t('ladder.ask');

const scoreOf = (digits: number): Phrase => t('ladder.score', { digits });

const options = z.object({ seconds: secondsOption });

const state = cycle.extend({ seconds: z.int(), longest: z.int(), secret: z.object({ digits: z.string() }) });
type State = z.infer<typeof state>;

/** A check mark for each level that the player has passed. */
const climbedLines = ({ longest }: Pick<State, 'longest'>): Line[] =>
  longest > 0 ? [{ small: verdictEmoji(true).repeat(longest - FIRST_LENGTH + 1) }] : [];

const questionCard = (game: Pick<State, 'longest'>, lines: Line[]): Card => ({
  lines,
  prompt: [...climbedLines(game), DIVIDER, { bold: ASK }],
  buttons: [ANSWER_BUTTON],
});

function deal(game: Omit<State, 'secret'>, context: GameContext): Ongoing<State> {
  const length = Math.max(game.longest + 1, FIRST_LENGTH);
  const digits = Array.from({ length }, (_, place) => (place === 0 ? 1 + context.roll(9) : context.roll(10)));
  const opening = game.deals === 0 ? seededLines(context) : [];
  const card = {
    lines: [...opening, ...climbedLines(game), t('ladder.number'), { large: digits.join(WATERMARK) }],
    delivery: {
      flash: {
        ms: game.seconds * 1000 + (length - FIRST_LENGTH) * EXTRA_MS_PER_DIGIT,
        then: questionCard(game, opening),
      },
    },
  };
  return show({ ...game, secret: { digits: digits.join('') } }, card, context);
}

/** Ends the game. A game that was interrupted, or quit before its first question, gets no points. */
function end(
  { longest, seconds, phase }: State,
  outcome: Result['outcome'],
  lines: Line[],
  context: GameContext,
): Over {
  const isScored = outcome === 'quit' ? longest > 0 || phase === 'asking' : outcome !== 'interrupted';
  const isRanked = isScored && seconds === USUAL_SECONDS && !context.seeded;
  const card = { lines: [...lines, DIVIDER, ['🏁 ', { bold: scoreOf(longest) }], ...seededLines(context)] };
  return {
    over: true,
    cards: [outcome === 'finished' ? { accent: 'red', ...card } : card],
    results: [
      { outcome, score: longest, ...(isRanked && { points: longest, measures: { 'ladder.digits': [longest] } }) },
    ],
  };
}

function play(game: State, move: Move, context: GameContext): Step<State> | Rejection {
  // Pasting ends the game even while the number is still up. With a second chance, the player could read the digits off
  // their own message.
  if (game.phase !== 'pause' && new RegExp(`\\d${WATERMARK}\\d`).test(move.text))
    return end(game, 'finished', [t('ladder.pasted')], context);
  const answer = digitsIn(move, context);
  if ('rejected' in answer) return answer;
  const rejection = rejectIfMistimed(game, move);
  if (rejection) return rejection;

  const { digits } = game.secret;
  if (answer.digits !== digits) {
    const given = t('memory.youAnswered', { answer: answer.digits });
    return end(game, 'finished', [t('memory.wrong', { answer: digits }), given], context);
  }
  const next = { ...game, longest: digits.length };
  const verdict = t('ladder.right', { digits: digits.length });
  return next.longest === MAX_LENGTH
    ? end(next, 'won', [verdict, t('ladder.top')], context)
    : pause(next, { accent: 'green', lines: [verdict] }, context);
}

export const memoryLadder: Game<z.infer<typeof options>, State> = {
  kind: 'memory-ladder',
  name: t('ladder.name'),
  ...MEMORY_LOOK,
  listing: { command: 'memory', mode: 'ladder', modeName: t('mode.ladder'), about: t('ladder.about') },
  audience: 'solo',
  opensWithFlash: true,
  options,
  state,
  question: (game) => ({ id: questionId(game), label: ASK }),
  rules: () => bulleted(t('ladder.rules'), t('ladder.rules.time')),
  autoplay: (game) => (game.phase === 'asking' ? game.secret.digits : undefined),
  board: { name: 'ladder', about: t('ladder.board') },
  best: { measure: 'ladder.digits', of: 'max', words: (digits) => t('ladder.best', { digits }) },
  start: ({ seconds }, context) => deal({ ...BEFORE_FIRST_DEAL, seconds, longest: 0 }, context),

  step(game, input, context) {
    const idleAt = context.now + MEMORY_IDLE_MS;
    switch (input.kind) {
      case 'move':
        return play(game, input, context);
      case 'shown':
        return startAsking(game, input, idleAt);
      case 'resume':
        return canAskAgain(game, input)
          ? { state: game, wakeAt: idleAt, cards: [questionCard(game, [resumeLine(input)])] }
          : dealAgain(game, input, game.longest > 0 ? [scoreOf(game.longest)] : [], context);
      case 'wake':
      case 'stop': {
        if (input.kind === 'wake' && game.phase !== 'asking') return deal(game, context);
        const ending = endingOf(input);
        return end(game, outcomeOf(ending), [endingLine(ending)], context);
      }
      default:
        return IGNORED;
    }
  },
};
