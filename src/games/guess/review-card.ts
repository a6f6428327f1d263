// The card behind the Review button, for the honest game and the one with a lie.
import type { Card } from '../../view/card.ts';
import type { Colour } from '../../view/colours.ts';
import { MAX_SEARCH_ROWS, type SearchRow } from '../../view/pictures/figure.ts';
import { caption, type Caption, type Picture } from '../../view/pictures/picture.ts';
import { joined, t, toTwoDecimals, type Line, type Phrase } from '../../view/text.ts';
import { guessText } from '../answers.ts';
import type { Reviewed } from '../game.ts';
import { countOf, rangeText, shortRangeText, type Range } from '../range.ts';
import type { Review, ReviewedGuess } from './review.ts';

/** What was played. `lieAt` is the index of the guess whose answer was a lie, if one was. */
interface Played extends Range {
  target: number;
  lieAt?: number;
}

const signed = (number: number): Phrase => t('picture.signed', { number });

/** A cost that rounds to nothing is not pointed out. */
const shownCost = ({ cost }: ReviewedGuess): number => toTwoDecimals(cost);

const skillWords = (ideal: number, deserved: number): Phrase =>
  deserved === ideal
    ? t('review.allBest', { ideal: toTwoDecimals(ideal) })
    : t('review.averages', { deserved: toTwoDecimals(deserved), ideal: toTwoDecimals(ideal) });

/** How many tries chance has saved. It is unknown for a game that was too long to be stored whole. */
const luckOf = ({ guesses, deserved }: Review, { score }: Reviewed): number | undefined =>
  guesses.length === score ? toTwoDecimals(deserved - score) : undefined;

function luckLines(luck?: number): Line[] {
  if (luck === undefined) return [{ small: t('review.luckUnknown') }];
  const tries = Math.abs(luck);
  const why = luck > 0 ? t('review.goodLuck', { tries }) : t('review.badLuck', { tries });
  return [t('review.luck', { luck: signed(luck) }), { small: luck === 0 ? t('review.noLuck') : why }];
}

/** The verdict on a game that ended early. A few optimal guesses say too little to be called perfect play. */
const unfinishedLine = (skill: number): Line =>
  skill === 100 ? t('review.unfinished') : t('review.unfinishedAt', { skill });

const costliestIn = ({ guesses }: Review): ReviewedGuess | undefined =>
  guesses.filter((one) => shownCost(one) > 0).sort((a, b) => b.cost - a.cost)[0];

function costliestLines(reviewed: Review): Line[] {
  const worst = costliestIn(reviewed);
  if (!worst) return [];
  const why = t('review.costliest.why', { cost: shownCost(worst), best: rangeText(worst.best) });
  return [t('review.costliest', { guess: guessText(worst.guess) }), { small: why }];
}

function rowOf(reviewed: ReviewedGuess, target: number, isLie: boolean, isCostliest: boolean): SearchRow<Caption> {
  const { guess, possible, best } = reviewed;
  const answer = guess === target ? 'hit' : guess < target !== isLie ? 'higher' : 'lower';
  const cost = shownCost(reviewed) > 0 ? caption(signed(shownCost(reviewed))) : undefined;
  // A row has one mark and one note. If the costliest guess was lied about, the mark shows the cost and the note the
  // lie.
  const flaw = isCostliest ? 'cost' : isLie ? 'lie' : undefined;
  return { guess, possible, best, answer, flaw, note: isLie ? caption(t('picture.lie')) : cost };
}

function altOf(reviewed: ReviewedGuess): Phrase {
  const [guess, possible, best] = [guessText(reviewed.guess), countOf(reviewed.possible), rangeText(reviewed.best)];
  return reviewed.cost === 0
    ? t('review.alt.best', { guess, possible, best })
    : t('review.alt.costly', { guess, possible, best, cost: shownCost(reviewed) });
}

function pictureOf(played: Played, reviewed: Review, result: Reviewed, accent: Colour): Picture {
  const { target, lieAt = -1 } = played;
  const shown = reviewed.guesses.slice(0, MAX_SEARCH_ROWS);
  const left = result.score - shown.length;
  const more = left > 0 ? t('picture.more', { more: left }) : undefined;
  const rows = shown.map((one, index) => rowOf(one, target, index === lieAt, one === costliestIn(reviewed)));
  const ifMarked = (flaw: string, name: Phrase): Caption | undefined =>
    rows.some((row) => row.flaw === flaw) ? caption(name) : undefined;
  const lied = reviewed.guesses[lieAt];
  const lie = lied ? [t('picture.alt.lie', { guess: lied.guess })] : [];
  const isWon = result.outcome === 'won';
  const luck = isWon ? luckOf(reviewed, result) : undefined;
  return {
    figure: {
      kind: 'search',
      accent,
      title: caption(t('button.review')),
      subtitle: caption(joined([{ named: result.player }, shortRangeText(played)])),
      stats: [
        ...(isWon ? [{ value: caption(`${reviewed.skill}`), label: caption(t('picture.skill')) }] : []),
        { value: caption(`${result.score}`), label: caption(t('picture.tries')) },
        ...(luck === undefined ? [] : [{ value: caption(signed(luck)), label: caption(t('picture.luck')) }]),
      ],
      searches: [{ target, rows, more: more && caption(more) }],
      legend: {
        possible: caption(t('picture.possible')),
        best: caption(t('picture.best')),
        cost: ifMarked('cost', t('picture.cost')),
        lie: ifMarked('lie', t('picture.lie')),
      },
    },
    alt: caption(joined([t('review.alt'), ...lie, ...shown.map(altOf), ...(more ? [more] : [])], ' ')),
  };
}

/** `accent` is the colour of the game. */
export function reviewCard(played: Played, reviewed: Review, result: Reviewed, accent: Colour): Card {
  const { ideal, deserved, skill } = reviewed;
  const summary: Line[] = [
    t('review.skill', { skill }),
    { small: skillWords(ideal, deserved) },
    ...luckLines(luckOf(reviewed, result)),
  ];
  return {
    title: [t('button.review')],
    lines: [...(result.outcome === 'won' ? summary : [unfinishedLine(skill)]), ...costliestLines(reviewed)],
    picture: pictureOf(played, reviewed, result, accent),
  };
}
