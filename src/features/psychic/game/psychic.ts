// /mindreader mode:psychic. The bot looks for the player's number among those that people are likeliest to pick.
import * as z from 'zod';
import { yesNoIn } from '../../../games/answers.ts';
import { endingLine, IDLE_MS, outcomeOf, type Ending } from '../../../games/endings.ts';
import type { Game, GameContext, Move, Ongoing, Over, Rejection, Step } from '../../../games/game.ts';
import {
  HIGHER,
  LOWER,
  MINDREADER_LOOK,
  mindreaderOptions,
  pickLine,
  stillPossibleLines,
  YES,
} from '../../../games/mindreader/rules.ts';
import { sizeOf } from '../../../games/range.ts';
import { takingTurns } from '../../../games/turns.ts';
import { bulleted, DIVIDER, t, type Line } from '../../../view/text.ts';
import { endingLines, historyLines } from './cards.ts';
import { openIn, psychicRecord, type PsychicRecord } from './record.ts';
import { chooseGuess } from './search.ts';

/** `counts` says how often each number has been picked. No player sets it: the plugin reads it from the database. */
const options = mindreaderOptions.extend({ counts: z.array(z.int()).optional() });
export type PsychicOptions = z.infer<typeof options>;

const state = psychicRecord.extend({
  /** The number that the bot is asking about. */
  guess: z.int(),
  secret: z.object({ variation: z.int(), counts: options.shape.counts }),
});
export type PsychicState = z.infer<typeof state>;

function withNextGuess(game: Omit<PsychicState, 'guess'>): PsychicState {
  const { max, attempts, said, secret } = game;
  return { ...game, guess: chooseGuess({ max, open: openIn(game), guessesLeft: attempts - said.length, ...secret }) };
}

function ask(game: PsychicState, lines: Line[], context: GameContext): Ongoing<PsychicState> {
  const prompt = [
    ...historyLines(game),
    { small: t('mindreader.progress', { guess: game.said.length + 1, attempts: game.attempts }) },
    DIVIDER,
    { bold: t('mindreader.isIt', { guess: game.guess }) },
  ];
  return { state: game, wakeAt: context.now + IDLE_MS, cards: [{ lines, prompt, buttons: [YES, LOWER, HIGHER] }] };
}

/** `outcome` is the player's, who has lost when the bot finds the number. */
function end(game: PsychicState, outcome: 'won' | 'lost', number?: number): Over {
  const detail: PsychicRecord = { ...psychicRecord.parse(game), number };
  const score = game.said.length + Number(outcome === 'lost');
  return {
    over: true,
    cards: [{ lines: endingLines(detail, outcome) }],
    results: [{ outcome, score, detail, measures: { [`psychic.${outcome}`]: [1] } }],
  };
}

function giveUp(game: PsychicState, ending: Ending): Over {
  const lines = [endingLine(ending), ...stillPossibleLines([openIn(game)], game.max)];
  return { over: true, cards: [{ lines }], results: [{ outcome: outcomeOf(ending), score: game.said.length }] };
}

function play(before: PsychicState, move: Move, context: GameContext): Step<PsychicState> | Rejection {
  const { guess } = before;
  const answer = yesNoIn(move, 'equal', guess, context);
  if (typeof answer !== 'string') return answer;
  if (answer === 'yes') return end(before, 'lost', guess);

  const game = { ...before, said: [...before.said, { guess, answer }] };
  const isLast = game.said.length === game.attempts;
  // The player has denied the only number that was left, or has pointed to where there is none.
  if (sizeOf(openIn(before)) === 1 || sizeOf(openIn(game)) === 0) {
    const lines = [...historyLines(game), t('mindreader.impossible', { max: game.max })];
    return { over: true, cards: [{ lines }], results: [{ outcome: 'finished', score: game.said.length }] };
  }
  if (isLast) return end(game, 'won');
  // A plain "no" is enough only for the last guess, after which the bot needs no direction.
  return answer === 'no' ? { rejected: t('psychic.whichWay') } : ask(withNextGuess(game), [], context);
}

export const psychic: Game<PsychicOptions, PsychicState> = {
  kind: 'mindreader-psychic',
  name: t('psychic.name'),
  ...MINDREADER_LOOK,
  listing: { command: 'mindreader', mode: 'psychic', modeName: t('mode.psychic'), about: t('psychic.about') },
  audience: 'solo',
  needsSeenQuestion: true,
  options,
  state,
  step: takingTurns({ play, ask, giveUp }),
  question: (game) => ({ id: game.said.length, label: t('psychic.modal.label') }),
  rules: () => bulleted(t('mindreader.rules'), t('psychic.rules'), t('psychic.rules.learning')),

  autoplay(game) {
    const [picked, guess] = [Math.ceil(game.max / 3), game.guess];
    return picked === guess ? 'yes' : picked < guess ? 'lower' : 'higher';
  },

  start({ max, attempts, counts }, context) {
    const game = { max, attempts, said: [], secret: { variation: context.roll(2 ** 30), counts } };
    return ask(withNextGuess(game), [pickLine(max), t('mindreader.opening', { attempts })], context);
  },
};
