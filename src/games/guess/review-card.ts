// The card behind the Review button of /guess, which shows what review.ts works out.
import type { Card } from '../../view/card.ts';
import { t, type Line, type Phrase } from '../../view/text.ts';
import { guessText } from '../answers.ts';
import type { Reviewed } from '../game.ts';
import { rangeText, middleOf } from '../range.ts';
import { guessRecord, review, type ReviewedGuess } from './review.ts';

/** The best guesses are shown as a range if its ends have at most this many digits together, and else as one guess. */
const DIGITS_IN_A_RANGE = 10;

const rounded = (value: number): number => Number(value.toFixed(2));

const skillWords = (ideal: number, deserved: number): Phrase =>
  deserved === ideal
    ? t('review.allBest', { ideal: rounded(ideal) })
    : t('review.averages', { deserved: rounded(deserved), ideal: rounded(ideal) });

function guessLine({ guess, possible, best, cost }: ReviewedGuess, place: number): Line {
  const isShort = `${best.min}${best.max}`.length <= DIGITS_IN_A_RANGE;
  const bestGuesses = isShort ? rangeText(best) : cost === 0 ? guess : middleOf(best);
  const verdict = cost === 0 ? '✅' : cost < 0.005 ? t('review.tinyCost') : t('review.cost', { cost: rounded(cost) });
  return [`${place + 1}. `, t('review.guess', { guess: guessText(guess), possible, best: bestGuesses, verdict })];
}

function luckLine(luck: number): Line {
  const tries = rounded(Math.abs(luck));
  if (tries === 0) return t('review.noLuck');
  return luck > 0 ? t('review.goodLuck', { tries }) : t('review.badLuck', { tries });
}

/** The verdict on a game that ended early. A few optimal guesses say too little to be called perfect play. */
const unfinishedLine = (skill: number): Line =>
  skill === 100 ? t('review.unfinished') : t('review.unfinishedAt', { skill });

/** Lists up to `limit` guesses. Returns nothing if the result's `detail` is unreadable. */
export function reviewCard(result: Reviewed, limit: number): Card | undefined {
  const record = guessRecord.safeParse(result.detail).data;
  if (!record) return undefined;

  const { guesses, ideal, deserved, skill } = review(record);
  const shown = guesses.slice(0, limit).map(guessLine);
  const more = result.score - shown.length;
  const summary: Line[] = [
    [t('review.skill', { skill }), ' · ', skillWords(ideal, deserved)],
    guesses.length === result.score ? luckLine(deserved - result.score) : t('review.luckUnknown'),
  ];
  return {
    lines: [
      t('review.title', { player: { named: result.player }, range: rangeText(record) }),
      ...shown,
      ...(more > 0 ? [t('review.more', { more })] : []),
      ...(result.outcome === 'won' ? summary : [unfinishedLine(skill)]),
      { small: t('review.key') },
    ],
  };
}
