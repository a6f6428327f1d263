// Reads a move as the answer that a game expects, or refuses it.
import { ENGLISH, languageOf } from '../i18n/languages.ts';
import { clausesOf } from '../i18n/typed/clauses.ts';
import { readDigits, readNumber } from '../i18n/typed/number.ts';
import type { Reading, Setting } from '../i18n/typed/setting.ts';
import { withoutDecoration, withPlainDigits } from '../i18n/typed/text.ts';
import { isWordFor } from '../i18n/typed/word-for.ts';
import { readYesNo, type Asking, type YesNo } from '../i18n/typed/yes-no.ts';
import { t, type Phrase, type Text } from '../view/text.ts';
import { IGNORED, type GameContext, type Move, type Rejection } from './game.ts';
import type { Range } from './range.ts';

const isUnread = (reading: Reading<unknown>): reading is 'unclear' | 'chat' =>
  reading === 'unclear' || reading === 'chat';

/** In a channel, "+1" agrees with what someone said. */
const isAgreement = ({ via, text }: Move): boolean => via === 'chat' && /^\s*\+1[\s!.]*$/.test(withoutDecoration(text));

/**
 * Reads a move in the game's language, and failing that in its player's own, where that is known. Talk in the channel
 * is ignored. Anything else that cannot be read gets the `hint`, and costs nothing.
 */
function readMove<Value>(
  move: Move,
  context: GameContext,
  read: (setting: Setting) => Reading<Value>,
  hint: Phrase,
): Value | Rejection {
  if (isAgreement(move)) return IGNORED;
  // What is said to the bot itself is meant as an answer, however many are playing.
  const isCrowd = context.isCrowd && move.via === 'chat';
  const inGame = read({ language: context.language, isCrowd });
  const reading = isUnread(inGame) && move.language !== undefined ? read({ language: move.language, isCrowd }) : inGame;
  if (!isUnread(reading)) return reading;
  return reading === 'chat' && move.via === 'chat' ? IGNORED : { rejected: hint };
}

const hasDigits = ({ text }: Move): boolean => /\d/.test(withPlainDigits(text));

/** `range` holds the answers that would make sense. */
export function numberIn(move: Move, context: GameContext, range?: Range): number | Rejection {
  const hint = hasDigits(move) ? t('hint.numberAlone') : t('hint.number');
  return readMove(move, context, (setting) => readNumber(move.text, { ...setting, range }), hint);
}

export function digitsIn(move: Move, context: GameContext): { digits: string } | Rejection {
  const hint = hasDigits(move) ? t('hint.digitsAlone') : t('hint.digits');
  return readMove(move, context, (setting) => readDigits(move.text, setting), hint);
}

/** `asked` is the number in the question. */
export const yesNoIn = (move: Move, asking: Asking, asked: number, context: GameContext): YesNo | Rejection =>
  readMove(move, context, (setting) => readYesNo(move.text, asking, { ...setting, asked }), t('hint.yesNo'));

/**
 * Whether the move is a word for "stop". In plain chat it has to be in English or the game's language, and must not be
 * a command for another bot, such as `!stop`.
 */
export function asksToStop({ via, text }: Move, language: string): boolean {
  if (via !== 'chat') return isWordFor('stop', text);
  return (
    isWordFor('stop', text, [ENGLISH, languageOf(language)]) && (text.startsWith('/') || clausesOf(text) !== undefined)
  );
}

/** For repeating an answer. One that was too long to hold is not the number that it was read as. */
export const spoken = (guess: number): Text =>
  Math.abs(guess) < Number.MAX_SAFE_INTEGER ? `${guess}` : t('common.enormous');
