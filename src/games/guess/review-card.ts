import type { Card } from '../../view/card.ts';
import { t, type Line, type Phrase } from '../../view/text.ts';
import { spoken } from '../answers.ts';
import type { Reviewed } from '../game.ts';
import { inWords, middleOf } from '../range.ts';
import { guessRecord, review, type ReviewedGuess } from './review.ts';

/** With longer numbers, one of the best guesses has to stand for all. */
const DIGITS_IN_A_RANGE = 10;

const rounded = (value: number): number => Number(value.toFixed(2));

const skillWords = (ideal: number, deserved: number): Phrase =>
  deserved === ideal
    ? t('review.allBest', { ideal: rounded(ideal) })
    : t('review.averages', { deserved: rounded(deserved), ideal: rounded(ideal) });

function guessLine({ guess, possible, best, cost }: ReviewedGuess, place: number): Line {
  const isShort = `${best.min}${best.max}`.length <= DIGITS_IN_A_RANGE;
  const bestGuesses = isShort ? inWords(best) : cost === 0 ? guess : middleOf(best);
  const verdict = cost === 0 ? '✅' : cost < 0.005 ? t('review.tinyCost') : t('review.cost', { cost: rounded(cost) });
  return [`${place + 1}. `, t('review.guess', { guess: spoken(guess), possible, best: bestGuesses, verdict })];
}

function luckLine(luck: number): Line {
  const tries = rounded(Math.abs(luck));
  if (tries === 0) return t('review.noLuck');
  return luck > 0 ? t('review.goodLuck', { tries }) : t('review.badLuck', { tries });
}

/** Guesses that cost nothing so far say too little to be called perfect play. */
const unfinishedLine = (skill: number): Line =>
  skill === 100 ? t('review.unfinished') : t('review.unfinishedAt', { skill });

export function reviewCard(result: Reviewed, most: number): Card | undefined {
  const record = guessRecord.safeParse(result.detail).data;
  if (!record) return undefined;

  const { guesses, ideal, deserved, skill } = review(record);
  const shown = guesses.slice(0, most).map(guessLine);
  const more = result.score - shown.length;
  const summary: Line[] = [
    [t('review.skill', { skill }), ' · ', skillWords(ideal, deserved)],
    guesses.length === result.score ? luckLine(deserved - result.score) : t('review.luckUnknown'),
  ];
  return {
    lines: [
      t('review.title', { player: { named: result.player }, range: inWords(record) }),
      ...shown,
      ...(more > 0 ? [t('review.more', { more })] : []),
      ...(result.outcome === 'won' ? summary : [unfinishedLine(skill)]),
      { small: t('review.key') },
    ],
  };
}
