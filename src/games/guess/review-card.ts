import { counted, type Card, type Line } from '../../card.ts';
import type { Reviewed } from '../game.ts';
import { inWords, middleOf } from '../range.ts';
import { spoken } from '../typed/answers.ts';
import { guessRecord, review, type ReviewedGuess } from './review.ts';

/** The most that optimal play takes for a billion numbers. Fewer are shown if they do not fit a message. */
const GUESSES_SHOWN = 30;
const ROOM_FOR_GUESSES = 1600;

const tries = (average: number): string => `${Number(average.toFixed(2))} tries`;

const skillWords = (ideal: number, deserved: number): string =>
  deserved === ideal
    ? `Every guess was one of the best. Such play takes ${tries(ideal)} on average.`
    : `Guesses like these take ${tries(deserved)} on average, and the best ones ${tries(ideal)}.`;

function guessLine({ guess, possible, best, cost }: ReviewedGuess, place: number): string {
  // With long numbers, one of the best guesses has to stand for all.
  const bestGuesses =
    inWords(best).length <= 'NNNNN to NNNNN'.length ? inWords(best) : cost === 0 ? guess : middleOf(best);
  const verdict = cost === 0 ? '✅' : `⚠️ cost ${cost < 0.005 ? 'under 0.01' : cost.toFixed(2)}`;
  return `${place + 1}. ${spoken(guess)} · ${possible} possible · best: ${bestGuesses} ${verdict}`;
}

function luckLine(luck: number): Line {
  const size = Math.abs(luck).toFixed(2);
  const meaning =
    size === '0.00' ? 'Chance made no difference.' : `Chance ${luck > 0 ? 'saved' : 'cost'} you ${size} tries.`;
  return [{ bold: `Luck: ${luck > 0 ? '+' : luck < 0 ? '-' : ''}${size}` }, ` · ${meaning}`];
}

export function reviewCard(result: Reviewed): Card | undefined {
  const record = guessRecord.safeParse(result.detail).data;
  if (!record) return undefined;

  const { guesses, ideal, deserved, skill } = review(record);
  const shown = guesses.slice(0, GUESSES_SHOWN).map(guessLine);
  while (shown.join('\n').length > ROOM_FOR_GUESSES) shown.pop();
  const isWhole = result.outcome === 'won' && guesses.length === result.score;
  return {
    lines: [
      ['🔍 ', { bold: 'Review' }, ' of ', { player: result.player }, `'s game, ${inWords(record)}`],
      ...shown,
      ...(result.score > shown.length
        ? [`…and ${counted(result.score - shown.length, 'more guess', 'more guesses')}.`]
        : []),
      [{ bold: `Skill: ${skill}` }, ` · ${skillWords(ideal, deserved)}`],
      isWhole ? luckLine(deserved - result.score) : 'Luck needs a whole game to measure.',
      { small: 'Skill judges each guess by what you knew, not by how it turned out. A cost is in tries, on average.' },
    ],
  };
}
