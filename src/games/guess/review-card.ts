// The card behind the Review button of /guess, which shows what review.ts works out.
import type { Card } from '../../view/card.ts';
import { MAX_SEARCH_ROWS, type SearchRow } from '../../view/pictures/figure.ts';
import { caption, type Caption, type Picture } from '../../view/pictures/picture.ts';
import { joined, t, type Line, type Phrase } from '../../view/text.ts';
import { guessText } from '../answers.ts';
import type { Reviewed } from '../game.ts';
import { rangeText, shortRangeText, sizeOf } from '../range.ts';
import { guessRecord, review, type GuessRecord, type Review, type ReviewedGuess } from './review.ts';
import { GUESS_LOOK } from './rules.ts';

const rounded = (value: number): number => Number(value.toFixed(2));

const signed = (number: number): Phrase => t('picture.signed', { number });

/** Any cost shows as at least 0.01, so that a guess which is marked as costly never seems to cost nothing. */
const shownCost = ({ cost }: ReviewedGuess): number => Math.max(rounded(cost), 0.01);

const skillWords = (ideal: number, deserved: number): Phrase =>
  deserved === ideal
    ? t('review.allBest', { ideal: rounded(ideal) })
    : t('review.averages', { deserved: rounded(deserved), ideal: rounded(ideal) });

/** How many tries chance has saved. It is unknown for a game that was too long to be stored whole. */
const luckOf = ({ guesses, deserved }: Review, { score }: Reviewed): number | undefined =>
  guesses.length === score ? rounded(deserved - score) : undefined;

function luckLines(luck?: number): Line[] {
  if (luck === undefined) return [{ small: t('review.luckUnknown') }];
  const tries = Math.abs(luck);
  const why = luck > 0 ? t('review.goodLuck', { tries }) : t('review.badLuck', { tries });
  return [t('review.luck', { luck: signed(luck) }), { small: luck === 0 ? t('review.noLuck') : why }];
}

/** The verdict on a game that ended early. A few optimal guesses say too little to be called perfect play. */
const unfinishedLine = (skill: number): Line =>
  skill === 100 ? t('review.unfinished') : t('review.unfinishedAt', { skill });

function costliestLines({ guesses }: Review): Line[] {
  const [worst] = guesses.filter(({ cost }) => cost > 0).sort((a, b) => b.cost - a.cost);
  if (!worst) return [];
  const why = t('review.costliest.why', { cost: shownCost(worst), best: rangeText(worst.best) });
  return [t('review.costliest', { guess: guessText(worst.guess) }), { small: why }];
}

function rowOf(reviewed: ReviewedGuess, target: number): SearchRow<Caption> {
  const { guess, open, best, cost } = reviewed;
  const answer = guess === target ? 'hit' : guess < target ? 'higher' : 'lower';
  const note = caption(signed(shownCost(reviewed)));
  return { guess, possible: [open], best, answer, ...(cost > 0 && { flaw: 'cost', note }) };
}

function altOf(reviewed: ReviewedGuess): Phrase {
  const [guess, possible, best] = [guessText(reviewed.guess), sizeOf(reviewed.open), rangeText(reviewed.best)];
  return reviewed.cost === 0
    ? t('review.alt.best', { guess, possible, best })
    : t('review.alt.costly', { guess, possible, best, cost: shownCost(reviewed) });
}

function pictureOf(record: GuessRecord, reviewed: Review, result: Reviewed): Picture {
  const { target } = record;
  const shown = reviewed.guesses.slice(0, MAX_SEARCH_ROWS);
  const left = result.score - shown.length;
  const more = left > 0 ? t('picture.more', { more: left }) : undefined;
  const isWon = result.outcome === 'won';
  const luck = isWon ? luckOf(reviewed, result) : undefined;
  return {
    figure: {
      kind: 'search',
      accent: GUESS_LOOK.colour,
      title: caption(t('button.review')),
      subtitle: caption(joined([{ named: result.player }, shortRangeText(record)])),
      stats: [
        ...(isWon ? [{ value: caption(`${reviewed.skill}`), label: caption(t('picture.skill')) }] : []),
        { value: caption(`${result.score}`), label: caption(t('picture.tries')) },
        ...(luck === undefined ? [] : [{ value: caption(signed(luck)), label: caption(t('picture.luck')) }]),
      ],
      searches: [{ target, rows: shown.map((one) => rowOf(one, target)), more: more && caption(more) }],
      legend: {
        possible: caption(t('picture.possible')),
        best: caption(t('picture.best')),
        cost: shown.some(({ cost }) => cost > 0) ? caption(t('picture.cost')) : undefined,
      },
    },
    alt: caption(joined([t('review.alt'), ...shown.map(altOf), ...(more ? [more] : [])], ' ')),
  };
}

/** Returns nothing if the result's `detail` is unreadable. */
export function reviewCard(result: Reviewed): Card | undefined {
  const record = guessRecord.safeParse(result.detail).data;
  if (!record) return undefined;

  const reviewed = review(record);
  const { ideal, deserved, skill } = reviewed;
  const summary: Line[] = [
    t('review.skill', { skill }),
    { small: skillWords(ideal, deserved) },
    ...luckLines(luckOf(reviewed, result)),
  ];
  return {
    title: [t('button.review')],
    lines: [...(result.outcome === 'won' ? summary : [unfinishedLine(skill)]), ...costliestLines(reviewed)],
    picture: pictureOf(record, reviewed, result),
  };
}
