// Reads a move's text as the kind of answer that a game expects: a number, a row of digits, or yes or no.
import { ENGLISH, languageOf } from '../i18n/languages.ts';
import { clausesOf } from '../i18n/typed/clauses.ts';
import { readDigits, readNumber } from '../i18n/typed/number.ts';
import type { Reading, ReadingContext } from '../i18n/typed/reading.ts';
import { withoutDecoration, withPlainDigits } from '../i18n/typed/text.ts';
import { isWordFor } from '../i18n/typed/word-for.ts';
import { readYesNo, type Asking, type YesNo } from '../i18n/typed/yes-no.ts';
import { t, type Phrase, type Text } from '../view/text.ts';
import { IGNORED, type GameContext, type Move, type Rejection } from './game.ts';
import type { Range } from './range.ts';

/** What reading an answer needs to know of its game. */
type Reader = Pick<GameContext, 'language' | 'isCrowd'>;

const isUnreadable = (reading: Reading<unknown>): reading is 'unclear' | 'chat' =>
  reading === 'unclear' || reading === 'chat';

/** Whether the move is a "+1" in chat, which agrees with what someone said and is not a guess. */
const isAgreement = ({ via, text }: Move): boolean => via === 'chat' && /^\s*\+1[\s!.]*$/.test(withoutDecoration(text));

/**
 * Reads a move in the game's language, and failing that in its player's own, where that is known. Ordinary talk in the
 * channel is ignored. Anything else that cannot be read is rejected with the `hint`, and costs no try.
 */
function readMove<Value>(
  move: Move,
  context: Reader,
  read: (readingContext: ReadingContext) => Reading<Value>,
  hint: Phrase,
): Value | Rejection {
  if (isAgreement(move)) return IGNORED;
  // A crowd's chat is read more strictly. A mention or an interaction is meant as an answer, however many are playing.
  const isCrowd = context.isCrowd && move.via === 'chat';
  const inGameLanguage = read({ language: context.language, isCrowd });
  const reading =
    isUnreadable(inGameLanguage) && move.language !== undefined
      ? read({ language: move.language, isCrowd })
      : inGameLanguage;
  if (!isUnreadable(reading)) return reading;
  return reading === 'chat' && move.via === 'chat' ? IGNORED : { rejected: hint };
}

const hasDigits = ({ text }: Move): boolean => /\d/.test(withPlainDigits(text));

/** The whole number that a move gives. `range` holds the answers that make sense, and settles text such as "1 000". */
export function numberIn(move: Move, context: Reader, range?: Range): number | Rejection {
  const hint = hasDigits(move) ? t('hint.numberAlone') : t('hint.number');
  return readMove(move, context, (readingContext) => readNumber(move.text, { range, ...readingContext }), hint);
}

/** The digits that a move gives, as text, so that there can be more of them than a number holds. */
export function digitsIn(move: Move, context: GameContext): { digits: string } | Rejection {
  const hint = hasDigits(move) ? t('hint.digitsAlone') : t('hint.digits');
  return readMove(move, context, (readingContext) => readDigits(move.text, readingContext), hint);
}

/** The answer that a move gives to a yes-or-no question. `asked` is the number in that question. */
export const yesNoIn = (move: Move, asking: Asking, asked: number, context: GameContext): YesNo | Rejection =>
  readMove(
    move,
    context,
    (readingContext) => readYesNo(move.text, asking, { ...readingContext, asked }),
    t('hint.yesNo'),
  );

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

/**
 * A guess as a card repeats it. A guess beyond the safe integers was not read exactly, so it is not given in digits.
 */
export const guessText = (guess: number): Text =>
  Math.abs(guess) < Number.MAX_SAFE_INTEGER ? `${guess}` : t('common.enormous');
